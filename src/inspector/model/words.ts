import type { KeySketch, KeyValue, NodeSketch, Scalar, TreeSketch } from './timeline.js'

const LONGEST_PREVIEW = 120
const MOST_ITEMS = 6
const MOST_REASONS = 3
const WITHIN = ' › '

export function formatScalar(value: Scalar): string {
  if (typeof value !== 'number' || Number.isInteger(value)) return String(value ?? 'none')
  return String(Math.abs(value) < 1 ? Number(value.toPrecision(3)) : Number(value.toFixed(2)))
}

export function formatValue({ kind }: KeySketch, value: KeyValue): string {
  if (typeof value === 'object' && value !== null) return `(${value.map(formatScalar).join(', ')})`
  return kind === 'entity' && value !== null ? `#${value}` : formatScalar(value)
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US')
}

/** Whatever a key holds, as something that a file can hold too. */
export function scalarOf(value: unknown): Scalar {
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value)
  if (value === undefined || value === null) return null
  if (typeof value === 'boolean' || typeof value === 'string') return value
  try {
    const text = preview(value, 0)
    return text.length > LONGEST_PREVIEW ? `${text.slice(0, LONGEST_PREVIEW)}…` : text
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
    ? Array.prototype.slice.call(value, 0, MOST_ITEMS + 1).map((item) => preview(item, depth + 1))
    : Object.entries(value)
        .slice(0, MOST_ITEMS + 1)
        .map(([name, item]) => `${name}: ${preview(item, depth + 1)}`)
  if (items.length > MOST_ITEMS) items[MOST_ITEMS] = '…'
  return isList ? `[${items.join(', ')}]` : `{${items.join(', ')}}`
}

/** What an agent is doing: its active actions, after its innermost state or named branch. */
export function activityOf(nodes: readonly NodeSketch[], active: readonly number[]): string {
  const labelsOf = (kind: NodeSketch['kind']): string[] =>
    active.filter((id) => nodes[id]!.kind === kind).map((id) => nodes[id]!.label)
  const state = labelsOf('state').at(-1)
  const heading = state?.replace(/^state\((.*)\)$/s, '$1') ?? labelsOf('branch').at(-1)
  return [heading, labelsOf('action').join(' + ')].filter(Boolean).join(WITHIN) || 'Nothing'
}

/** An activity's state or branch, if it has one. */
export function headingOf(activity: string): string {
  return activity.split(WITHIN)[0]!
}

/** The answers of the conditions that the active path has passed, nearest first. */
export function reasonsFor({ nodes }: TreeSketch, active: readonly number[], results: string): string[] {
  const isActive = new Set(active)
  const last = active.findLast((id) => nodes[id]!.kind === 'action') ?? -1
  const reasons: string[] = []
  for (let id = last - 1; id >= 0 && reasons.length < MOST_REASONS; id--) {
    if (nodes[id]!.kind !== 'condition' || !'sf'.includes(results[id]!)) continue
    // A condition counts if its own branch led here, or was the one to turn an earlier branch down.
    let top = id
    while (!isActive.has(nodes[top]!.parent) && results[nodes[top]!.parent] === 'f') top = nodes[top]!.parent
    const ledHere = isActive.has(nodes[id]!.parent) || isActive.has(nodes[nodes[id]!.parent]?.parent ?? -1)
    const turnedDown = results[id] === 'f' && isActive.has(nodes[top]!.parent)
    const passed = ledHere && (top === id || nodes[nodes[id]!.parent]!.label === 'invert')
    if (turnedDown || passed) reasons.push(`${nodes[id]!.label} was ${results[id] === 's'}`)
  }
  return reasons
}
