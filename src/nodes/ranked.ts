import type { Code } from '../compiler/code.js'
import {
  type Block,
  equal,
  FAILED,
  FINISHED,
  iff,
  loop,
  result,
  type Slot,
  STATUS,
  set,
  unequal,
} from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { Status } from '../core/status.js'
import { abortAll, runningSlot } from './in-order.js'

/** The slots of a selector that chooses its own order. */
export interface Ranking {
  readonly running: Slot
  /** Each child's weight or score, and whether it has failed since the selector was entered. */
  readonly entries: readonly { readonly rank: Slot; readonly failed: Slot }[]
}

export function createRanking(scope: Scope, children: readonly Code[]): Ranking {
  return {
    running: runningSlot(scope, children),
    entries: children.map((_, i) => ({ rank: scope.float(`rank.${i}`), failed: scope.counter(`failed.${i}`) })),
  }
}

interface RankingCode {
  /** Fills in the ranks, on entry. */
  readonly rank: Block
  /** Sets `running` to a child that has not failed, or to 0. */
  readonly pick: Block
  readonly beforeResuming?: Block
}

/** Acts as a selector, in the order that `pick` gives. */
export function tryByRank({ running, entries }: Ranking, children: readonly Code[], code: RankingCode): Code {
  return {
    tick: [
      iff(equal(running, 0), [entries.map(({ failed }) => set(failed, 0)), code.rank, code.pick], code.beforeResuming),
      result(Status.Failure),
      loop((leave) => [
        iff(equal(running, 0), leave),
        children.map((child, i) => iff(equal(running, i + 1), [child.tick, iff(FAILED, set(entries[i]!.failed, 1))])),
        iff(unequal(STATUS, Status.Failure), leave),
        code.pick,
      ]),
      iff(FINISHED, set(running, 0)),
    ],
    abort: [abortAll(children), set(running, 0)],
  }
}
