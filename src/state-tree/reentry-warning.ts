import { type Block, below, choose, iff, plus, type Slot, set } from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { type AuditedRows, TICKS_PER_AUDIT } from '../compiler/tree-parts.js'
import { pathOf } from '../core/place.js'
import { warnOnce } from '../core/warnings.js'
import type { TransitionCode } from './parts.js'

/** So many re-entries between two audits are one on every tick. */
const LIMIT = TICKS_PER_AUDIT

/**
 * Warns of a `tick` transition that enters the active state tick after tick. The program only counts, in a slot, since a call
 * would keep the tree from using vectors. At `LIMIT + i` the count stops and names suspect `i`, for an audit to find.
 * Audits also clear the counts, so a turn with no re-entry does no work for this.
 */
export class ReentryWarning {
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
    this.forgive = set(count, 0)
    scope.tree.audits.push((rows) => audit(rows, count, messages))
  }

  /** Runs when a transition enters an active state again. Empty for one that is no suspect. */
  record(transition: TransitionCode): Block {
    const { count } = this
    const index = this.suspects.indexOf(transition)
    if (index < 0) return []
    return iff(below(count, LIMIT), set(count, choose(below(count, LIMIT - 1), plus(count, 1), LIMIT + index)))
  }
}

function audit(rows: AuditedRows, { bank, index }: Slot, messages: readonly string[]): void {
  const counts = rows[bank]
  const width = rows.widths[bank]
  for (let at = index, end = rows.count * width; at < end; at += width) {
    const count = counts[at]!
    if (count === 0) continue
    counts[at] = 0
    if (count >= LIMIT) warnOnce(messages[count - LIMIT]!)
  }
}
