import type { NodeType } from '../../core/node.js'
import type { Agents } from '../../runtime/agents.js'
import type { Key } from '../../runtime/key.js'
import type { AgentTrace } from '../../runtime/trace/agent-trace.js'
import type { OutlineNode } from '../../runtime/trace/outline.js'
import type { KeySketch, KeyValue, NodeSketch, Scalar, TreeSketch } from './timeline.js'
import { scalarOf } from './words.js'

/** A tree's sketch, and the live key behind each of the sketch's. */
export interface Subject {
  readonly sketch: TreeSketch
  readonly keys: readonly Key[]
}

export function subjectOf(agents: Agents, { tree, nodes }: Pick<AgentTrace, 'tree' | 'nodes'>): Subject {
  const keys = [...agents.blackboard.keys.values()].filter(({ isLocal }) => !isLocal)
  keys.push(...agents.groupFor(tree).locals)
  return { keys, sketch: { name: tree.name, nodes: nodes.map(sketchNode), keys: keys.map(sketchKey) } }
}

function sketchNode({ label, parent, node }: OutlineNode): NodeSketch {
  const rounded = label.replace(/\d+\.\d{10,}/g, (digits) => String(Number(Number(digits).toPrecision(6))))
  return { label: rounded, parent, kind: kindOf(node.type) }
}

function kindOf({ role, kind, name, body }: NodeType): NodeSketch['kind'] {
  if (role === 'state' || role === 'transition' || role === 'consideration') return role
  // The library's own nodes all start in lower case.
  return body || (kind === 'decorator' && /^\p{Lu}/u.test(name)) ? 'branch' : kind
}

function sketchKey({ name, kind, axes, type, isLocal }: Key): KeySketch {
  return {
    // A node's key has its kind and a number appended, to keep it apart from others of its name.
    name: isLocal ? name.replace(/ \([^(]*\)$/, '') : name,
    kind,
    scope: isLocal ? 'node' : type?.shared ? 'shared' : 'agent',
    ...(axes && { axes }),
    ...(type?.options && { options: type.options }),
  }
}

// What follows runs once a tick, which is too seldom for the JIT to make callbacks free.

export function readKeys({ blackboard }: Agents, entity: number, keys: readonly Key[]): KeyValue[] {
  const values = new Array<KeyValue>(keys.length)
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]!
    values[i] = key.axes ? readVector(key, key.type?.shared ? 0 : entity) : scalarOf(blackboard.read(entity, key))
  }
  return values
}

function readVector({ lanes }: Key, index: number): Scalar[] {
  const parts = new Array<Scalar>(lanes.length)
  for (let i = 0; i < lanes.length; i++) parts[i] = scalarOf(lanes[i]!.column[index])
  return parts
}

export function isSame(a: KeyValue, b: KeyValue): boolean {
  if (a === b || typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return a.length === b.length
}
