import type { NodeCount } from './recorder.js'
import type { NodeInfo } from './timeline.js'

/** A line for each highest node that no agent has reached. No two lines are alike. */
export function unreachedLines(nodes: readonly NodeInfo[], counts: readonly NodeCount[]): string[] {
  const tops = [...nodes.keys()].filter((id) => !counts[id]!.isReached && counts[nodes[id]!.parent]?.isReached)
  const lines = tops.map((id) => `${nameOf(nodes, id)}, in ${placeOf(nodes, id)}`)
  const isShared = (line: string): boolean => lines.indexOf(line) !== lines.lastIndexOf(line)
  return lines.map((line, i) => (isShared(line) ? `${line} (child ${positionOf(nodes, tops[i]!)})` : line))
}

const isNamed = ({ kind }: NodeInfo): boolean => kind === 'state' || kind === 'branch'

/** A `sequence` is known by the first leaf or named branch in it. */
function nameOf(nodes: readonly NodeInfo[], id: number): string {
  const isPlain = (at: number): boolean =>
    ['composite', 'decorator'].includes(nodes[at]!.kind) && nodes[at + 1]?.parent === at
  let first = id
  while (isPlain(first)) first++
  const { label } = nodes[id]!
  return label.includes(nodes[first]!.label) ? label : `${label} › ${nodes[first]!.label}`
}

/** Its parent, after the nearest state or named branch above that. */
function placeOf(nodes: readonly NodeInfo[], id: number): string {
  const parent = nodes[nodes[id]!.parent]!
  const namedFrom = (node: NodeInfo | undefined): NodeInfo | undefined =>
    !node || isNamed(node) ? node : namedFrom(nodes[node.parent])
  const named = namedFrom(parent)
  return named && named !== parent ? `${named.label} › ${parent.label}` : parent.label
}

/** Such as "2.1": the first child of the root's second child. */
function positionOf(nodes: readonly NodeInfo[], id: number): string {
  const { parent } = nodes[id]!
  const number = nodes.slice(0, id + 1).filter((node) => node.parent === parent).length
  return parent === 0 ? `${number}` : `${positionOf(nodes, parent)}.${number}`
}
