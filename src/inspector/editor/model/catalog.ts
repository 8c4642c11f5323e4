import { isRecord, own } from '../../../core/data.js'
import { type AnyNode, builderOf, createNode, type NodeType, type Tree } from '../../../core/node.js'
import type { ParamSpecs } from '../../../core/params.js'
import { readParam } from '../../../formats/json/declarations.js'
import { parseJson } from '../../../formats/json/syntax.js'
import { createLibrary, isBuilder } from '../../../formats/library.js'
import { Shapes } from '../../../formats/located.js'
import { Faults } from '../../../formats/source.js'
import { subtreeType } from '../../../nodes/subtree.js'
import type { EditorFile } from '../../api.js'
import { createItem, type Item, paramsOf } from './item.js'

/** A node type or a subtree that the palette lists. */
export interface PaletteEntry {
  readonly name: string
  readonly type: NodeType
  readonly item: Item
}

function typesIn(nodes: unknown, depth = 0): NodeType[] {
  if (isBuilder(nodes)) return [nodes.type]
  const isGroup = Array.isArray(nodes) || (isRecord(nodes) && depth < 2)
  return isGroup ? Object.values(nodes).flatMap((part) => typesIn(part, depth + 1)) : []
}

/** The node types that one tree's text can name. */
export class Catalog {
  private readonly stock = createLibrary({}).all
  private readonly gameTypes = new Map<string, NodeType>()
  private readonly uniqueTypes = new Map<NodeType, NodeType>()
  private readonly givenSubtrees: NonNullable<EditorFile['subtrees']>
  /** The tree, with its node types renamed where needed so that no two share a name. */
  readonly tree: Tree<never>

  /** Of types that share a name, the first keeps it: the file's, the tree's, the game's, then other trees'. */
  constructor(tree: Tree<never>, source: EditorFile | undefined, nodes: unknown, others: readonly Tree<never>[]) {
    this.givenSubtrees = source?.subtrees ?? {}
    for (const type of typesIn(source?.nodes)) this.register(type)
    this.tree = source ? tree : this.renamed(tree, new Map())
    const seen = new Set<AnyNode>()
    const used = (node: AnyNode): NodeType[] => {
      if (seen.has(node)) return []
      seen.add(node)
      return node.type.body ? used(node.type.body.root) : [node.type, ...node.children.flatMap(used)]
    }
    for (const type of [...typesIn(nodes), ...[tree, ...others].flatMap(({ root }) => used(root))]) {
      if (!this.named(type.name)) this.register(type)
    }
  }

  /** The game's node types, in the form of `loadTree`'s option `nodes`. */
  get nodes(): { readonly type: NodeType }[] {
    return [...this.gameTypes.values()].map(builderOf)
  }

  subtreeNames(file: Item): string[] {
    return [...new Set([...file.children.flatMap(({ id }) => id ?? []), ...Object.keys(this.givenSubtrees)])]
  }

  typeOf(file: Item, { fields: { type, tree } }: Item): NodeType | undefined {
    if (type !== 'subtree') return typeof type === 'string' ? this.named(type) : undefined
    const name = String(tree)
    const local = file.children.find(({ id }) => id === name)
    const given = own(this.givenSubtrees, name) as Partial<Tree> | undefined
    const params = local ? declaredBy(local) : given?.size ? given.params! : {}
    return subtreeType({ ...this.tree, name, params })
  }

  entries(file: Item): PaletteEntry[] {
    const plain = (types: Iterable<NodeType>): PaletteEntry[] =>
      [...types]
        .map((type) => ({ name: type.name, type, item: createItem({ type: type.name }) }))
        .sort((a, b) => Number(!!a.type.role) - Number(!!b.type.role) || a.name.localeCompare(b.name))
    const subtrees = this.subtreeNames(file).map((tree) => {
      const item = createItem({ type: 'subtree', tree })
      return { name: `subtree(${tree})`, type: this.typeOf(file, item)!, item }
    })
    const stock = [...this.stock.values()].filter(({ name }) => !name.startsWith('mdsl.'))
    return [...plain(this.gameTypes.values()), ...subtrees, ...plain(stock)]
  }

  private named(name: string): NodeType | undefined {
    return this.stock.get(name.normalize()) ?? this.gameTypes.get(name.normalize())
  }

  /** Code may give two types one name, which text could not tell apart, so the second becomes `Name#2`. */
  private register(type: NodeType): NodeType {
    if (this.named(type.name) === type) return type
    const known = this.uniqueTypes.get(type)
    if (known) return known
    let name = type.name
    for (let n = 2; this.named(name) || name === 'subtree'; n++) name = `${type.name}#${n}`
    const unique = name === type.name ? type : { ...type, name }
    this.uniqueTypes.set(type, unique)
    this.gameTypes.set(name.normalize(), unique)
    return unique
  }

  private renamed(tree: Tree<never>, done: Map<Tree<never>, Tree<never>>): Tree<never> {
    const copy = ({ type, params, children }: AnyNode): AnyNode => {
      const unique = type.body ? subtreeType(this.renamed(type.body, done)) : this.register(type)
      return createNode(unique, params, children.map(copy))
    }
    if (!done.has(tree)) done.set(tree, { ...tree, root: copy(tree.root) })
    return done.get(tree)!
  }
}

/** The parameters that a tree declares. Errors in them are ignored here, since the loader reports them. */
function declaredBy(tree: Item): ParamSpecs {
  const specs = Object.entries(paramsOf(tree)).map(([name, declaration]) => {
    const faults = new Faults()
    const data = parseJson({ file: '', text: JSON.stringify(declaration) }, faults)
    return [name, readParam(new Shapes(faults), name, data)]
  })
  return Object.fromEntries(specs)
}
