import { PicketError } from '../core/errors.js'
import type { Point } from '../spatial/point.js'
import { type EntityHandles, type Offsets, offsetsOf, type Queue, type SystemContext } from '../system/index.js'
import type { ScoredItem } from './api.js'
import { MAX_ITEMS } from './query.js'

const FIELDS = { x: 'number', y: 'number', entity: 'entity', score: 'number' } as const
/** `entity` is 0 for a point. */
export const Item: Offsets<typeof FIELDS> = offsetsOf(FIELDS)

/** A reusable list of points or entities, with their scores. Item `i` is at `data[i * Item.width]`. */
export class ItemList {
  private readonly rows: Queue
  private readonly handles: EntityHandles

  /** Without a name, snapshots leave it out. */
  constructor(context: SystemContext, name: string | null = null) {
    this.rows = context.queue(name, FIELDS)
    this.handles = context.entities
  }

  get data(): Float64Array {
    return this.rows.data
  }

  get count(): number {
    return (this.rows.end / Item.width) | 0
  }

  clear(): void {
    this.rows.clear()
  }

  /** An entity that is gone is left out. -1 adds a point. */
  add(point: Point, entity = -1): void {
    const handle = entity < 0 ? 0 : this.handles.handleOf(entity)
    if (entity >= 0 && handle === 0) return
    if (this.count === MAX_ITEMS) throw tooManyItems()
    const at = this.rows.push()
    this.data[at + Item.x] = point.x
    this.data[at + Item.y] = point.y
    this.data[at + Item.entity] = handle
    this.data[at + Item.score] = 0
  }

  addFrom(other: ItemList, index: number): void {
    const at = this.rows.push()
    for (let field = 0; field < Item.width; field++) this.data[at + field] = other.data[index * Item.width + field]!
  }

  read(index: number, into: Point): Point {
    into.x = this.data[index * Item.width + Item.x]!
    into.y = this.data[index * Item.width + Item.y]!
    return into
  }

  move(index: number, to: Point): void {
    this.data[index * Item.width + Item.x] = to.x
    this.data[index * Item.width + Item.y] = to.y
  }

  /** Null for a point, and for an entity that is gone. */
  entityAt(index: number): number | null {
    const handle = this.data[index * Item.width + Item.entity]!
    return handle === 0 ? null : this.handles.entityOf(handle)
  }

  isGone(index: number): boolean {
    return this.data[index * Item.width + Item.entity] !== 0 && this.entityAt(index) === null
  }

  itemAt(index: number): ScoredItem {
    const at = index * Item.width
    return {
      x: this.data[at + Item.x]!,
      y: this.data[at + Item.y]!,
      entity: this.entityAt(index),
      score: this.data[at + Item.score]!,
    }
  }

  /** Best first, less the entities that are gone. */
  ranked(): ScoredItem[] {
    const items: ScoredItem[] = []
    for (let index = 0; index < this.count; index++) if (!this.isGone(index)) items.push(this.itemAt(index))
    return items.sort((a, b) => b.score - a.score)
  }
}

export function tooManyItems(): PicketError {
  return new PicketError(`it found more than ${MAX_ITEMS} items or members of a context; use a smaller radius`)
}
