import { isWithin, type Shape, type ShapeFilter } from '../spatial/shapes.js'
import type { EntityHandles, SystemContext } from '../system/index.js'
import { Item, ItemList } from './item-list.js'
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

  constructor(context: SystemContext) {
    this.items = new ItemList(context)
    this.chosen = new ItemList(context)
  }
}

/** The last few results, for drawing alone. */
export class Recent {
  private readonly ring: Result[]
  private readonly handles: EntityHandles
  private oldest = 0

  constructor(context: SystemContext) {
    this.ring = Array.from({ length: RESULTS_KEPT }, () => new Result(context))
    this.handles = context.entities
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
      .flatMap(shapesOf)
      .filter(({ x, y }) => isWithin(within, x, y))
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
  return [
    ...points,
    { kind: 'text', x: data[Item.x]!, y: data[Item.y]!, text: data[Item.score]!.toFixed(2), color: CHOSEN },
  ]
}
