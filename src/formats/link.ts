import { checkTree, MAX_DEPTH, MAX_NODES } from '../core/check.js'
import { mapValues, own } from '../core/data.js'
import { describe, type FromFile, unknownName } from '../core/errors.js'
import { canHold, KIND_NAMES } from '../core/keys.js'
import { type AnyNode, createNode, type NodeType, type Tree } from '../core/node.js'
import { keyFault, keyNamedBy, optional, param } from '../core/params.js'
import { condition } from '../nodes/condition.js'
import { subtreeType } from '../nodes/subtree.js'
import type { AstFile, AstNode, AstTree } from './ast.js'
import { keyHint, NEEDS_LANGUAGE, paramAtFault, unknownNode, unknownSubtree } from './hints.js'
import type { DeclaredKeys } from './language.js'
import { isStockName, type Library } from './library.js'
import { preferGameLeaf } from './mdsl/read.js'
import { type Faults, faultAt } from './source.js'

export interface LinkOptions {
  readonly library: Library
  readonly faults: Faults
  /** Whether a leaf that the library lacks gets a stub instead of a fault. */
  readonly allowUnknownLeaves: boolean
  /** The game's subtrees, each read when it is first used. */
  readonly registered: ReadonlyMap<string, () => Tree<never> | AstFile>
}

/** Looks up a file's node types and subtrees, and checks it as `defineTree` would. */
export function link(file: AstFile, options: LinkOptions): Tree<never> {
  const linker = new Linker(file, options)
  const tree = linker.tree(file.main, file, 0)
  for (const unused of file.subtrees.values()) linker.tree(unused, file, 0)
  options.faults.throwIfAny()
  return tree
}

class Linker {
  private readonly top: AstFile
  private readonly options: LinkOptions
  private readonly leaves = new Map<AstFile, ReadonlyMap<string, NodeType> | undefined>()
  private readonly linked = new Map<AstTree, Tree<never>>()
  private readonly opened = new Map<string, Tree<never> | AstFile>()
  /** The trees being linked, outermost first. */
  private readonly chain: AstTree[] = []
  private readonly astOf = new Map<AnyNode, AstNode>()
  /** Nodes of an unknown type. That fault is reported already, so those that follow from it are left out. */
  private readonly broken = new Set<AnyNode | undefined>()

  constructor(top: AstFile, options: LinkOptions) {
    this.top = top
    this.options = options
  }

  tree(ast: AstTree, file: AstFile, depth: number): Tree<never> {
    const known = this.linked.get(ast)
    if (known) return known
    const { name, params, keys } = ast
    if (!this.leaves.has(file)) this.leaves.set(file, this.readLeaves(file))
    this.chain.push(ast)
    const root = this.node(ast.root, file, keys ?? file.main.keys, depth + 1)
    this.chain.pop()

    const { faults, ...measures } = checkTree(name, root, params)
    for (const { place, param, cause } of faults) {
      const { node, above } = place
      const given = this.astOf.get(node)!
      const argument = param === undefined ? undefined : given.params.get(param)
      const isUnknownParam = param !== undefined && !own(node.type.params, param)
      const at = (isUnknownParam && argument?.nameAt) || argument?.at || given.at
      if (measures.size > MAX_NODES || measures.depth > MAX_DEPTH) {
        if (cause === faults.at(-1)!.cause) this.options.faults.stop(at, cause)
      }
      const isCascading =
        this.broken.has(node) ||
        (param === undefined && typeof above !== 'string' && this.broken.has(above.node) && node.type.name === 'when')
      if (!isCascading)
        this.options.faults.add(
          at,
          `${node.type.name}: ${cause}${keyHint(given, node.type, param, this.options.library.language)}`,
        )
    }
    const tree = locatedTree({ name, root, params, ...measures, ...(keys && { keys }) }, ast)
    this.linked.set(ast, tree)
    return tree
  }

  private node(given: AstNode, file: AstFile, keys: DeclaredKeys | undefined, depth: number): AnyNode {
    const { faults, library } = this.options
    if (depth > MAX_DEPTH) faults.stop(given.at, `the tree is more than ${MAX_DEPTH} levels deep, counting subtrees`)
    const ast = preferGameLeaf(given, library.game, faults)
    const type = ast.type === 'subtree' ? this.subtree(ast, file, depth) : this.typeOf(ast, file)
    const context = { params: this.chain.at(-1)!.params, keys, faults }
    const params =
      (type && library.language?.arguments(type, ast.params, context)) ??
      Object.fromEntries([...ast.params].map(([name, { value }]) => [name, value]))
    // `checkTree` checks the kinds of local keys, so only their names matter here.
    const locals = mapValues(type?.locals?.(createNode(type, params, [])) ?? {}, () => 'local' as const)
    const children = ast.children.map((child) =>
      this.node(child, file, keys && type?.locals ? { ...keys, ...locals } : keys, depth + 1),
    )
    const node = locatedNode(createNode(type ?? stubType(ast), params, children), ast)
    library.language?.locate(node, ast.params, context)
    this.astOf.set(node, ast)
    if (!type) this.broken.add(node)
    if (keys) this.checkKeys(node, ast, keys)
    return node
  }

  private readLeaves(file: AstFile): ReadonlyMap<string, NodeType> | undefined {
    const { faults, library } = this.options
    if (file.leaves && !library.language) faults.stop(file.leaves.nameAt!, NEEDS_LANGUAGE)
    return file.leaves && library.language!.leaves(file, isStockName, faults)
  }

  /** A file's own leaves come first. */
  private typeOf(ast: AstNode, file: AstFile): NodeType | undefined {
    const { faults, library, allowUnknownLeaves } = this.options
    if (ast.type === undefined) return undefined
    const leaves = this.leaves.get(file)
    const known = leaves?.get(ast.type) ?? library.all.get(ast.type.normalize())
    if (known) return known
    if (allowUnknownLeaves && ast.children.length === 0) return stubType(ast)
    return faults.add(ast.at, unknownNode(ast.type, [...(leaves?.keys() ?? []), ...library.all.keys(), 'subtree']))
  }

  private subtree({ tree: name, at }: AstNode, file: AstFile, depth: number): NodeType | undefined {
    const { faults, registered } = this.options
    if (name === undefined) return undefined
    const found = this.find(name, file)
    if (!found) return faults.add(at, unknownSubtree(name, [...file.subtrees.keys(), ...registered.keys()]))
    if (!Array.isArray(found)) return subtreeType(found)
    const [ast, home] = found
    if (!this.chain.includes(ast)) return subtreeType(this.tree(ast, home, depth))
    const cycle = [...this.chain.slice(this.chain.indexOf(ast)), ast]
    return faults.add(at, `subtrees form a cycle: ${cycle.map((tree) => tree.name).join(' > ')}`)
  }

  /** A file's own subtrees come first, then those of the file being loaded, then the game's. */
  private find(name: string, file: AstFile): Tree<never> | [AstTree, AstFile] | undefined {
    const home = [file, this.top].find(({ subtrees }) => subtrees.has(name))
    if (home) return [home.subtrees.get(name)!, home]
    const found = this.opened.get(name) ?? this.options.registered.get(name)?.()
    if (!found) return undefined
    this.opened.set(name, found)
    return 'main' in found ? [found.main, found] : found
  }

  private checkKeys({ type, params }: AnyNode, ast: AstNode, keys: DeclaredKeys): void {
    const { faults } = this.options
    const undeclared = (key: string): string => `${type.name}: ${unknownName('key', key, Object.keys(keys))}`
    for (const key of [...(type.needs ?? []), ...(type.watches ?? [])]) {
      if (!own(keys, key)) faults.add(ast.at, `${type.name}: needs the key ${describe(key)}, which "keys" lacks`)
    }
    for (const [name, given] of Object.entries(params)) {
      const spec = own(type.params, name)
      const key = spec && keyNamedBy(spec, given)
      if (!spec || key === undefined) continue
      const kind = own(keys, key)
      if (kind === 'local') continue
      const mismatch = kind && keyFault(name, spec, key, kind)
      if (!kind || mismatch)
        faults.add(ast.params.get(name)!.at, mismatch ? `${type.name}: ${mismatch}` : undeclared(key))
    }
  }
}

/** A frozen copy with a method that gives a line and column to faults that only `attach` finds. */
function withMethod<T extends object, Name extends keyof (T & FromFile)>(
  part: T,
  name: Name,
  value: (T & FromFile)[Name],
): T {
  // Not enumerable, so that a tree from a file equals the same tree from code.
  return Object.freeze(Object.defineProperty({ ...part }, name, { value }))
}

function locatedNode(node: AnyNode, ast: AstNode): AnyNode {
  return withMethod(node, 'errorAt', (path, cause) => {
    const param = paramAtFault(cause, node.params)
    const { at } = (param !== undefined && ast.params.get(param)) || ast
    const hint = cause.startsWith(`"${param}" must be`) ? keyHint(ast, node.type, param) : ''
    return faultAt(at, `${path}: ${cause}${hint}`)
  })
}

function locatedTree(tree: Tree<never>, { keysInFile, root }: AstTree): Tree<never> {
  return withMethod(tree, 'checkKeys', (blackboard) => {
    for (const [name, wanted] of Object.entries(tree.keys ?? {})) {
      const kind = blackboard.get(name)?.kind
      if (kind && canHold(kind, wanted)) continue
      const cause = kind
        ? `key "${name}" should hold ${KIND_NAMES[wanted]}, but holds ${KIND_NAMES[kind]}`
        : unknownName('key', name, blackboard.keys())
      throw faultAt(keysInFile?.fields?.get(name)?.nameAt ?? root.at, `${tree.name}: ${cause}`)
    }
  })
}

/** A type that passes every check, and throws if it is ever run. */
function stubType({ type: name = 'node', params, children }: AstNode): NodeType {
  const { type } = condition(name, {
    watches: [],
    check() {
      throw new Error('the game has no leaf of this name')
    },
  })
  const specs = Object.fromEntries([...params.keys()].map((given) => [given, optional(param.any())]))
  return { ...type, params: specs, children: children.map(() => 'child'), scores: children.length > 0 }
}
