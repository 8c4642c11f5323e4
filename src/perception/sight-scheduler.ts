import { ENTITY_LIMIT } from '../core/arrays.js'
import { checkedNumber } from '../core/settings.js'
import type { SystemContext } from '../system/index.js'
import type { PerceptionOptions } from './api.js'
import { TURNS } from './crowd-limit.js'

/** Picks the perceivers that look in each tick. It goes round the rows at an even pace, so none needs a timer or starves. */
export class SightScheduler {
  /** The next row, the fraction of a look that has been taken early, and how often the turns have gone round. */
  private readonly state: { next: number; advance: number; round: number }
  /** In the tick under way. */
  private looks = 0
  private readonly interval: number = Number.NaN
  private readonly budget: number

  constructor(
    context: SystemContext,
    { sightInterval = 0.1, budget = Infinity }: Pick<PerceptionOptions, 'sightInterval' | 'budget'>,
  ) {
    this.interval = checkedNumber('sightInterval', sightInterval, { min: 0 })
    this.budget =
      Math.min(ENTITY_LIMIT, checkedNumber('budget', budget, { integer: true, min: 1, unlimited: true })) | 0
    this.state = context.numbers('schedule', { next: { max: ENTITY_LIMIT }, advance: 'number', round: { max: TURNS } })
  }

  get round(): number {
    return this.state.round | 0
  }

  /**
   * The row that takes this tick's look number `nth`, or -1 once there are no more. The first call also works out how
   * many there are. A separate method would run too seldom to be optimised, and so would allocate.
   */
  take(nth: number, rows: number, dt: number): number {
    if (nth === 0) {
      const owed = dt >= this.interval ? rows : (rows * dt) / this.interval - this.state.advance
      // Guards against rounding, so that each perceiver looks once per interval.
      this.looks = Math.min(rows, this.budget, Math.max(0, Math.ceil(owed - 1e-9))) | 0
      this.state.advance = Math.max(0, this.looks - owed)
    }
    if (nth >= this.looks) return -1
    if (this.state.next >= rows) {
      this.state.next = 0
      this.state.round = (this.state.round + 1) % TURNS
    }
    return this.state.next++
  }
}
