import { checkTree, notANode } from './check.js'
import { isRecord, mapValues } from './data.js'
import { describe, PicketError } from './errors.js'
import { hashOf } from './hash.js'
import { type AnyNode, isNode, type Tree, type TreeNode } from './node.js'
import type { Given, Param, ParamRef, ParamSpecs } from './params.js'
import { pathOf } from './place.js'
import { refuseSetting } from './settings.js'

type Refs<S> = { readonly [K in keyof S]: S[K] extends Param<infer T> ? ParamRef<T> : never }

const MAX_FAULTS_SHOWN = 20

/** Checks a tree and names it. Throws with the path of every fault. */
export function defineTree<B>(name: string, root: TreeNode<B>): Tree<B>
/** A tree with parameters, for `subtree` to bind. */
export function defineTree<B, S extends ParamSpecs>(
  name: string,
  params: S,
  build: (params: Refs<S>) => TreeNode<B>,
): Tree<B, Given<S>>
export function defineTree(name: string, second: unknown, build?: (params: never) => AnyNode): Tree<never> {
  if (typeof name !== 'string' || name === '') throw new PicketError(`a tree needs a name, got ${describe(name)}`)
  const params = build ? checkedSpecs(name, second) : {}
  const root = build ? build(mapValues(params, (_, param) => ({ param })) as never) : second
  if (!isNode(root)) throw new PicketError(`${name}: the root ${notANode(root)}`)

  const { faults, size, depth } = checkTree(name, root, params)
  if (faults.length > 0) {
    const lines = faults.splice(0, MAX_FAULTS_SHOWN).map(({ place, cause }) => `${pathOf(place)}: ${cause}`)
    if (faults.length > 0) lines.push(`and ${faults.length} more`)
    throw new PicketError(lines.join('\n'))
  }
  return Object.freeze({ name, root, params, size, depth })
}

export function checkedSpecs(owner: string, specs: unknown): ParamSpecs {
  if (!isRecord(specs)) refuseSetting(`${owner}: params`, 'an object', specs)
  for (const [name, spec] of Object.entries(specs as ParamSpecs)) {
    if (typeof spec?.accepts !== 'function') {
      throw new PicketError(`${owner}: parameter "${name}" needs a type such as param.number(), got ${describe(spec)}`)
    }
    if (spec.default !== undefined && !spec.accepts(spec.default)) {
      refuseSetting(`${owner}: the default of "${name}"`, spec.expects, spec.default)
    }
  }
  return Object.freeze({ ...specs }) as ParamSpecs
}

export function assertTree(value: unknown): asserts value is Tree<never> {
  if (isRecord(value) && isNode(value.root) && typeof value.size === 'number') return
  const advice = isRecord(value) && value.tree ? '; pass its .tree' : ''
  throw new PicketError(
    `expected a tree from defineTree, got ${isNode(value) ? 'a bare node' : describe(value)}${advice}`,
  )
}

/** Equal for trees with the same name, nodes and arguments. It cannot see inside a game's functions. */
export function fingerprintOf(tree: Tree<never>): string {
  const outline = ({ type, params, children }: AnyNode): unknown[] => [
    type.code ? [type.name, type.code, mapValues(type.params, (spec) => spec.default)] : type.name,
    params,
    (type.body ? [type.body.root] : children).map(outline),
  ]
  return hashOf([tree.name, outline(tree.root)])
}
