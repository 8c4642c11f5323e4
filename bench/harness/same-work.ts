import { labelOf, type Row } from './case.js'

interface Work {
  readonly row: Pick<Row, 'case' | 'subject' | 'variant' | 'agents'>
  readonly work: readonly string[]
}

/** Throws unless all subjects of one size and variant left the same bytes in the game's columns after each turn. */
export function assertSameWork(results: readonly Work[]): void {
  for (const { row, work } of results) {
    const first = results.find((other) => other.row.agents === row.agents && other.row.variant === row.variant)!
    // A slow subject takes fewer turns of the same game.
    const turn = work.slice(0, first.work.length).findIndex((digest, i) => digest !== first.work[i])
    if (turn < 0) continue
    const pair = `${labelOf(row.subject, row.variant)} and ${first.row.subject}`
    throw new Error(`${row.case}: ${pair} did different work with ${row.agents} agents, by turn ${turn + 1}`)
  }
}
