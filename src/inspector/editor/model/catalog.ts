import { nodeType } from '../../../compiler/code.js'
import { isRecord, own } from '../../../core/data.js'
import { type AnyNode, builderOf, createNode, type NodeType, type Tree } from '../../../core/node.js'
import type { ParamSpecs } from '../../../core/params.js'
import { readParam } from '../../../formats/json/declarations.js'
import type { Language } from '../../../formats/language.js'
import { createLibrary, isBuilder } from '../../../formats/library.js'
import { subtreeType } from '../../../nodes/subtree.js'
import type { EditorFile } from '../../api.js'
import { codeFieldOf, createItem, type Item, leafIndex, paramsOf, subtreeIndex } from './item.js'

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

const ownFirst = (types: readonly NodeType[]): NodeType[] =>
  types.toSorted((a, b) => Number(!!a.language) - Number(!!b.language))

/** The node types that one tree's text can name. */
export class Catalog {
  private readonly stock = createLibrary({}).all
  private readonly gameTypes = new Map<string, NodeType>()
  private readonly uniqueTypes = new Map<NodeType, NodeType>()
  private readonly givenSubtrees: NonNullable<EditorFile['subtrees']>
  /** `check` and `act`, even where the game's own nodes hide them, since they bring the language to the loader. */
  private readonly codeTypes: readonly NodeType[]
  /** The names of the game's own nodes, which `check` and `act` must leave to them. */
  private readonly ownNames: ReadonlySet<string>
  /** The tree, with its node types renamed where needed so that no two share a name. */
  readonly tree: Tree<never>

  /** Of types that share a name, the first keeps it: the file's, the tree's, the game's, then other trees'. */
  constructor(tree: Tree<never>, source: EditorFile | undefined, nodes: unknown, others: readonly Tree<never>[]) {
    this.givenSubtrees = source?.subtrees ?? {}
    const seen = new Set<AnyNode>()
    const used = (node: AnyNode): NodeType[] => {
      if (seen.has(node)) return []
      seen.add(node)
      return node.type.body ? used(node.type.body.root) : [node.type, ...node.children.flatMap(used)]
    }
    const given = typesIn(source?.nodes)
    // A leaf that a file defines serves that file alone, and is read from its text.
    const found = [...typesIn(nodes), ...[tree, ...others].flatMap(({ root }) => used(root))].filter(
      ({ code }) => !code,
    )
    this.codeTypes = [...new Set([...given, ...found].filter(({ language }) => language))]
    this.ownNames = new Set((source ? [] : found).flatMap(({ name, language }) => (language ? [] : name)))
    for (const type of ownFirst(given)) if (!type.language || !this.named(type.name)) this.register(type)
    this.tree = source ? tree : this.renamed(tree, new Map())
    for (const type of ownFirst(found)) if (!this.named(type.name)) this.register(type)
  }

  /** Present if the game has given `check` or `act`, or uses one. */
  get language(): Language | undefined {
    return this.codeTypes[0]?.language as Language | undefined
  }

  /** The game's node types, in the form of `loadTree`'s option `nodes`. */
  get nodes(): { readonly type: NodeType }[] {
    return [...this.gameTypes.values(), ...this.codeTypes].map(builderOf)
  }

  subtreeNames(file: Item): string[] {
    const local = file.children.flatMap(({ id, definesLeaf }) => (definesLeaf ? [] : (id ?? [])))
    return [...new Set([...local, ...Object.keys(this.givenSubtrees)])]
  }

  /** Whether a new leaf could have this name without hiding another node. */
  isFreeName(file: Item, name: string): boolean {
    return !['', 'subtree', 'check', 'act'].includes(name) && !this.named(name) && leafIndex(file, name) < 0
  }

  typeOf(file: Item, { fields: { type, tree } }: Item): NodeType | undefined {
    const leaf = file.children[leafIndex(file, type)]
    if (leaf && !this.stock.has(leaf.id!)) return leafType(leaf)
    if (type !== 'subtree') return typeof type === 'string' ? this.named(type) : undefined
    const name = String(tree)
    const local = file.children[subtreeIndex(file, name)]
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
    const leaves = file.children.filter(({ definesLeaf }) => definesLeaf).map(leafType)
    const game = [...this.gameTypes.values()].filter(({ name }) => leafIndex(file, name) < 0)
    return [...plain(leaves), ...plain(game), ...subtrees, ...plain(stock)]
  }

  private named(name: string): NodeType | undefined {
    return this.stock.get(name.normalize()) ?? this.gameTypes.get(name.normalize())
  }

  /** Code may give two types one name, which text could not tell apart, so the second becomes `Name#2`. */
  private register(type: NodeType): NodeType {
    if (type.code || this.named(type.name) === type) return type
    const known = this.uniqueTypes.get(type)
    if (known) return known
    let name = type.name
    const isReserved = (): boolean => name === 'subtree' || (!!type.language && this.ownNames.has(name))
    for (let n = 2; this.named(name) || isReserved(); n++) name = `${type.name}#${n}`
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

/** Describes a file's leaf to the views, whether or not its code is valid. Agents run the loader's type instead. */
function leafType(leaf: Item): NodeType {
  const kind = codeFieldOf(leaf) === 'act' ? 'action' : 'condition'
  return nodeType({ name: leaf.id!, kind, params: declaredBy(leaf), lower: () => ({ tick: [], abort: [] }) })
}

/** The parameters that a tree or a leaf declares. Errors in them are ignored here, since the loader reports them. */
function declaredBy(tree: Item): ParamSpecs {
  return Object.fromEntries(Object.entries(paramsOf(tree)).map(([name, declaration]) => [name, readParam(declaration)]))
}
