import { labelOf } from '../harness/case.js'
import type { Baseline, Timing } from './baseline.js'
import { type Column, figure, table } from './table.js'

/** One row's time over another's, in each run. */
interface Ratio {
  readonly row: Timing
  readonly yardstick: Timing
  readonly before: number
  readonly now: number
}

const nameOf = ({ subject, variant, agents }: Timing): string => `${labelOf(subject, variant)}, ${figure(agents)}`
const isOurs = ({ subject }: Timing): boolean => subject.startsWith('picket')

const COLUMNS: readonly Column<Ratio>[] = [
  ['Time of', ({ row }) => nameOf(row)],
  ['Over that of', ({ yardstick }) => nameOf(yardstick)],
  ['Baseline', ({ before }) => `${figure(before, 2)}×`],
  ['Now', ({ now }) => `${figure(now, 2)}×`],
  ['Change', ({ before, now }) => `${now < before ? '-' : '+'}${figure(Math.abs(now / before - 1) * 100, 0)}%`],
]

/**
 * One case's rows against a baseline. Machines differ, so each of Picket's times is first divided by another of its own
 * run: that of the first other subject that did the same work, or else the case's first.
 */
export function comparison(rows: readonly Timing[], baseline: Baseline): string {
  const earlier = (row: Timing): Timing | undefined =>
    baseline.rows.find((old) => old.case === row.case && nameOf(old) === nameOf(row))
  const inBoth = rows.filter(earlier)
  const ratios = inBoth.filter(isOurs).flatMap((row) => {
    const peer = inBoth.find((other) => !isOurs(other) && other.agents === row.agents && other.variant === row.variant)
    const yardstick = peer ?? inBoth[0]!
    const before = earlier(row)!.nsPerAgentTick / earlier(yardstick)!.nsPerAgentTick
    return row === yardstick ? [] : [{ row, yardstick, before, now: row.nsPerAgentTick / yardstick.nsPerAgentTick }]
  })
  if (ratios.length === 0) return 'The baseline and this run have no ratio in common for this case.'
  return `Against the baseline (${baseline.machine}). Lower is faster.\n\n${table(COLUMNS, ratios)}`
}
