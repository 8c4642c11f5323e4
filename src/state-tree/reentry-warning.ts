import { and, type Block, below, choose, iff, minus, plus, type Slot, set } from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import type { AuditedRows } from '../compiler/tree-parts.js'
import { pathOf } from '../core/place.js'
import { warnOnce } from '../core/warnings.js'
import type { TransitionCode } from './parts.js'

/** A turn takes 1 off the count and a re-entry adds 2, so about this many re-entries in a row reach it. */
const LIMIT = 30
/** How many agents one audit looks at. */
const ROWS_AUDITED = 512

/**
 * Warns of a `tick` transition that enters the active state turn after turn. The program only counts, in a slot, since a call
 * would keep the tree from using vectors. At `LIMIT + i` the count stops and names suspect `i`, for an audit to find.
 */
export class ReentryWarning {
  /** Runs before the transitions in each turn. */
  readonly decay: Block
  /** Runs after a completion: a state that completes has to be entered again. */
  readonly forgive: Block
  private readonly suspects: readonly TransitionCode[]
  private readonly count: Slot

  constructor(scope: Scope, suspects: readonly TransitionCode[]) {
    const count = scope.counter('reentries', LIMIT + suspects.length, 'scratch')
    const messages = suspects.map(
      ({ place }) =>
        `${pathOf(place)} enters an active state again on every tick, which restarts its tasks. Give it "reenter": false to enter once, or true if this is meant`,
    )
    this.suspects = suspects
    this.count = count
    this.decay = iff(and(count, below(count, LIMIT)), set(count, minus(count, 1)))
    this.forgive = iff(below(count, LIMIT), set(count, 0))
    scope.tree.audits.push((rows, round) => audit(rows, round, count, messages))
  }

  /** Runs when a transition enters an active state again. Empty for one that is no suspect. */
  record(transition: TransitionCode): Block {
    const { count } = this
    const index = this.suspects.indexOf(transition)
    if (index < 0) return []
    return iff(below(count, LIMIT), set(count, choose(below(count, LIMIT - 2), plus(count, 2), LIMIT + index)))
  }
}

function audit(rows: AuditedRows, round: number, { bank, index }: Slot, messages: readonly string[]): void {
  if (rows.count === 0) return
  const counts = rows[bank]
  const width = rows.widths[bank]
  const first = (round % Math.ceil(rows.count / ROWS_AUDITED)) * ROWS_AUDITED
  const end = Math.min(rows.count, first + ROWS_AUDITED) * width
  for (let at = first * width + index; at < end; at += width) {
    if (counts[at]! < LIMIT) continue
    const message = messages[counts[at]! - LIMIT]!
    counts[at] = 0
    warnOnce(message)
  }
}
