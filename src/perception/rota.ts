import { isRecord, type Json } from '../core/data.js'
import { PicketError } from '../core/errors.js'
import { checkedNumber } from '../core/settings.js'
import { ENTITY_LIMIT } from '../runtime/grow.js'
import type { SnapshotPart } from '../runtime/snapshot/format.js'
import type { PerceptionOptions } from './api.js'
import { checkIndex } from './queue.js'

/** Whose turn it is to look. Turns go round the rows at an even pace, so nobody needs a timer and nobody starves. */
export class Rota implements SnapshotPart {
  private next = 0
  /** In the tick under way. */
  private looks = 0
  /** The share of a look that has been taken early. */
  private advance = Number.NaN
  private readonly interval: number = Number.NaN
  private readonly budget: number

  constructor({ sightInterval = 0.1, budget = Infinity }: Pick<PerceptionOptions, 'sightInterval' | 'budget'>) {
    this.interval = checkedNumber('sightInterval', sightInterval, { min: 0 })
    this.budget =
      Math.min(ENTITY_LIMIT, checkedNumber('budget', budget, { integer: true, min: 1, unlimited: true })) | 0
    this.advance = 0
  }

  /**
   * The row that takes this tick's look number `nth`, or -1 once there are no more. The first call also does the sums,
   * which would allocate in a method of their own: one call a tick is too seldom to be optimised.
   */
  take(nth: number, rows: number, dt: number): number {
    if (nth === 0) {
      const owed = dt >= this.interval ? rows : (rows * dt) / this.interval - this.advance
      // Six sixths must not come to more than one.
      this.looks = Math.min(rows, this.budget, Math.max(0, Math.ceil(owed - 1e-9))) | 0
      this.advance = Math.max(0, this.looks - owed)
    }
    if (nth >= this.looks) return -1
    if (this.next >= rows) this.next = 0
    return this.next++
  }

  save(): Json {
    return { next: this.next, advance: this.advance }
  }

  load(saved: Json): () => void {
    if (!isRecord(saved)) throw new PicketError('its turns cannot be read')
    checkIndex('the next turn', saved.next, ENTITY_LIMIT + 1)
    const advance = checkedNumber('the share of a turn', saved.advance, { min: 0, max: 1 })
    return () => {
      this.next = saved.next as number
      this.advance = advance
    }
  }
}
