import type { NodeType, Tree } from '../../core/node.js'
import type { OutlineNode } from '../../core/outline.js'
import type { Runtime } from '../../runtime/runtime.js'
import { readableOutlineOf } from '../../runtime/trace/labels.js'
import type { Key } from '../../state/key.js'
import { scalarOf } from './format.js'
import type { KeyInfo, KeyValue, NodeInfo, NodeScore, Scalar, TreeInfo } from './timeline.js'

/** A tree's description as recordings store it, and the live blackboard key for each of its keys. */
export interface CapturedTree {
  readonly info: TreeInfo
  readonly keys: readonly Key[]
}

export function captureTree(runtime: Runtime, tree: Tree<never>): CapturedTree {
  const keys = [...runtime.blackboard.keys.values()].filter(({ isLocal }) => !isLocal)
  keys.push(...runtime.groupFor(tree).lowered.locals.map(({ name }) => runtime.blackboard.key(name)))
  return { keys, info: { name: tree.name, nodes: readableOutlineOf(tree).map(nodeInfoOf), keys: keys.map(keyInfoOf) } }
}

function nodeInfoOf({ label, parent, node }: OutlineNode): NodeInfo {
  return { label, parent, kind: kindOf(node.type) }
}

export function kindOf(type: NodeType): NodeInfo['kind'] {
  const { role, kind, name, body } = type
  if (role === 'state' || role === 'transition' || role === 'consideration') return role
  // A capitalized decorator is the game's own, since the library's names all start in lower case.
  return body || (kind === 'decorator' && /^\p{Lu}/u.test(name)) ? 'branch' : kind
}

function keyInfoOf({ name, kind, axes, type, isLocal }: Key): KeyInfo {
  return {
    // Strips the kind and number that are appended to a local key's name to make it unique.
    name: isLocal ? name.replace(/ \([^(]*\)$/, '') : name,
    kind,
    scope: isLocal ? 'node' : type?.shared ? 'shared' : 'agent',
    ...(axes && { axes }),
    ...(type?.options && { options: type.options }),
  }
}

// The functions below use plain loops: they run once a tick, too seldom for the JIT to inline callbacks.

export function readKeys({ blackboard }: Runtime, entity: number, keys: readonly Key[]): KeyValue[] {
  const values = new Array<KeyValue>(keys.length)
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]!
    values[i] = key.axes ? readVector(key, key.type?.shared ? 0 : entity) : scalarOf(blackboard.read(entity, key))
  }
  return values
}

/** JSON has no Infinity or NaN, so such a score becomes text. */
export function storableScores(scores: readonly NodeScore[]): readonly NodeScore[] {
  for (const { score } of scores) {
    if (!Number.isFinite(score)) return scores.map((one) => ({ ...one, score: scalarOf(one.score) as number | string }))
  }
  return scores
}

function readVector({ columns }: Key, index: number): Scalar[] {
  const parts = new Array<Scalar>(columns.length)
  for (let i = 0; i < columns.length; i++) parts[i] = scalarOf(columns[i]!.array[index])
  return parts
}

export function isSame(a: KeyValue, b: KeyValue): boolean {
  if (a === b || typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return a.length === b.length
}
