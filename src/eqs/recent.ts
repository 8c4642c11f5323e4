import type { EntityRefs } from '../runtime/entity-refs.js'
import { isWithin, type Shape, type ShapeFilter } from '../spatial/shapes.js'
import { type Job, KEPT } from './job.js'
import { Places, SCORE, WIDTH, X, Y } from './places.js'

const RESULTS_KEPT = 32
const DROPPED = 0x808080
const CHOSEN = 0xffffff

class Result {
  querier = -1
  /** A dropped item has the score NaN. */
  readonly items: Places
  readonly chosen: Places

  constructor(refs: EntityRefs) {
    this.items = new Places(refs)
    this.chosen = new Places(refs)
  }
}

/** The last few results, for drawing alone. */
export class Recent {
  private readonly ring: Result[]
  private oldest = 0

  constructor(refs: EntityRefs) {
    this.ring = Array.from({ length: RESULTS_KEPT }, () => new Result(refs))
    refs.listeners.push((entity) => this.forget(entity))
  }

  record({ querier, items, fates }: Job, answer: Places): void {
    const result = this.ring[this.oldest]!
    this.oldest = (this.oldest + 1) % RESULTS_KEPT
    result.querier = querier
    result.items.count = 0
    result.chosen.count = 0
    for (let index = 0; index < items.count; index++) {
      result.items.addFrom(items, index)
      if (fates[index] !== KEPT) result.items.data[index * WIDTH + SCORE] = Number.NaN
    }
    if (answer.count === 1) result.chosen.addFrom(answer, 0)
  }

  clear(): void {
    for (const result of this.ring) result.querier = -1
  }

  shapes({ entity, within }: ShapeFilter): Shape[] {
    const oldestFirst = [...this.ring.slice(this.oldest), ...this.ring.slice(0, this.oldest)]
    return oldestFirst
      .filter(({ querier }) => querier >= 0 && (entity === undefined || querier === entity))
      .flatMap(shapesOf)
      .filter(({ x, y }) => isWithin(within, x, y))
  }

  private forget(entity: number): void {
    for (let i = 0; i < RESULTS_KEPT; i++) if (this.ring[i]!.querier === entity) this.ring[i]!.querier = -1
  }
}

/** From red for the worst to green for the best, and the score beside the item chosen. */
function shapesOf({ items, chosen }: Result): Extract<Shape, { kind: 'point' | 'text' }>[] {
  const all = Array.from({ length: items.count }, (_, index) => items.itemAt(index))
  const scores = all.map(({ score }) => score).filter(Number.isFinite)
  const [low, high] = [Math.min(...scores), Math.max(...scores)]
  const points = all.map(({ x, y, score }) => {
    if (Number.isNaN(score)) return { kind: 'point', x, y, color: DROPPED, alpha: 0.4 } as const
    const green = Math.round(255 * (high > low ? (score - low) / (high - low) : 1))
    return { kind: 'point', x, y, color: ((255 - green) << 16) | (green << 8) | 0x40 } as const
  })
  if (chosen.count === 0) return points
  const { data } = chosen
  return [...points, { kind: 'text', x: data[X]!, y: data[Y]!, text: data[SCORE]!.toFixed(2), color: CHOSEN }]
}
