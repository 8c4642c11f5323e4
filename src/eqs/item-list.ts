import { PicketError } from '../core/errors.js'
import type { Axes } from '../spatial/axes.js'
import { Point } from '../spatial/point.js'
import { type EntityHandles, type Offsets, offsetsOf, type Queue, type SystemContext } from '../system/index.js'
import type { ScoredItem } from './api.js'
import { MAX_ITEMS } from './query.js'

const FIELDS = { x: 'number', y: 'number', height: 'number', entity: 'entity', score: 'number' } as const
/** `entity` is 0 for a point. */
export const Item: Offsets<typeof FIELDS> = offsetsOf(FIELDS)

/** What a list needs of its system. */
export interface ItemSpace {
  readonly context: SystemContext
  readonly position: Axes
}

/** A reusable list of points or entities, with their scores. Item `i` is at `data[i * Item.width]`. */
export class ItemList {
  private readonly rows: Queue
  private readonly handles: EntityHandles
  private readonly axes: Axes
  private readonly point = new Point()

  /** Without a name, snapshots leave it out. */
  constructor({ context, position }: ItemSpace, name: string | null = null) {
    this.rows = context.queue(name, { ...FIELDS, height: position.heightField })
    this.axes = position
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
    this.data[at + Item.height] = point.height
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
    into.height = this.data[index * Item.width + Item.height]!
    return into
  }

  move(index: number, to: Point): void {
    this.data[index * Item.width + Item.x] = to.x
    this.data[index * Item.width + Item.y] = to.y
    this.data[index * Item.width + Item.height] = to.height
  }

  /** Null for a point, and for an entity that is gone. */
  entityAt(index: number): number | null {
    const handle = this.data[index * Item.width + Item.entity]!
    return handle === 0 ? null : this.handles.entityOf(handle)
  }

  isGone(index: number): boolean {
    return this.data[index * Item.width + Item.entity] !== 0 && this.entityAt(index) === null
  }

  scoreAt(index: number): number {
    return this.data[index * Item.width + Item.score]!
  }

  /** On the game's axes. */
  itemAt(index: number): ScoredItem {
    const { axes } = this
    const entity = this.entityAt(index)
    const score = this.scoreAt(index)
    const item = axes.up ? { x: 0, y: 0, z: 0, entity, score } : { x: 0, y: 0, entity, score }
    return axes.export(this.read(index, this.point), item)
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
