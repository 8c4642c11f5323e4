import { labelOf, type Row } from './case.js'

type Work = Pick<Row, 'case' | 'subject' | 'variant' | 'agents' | 'work'>

/** Throws unless all the subjects of one size and variant left the same bytes in the game's columns. */
export function assertSameWork(rows: readonly Work[]): void {
  for (const row of rows) {
    const first = rows.find(({ agents, variant }) => agents === row.agents && variant === row.variant)!
    if (first.work !== row.work) {
      const subject = labelOf(row.subject, row.variant)
      throw new Error(`${row.case}: ${subject} did other work than ${first.subject} with ${row.agents} agents`)
    }
  }
}
