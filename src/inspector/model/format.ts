import { eitherOf, stateNameOf } from '../../runtime/trace/labels.js'
import type { Frame, KeyInfo, KeyValue, NodeInfo, Scalar, TreeInfo } from './timeline.js'

const MAX_PREVIEW_LENGTH = 120
const MAX_ITEMS = 6
const MAX_REASONS = 3
const SEPARATOR = ' › '

export function formatScalar(value: Scalar): string {
  if (typeof value !== 'number' || Number.isInteger(value)) return String(value ?? 'none')
  return String(Math.abs(value) < 1 ? Number(value.toPrecision(3)) : Number(value.toFixed(2)))
}

export function formatValue({ kind }: KeyInfo, value: KeyValue): string {
  if (typeof value === 'object' && value !== null) return `(${value.map(formatScalar).join(', ')})`
  return kind === 'entity' && value !== null ? `#${value}` : formatScalar(value)
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US')
}

/** Converts any key's value to one that JSON can store. Objects become a short preview. */
export function scalarOf(value: unknown): Scalar {
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value)
  if (value === undefined || value === null) return null
  if (typeof value === 'boolean' || typeof value === 'string') return value
  try {
    const text = preview(value, 0)
    return text.length > MAX_PREVIEW_LENGTH ? `${text.slice(0, MAX_PREVIEW_LENGTH)}…` : text
  } catch {
    return '(unreadable)'
  }
}

function preview(value: unknown, depth: number): string {
  if (typeof value === 'function') return 'function'
  if (typeof value === 'number') return formatScalar(value)
  if (typeof value !== 'object' || value === null) return String(value)
  if (depth > 1) return '…'
  if (value instanceof Map || value instanceof Set) return `${value.constructor.name}(${value.size})`
  const isList = Array.isArray(value) || ArrayBuffer.isView(value)
  const items = isList
    ? Array.prototype.slice.call(value, 0, MAX_ITEMS + 1).map((item) => preview(item, depth + 1))
    : Object.entries(value)
        .slice(0, MAX_ITEMS + 1)
        .map(([name, item]) => `${name}: ${preview(item, depth + 1)}`)
  if (items.length > MAX_ITEMS) items[MAX_ITEMS] = '…'
  return isList ? `[${items.join(', ')}]` : `{${items.join(', ')}}`
}

/** What an agent is doing: its active actions, after its innermost state or named branch. */
export function activityOf(nodes: readonly NodeInfo[], active: readonly number[]): string {
  const labelsOf = (kind: NodeInfo['kind']): string[] =>
    active.filter((id) => nodes[id]!.kind === kind).map((id) => nodes[id]!.label)
  const state = labelsOf('state').at(-1)
  const heading = state === undefined ? labelsOf('branch').at(-1) : stateNameOf(state)
  return [heading, labelsOf('action').join(' + ')].filter(Boolean).join(SEPARATOR) || 'Nothing'
}

/** What can be said in place of an activity that is not known in full, and why it is not. */
export interface Gap {
  readonly activity: string
  readonly reason: string
}

/** Before an agent's first watched turn, a frame holds only what the agent's stored state tells. */
export function gapIn(frame: Pick<Frame, 'tree' | 'active' | 'results' | 'maybeRunning'>): Gap | undefined {
  const {
    tree: { nodes },
    active,
    results,
    maybeRunning,
  } = frame
  if (results[0] === '-') return { activity: 'No path yet', reason: 'Its path shows from its next turn.' }
  if (!maybeRunning) return undefined
  if (results[0] !== 'r') {
    const activity = results[0] === 's' ? 'Its tree succeeded' : 'Its tree failed'
    return { activity, reason: 'A tree that has finished stores no path. Its next turn shows one.' }
  }
  const guesses = maybeRunning.filter((id) => nodes[id]!.kind === 'action').map((id) => nodes[id]!.label)
  if (guesses.length === 0) return undefined
  const known = activityOf(nodes, active)
  const either = `${new Set(guesses).size > 1 ? '' : 'perhaps '}${eitherOf(guesses)}`
  const hasAction = active.some((id) => nodes[id]!.kind === 'action')
  return {
    activity: known === 'Nothing' ? either : `${known}${hasAction ? ' + ' : SEPARATOR}${either}`,
    reason: 'These actions store no state, so its next turn shows what runs.',
  }
}

/** An activity's state or branch, if it has one. */
export function headingOf(activity: string): string {
  return activity.split(SEPARATOR)[0]!
}

interface Reason {
  readonly node: number
  readonly text: string
}

/** The results of the conditions that explain the active path, nearest first. */
export function reasonsFor({ nodes }: TreeInfo, active: readonly number[], results: string): Reason[] {
  const isActive = new Set(active)
  const last = active.findLast((id) => nodes[id]!.kind === 'action') ?? -1
  const reasons: Reason[] = []
  for (let id = last - 1; id >= 0 && reasons.length < MAX_REASONS; id--) {
    if (nodes[id]!.kind !== 'condition' || !'sf'.includes(results[id]!)) continue
    // A condition counts if it guards the active branch, or if its failure ruled out an earlier branch.
    let top = id
    while (!isActive.has(nodes[top]!.parent) && results[nodes[top]!.parent] === 'f') top = nodes[top]!.parent
    const ledHere = isActive.has(nodes[id]!.parent) || isActive.has(nodes[nodes[id]!.parent]?.parent ?? -1)
    const ruledOut = results[id] === 'f' && isActive.has(nodes[top]!.parent)
    const passed = ledHere && (top === id || nodes[nodes[id]!.parent]!.label === 'invert')
    if (ruledOut || passed) reasons.push({ node: id, text: `${nodes[id]!.label} was ${results[id] === 's'}` })
  }
  return reasons
}
