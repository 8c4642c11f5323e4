import type { TreeNode } from 'picket-ai'
import type { CrowdSimulation } from './simulation.js'
import { GUARD_COLORS } from './view-guards.js'

/** A range takes the colour of the action that it leads to. That goes by name, since a file's leaves are new at each edit. */
const COLORS = new Map<unknown, number>([
  ['AttackPlayer', GUARD_COLORS.attack],
  ['ChasePlayer', GUARD_COLORS.chase],
  ['Flee', GUARD_COLORS.flee],
])
const OTHER_COLOR = 0x93a1b5

interface Range {
  readonly range: number
  readonly color: number
}

/** Each constant `range` in the guards' tree. The widest is first. */
export function rangesOf({ tree }: CrowdSimulation): Range[] {
  return rangesUnder(tree().root).sort((a, b) => b.range - a.range)
}

function rangesUnder({ children }: TreeNode<never>): Range[] {
  const action = children.at(-1)
  const color = COLORS.get(action?.params.name ?? action?.type.name) ?? OTHER_COLOR
  return children.flatMap((child) => {
    const { range } = child.params
    return typeof range === 'number' && range >= 0 ? [{ range, color }] : rangesUnder(child)
  })
}
