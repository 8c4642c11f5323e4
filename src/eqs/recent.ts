import type { Axes } from '../spatial/axes.js'
import { Point } from '../spatial/point.js'
import { isWithin, type Shape, type ShapeFilter, shapeAt } from '../spatial/shapes.js'
import type { EntityHandles } from '../system/index.js'
import { Item, ItemList, type ItemSpace } from './item-list.js'
import { KEPT, type QueryRun } from './query-run.js'

const RESULTS_KEPT = 32
const DROPPED = 0x808080
const CHOSEN = 0xffffff

class Result {
  /** A handle. */
  querier = 0
  /** A dropped item has the score NaN. */
  readonly items: ItemList
  readonly chosen: ItemList

  constructor(space: ItemSpace) {
    this.items = new ItemList(space)
    this.chosen = new ItemList(space)
  }
}

/** The last few results, for drawing alone. */
export class Recent {
  private readonly ring: Result[]
  private readonly handles: EntityHandles
  private readonly axes: Axes
  private oldest = 0

  constructor(space: ItemSpace) {
    this.ring = Array.from({ length: RESULTS_KEPT }, () => new Result(space))
    this.handles = space.context.entities
    this.axes = space.position
  }

  record({ querier, items, outcomes }: QueryRun, answer: ItemList): void {
    const result = this.ring[this.oldest]!
    this.oldest = (this.oldest + 1) % RESULTS_KEPT
    result.querier = this.handles.handleOf(querier)
    result.items.clear()
    result.chosen.clear()
    for (let index = 0; index < items.count; index++) {
      result.items.addFrom(items, index)
      if (outcomes.data[index] !== KEPT) result.items.data[index * Item.width + Item.score] = Number.NaN
    }
    if (answer.count === 1) result.chosen.addFrom(answer, 0)
  }

  clear(): void {
    for (const result of this.ring) result.querier = 0
  }

  shapes({ entity, within }: ShapeFilter): Shape[] {
    const oldestFirst = [...this.ring.slice(this.oldest), ...this.ring.slice(0, this.oldest)]
    return oldestFirst
      .filter(
        ({ querier }) =>
          this.handles.live(querier) !== 0 && (entity === undefined || this.handles.entityOf(querier) === entity),
      )
      .flatMap((result) => shapesOf(this.axes, result))
      .filter(({ x, y }) => isWithin(within, x, y))
  }
}

/** From red for the worst to green for the best, and the score beside the item chosen. */
function shapesOf(axes: Axes, { items, chosen }: Result): Extract<Shape, { kind: 'point' | 'text' }>[] {
  const place = new Point()
  const all = Array.from({ length: items.count }, (_, index) => items.scoreAt(index))
  const scores = all.filter(Number.isFinite)
  const [low, high] = [Math.min(...scores), Math.max(...scores)]
  const points = all.map((score, index) => {
    const at = shapeAt(axes, items.read(index, place))
    if (Number.isNaN(score)) return { kind: 'point', ...at, color: DROPPED, alpha: 0.4 } as const
    const green = Math.round(255 * (high > low ? (score - low) / (high - low) : 1))
    return { kind: 'point', ...at, color: ((255 - green) << 16) | (green << 8) | 0x40 } as const
  })
  if (chosen.count === 0) return points
  const text = chosen.scoreAt(0).toFixed(2)
  return [...points, { kind: 'text', ...shapeAt(axes, chosen.read(0, place)), text, color: CHOSEN }]
}
