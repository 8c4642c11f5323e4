import { dispatch } from '../compiler/dispatch.js'
import {
  type Block,
  below,
  block,
  equal,
  iff,
  loop,
  minus,
  plus,
  result,
  type Slot,
  SUCCEEDED,
  set,
  times,
} from '../compiler/ops.js'
import { RANDOM, type Scope, temp } from '../compiler/scope.js'
import { Status } from '../core/status.js'
import type { StateCode } from './parts.js'

export const MODES = ['inOrder', 'self', 'shuffled', 'highestUtility', 'weightedUtility'] as const
export type Mode = (typeof MODES)[number]

/** The rank of a substate that has been tried. */
const TRIED = -1

/** Tries substates in the mode's order. Succeeds if one can be selected, and puts its number in `choice`. */
export function selectAmong(scope: Scope, mode: Mode, substates: readonly StateCode[], choice: Slot): Block {
  if (mode === 'self') return [set(choice, 0), result(Status.Success)]
  if (mode === 'inOrder') {
    return block((found) => substates.map(({ select }, i) => [select, iff(SUCCEEDED, [set(choice, i + 1), found])]))
  }
  const ranks = substates.map(() => temp(scope))
  const pick = mode === 'highestUtility' ? highest(scope, ranks, choice) : weightedRandom(scope, ranks, choice)
  return [
    substates.map(({ score }, i) => (mode === 'shuffled' ? set(ranks[i]!, 1) : score!(ranks[i]!))),
    loop((leave) => [
      set(choice, 0),
      pick,
      iff(equal(choice, 0), [result(Status.Failure), leave]),
      dispatch(
        choice,
        substates.map(({ select }, i) => [select, iff(SUCCEEDED, leave), set(ranks[i]!, TRIED)]),
      ),
    ]),
  ]
}

/** A tie goes to the first. */
function highest(scope: Scope, ranks: readonly Slot[], choice: Slot): Block {
  const threshold = temp(scope)
  return [
    set(threshold, TRIED),
    ranks.map((rank, i) => iff(below(threshold, rank), [set(threshold, rank), set(choice, i + 1)])),
  ]
}

/** A rank of 0 is never picked. If rounding takes the roll past the total, the last candidate is picked. */
function weightedRandom(scope: Scope, ranks: readonly Slot[], choice: Slot): Block {
  const roll = temp(scope)
  return [
    set(roll, 0),
    ranks.map((rank) => iff(below(0, rank), set(roll, plus(roll, rank)))),
    iff(below(0, roll), set(roll, times(roll, RANDOM))),
    block((leave) =>
      ranks.map((rank, i) =>
        iff(below(0, rank), [set(choice, i + 1), set(roll, minus(roll, rank)), iff(below(roll, 0), leave)]),
      ),
    ),
  ]
}
