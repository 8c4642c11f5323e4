import type { Hub } from '../runtime/hub.js'
import { CellIndex } from '../spatial/cell-index.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { type Places, tooMany } from './places.js'
import { MAX_ITEMS } from './query.js'

const SORT_GAPS = [701, 301, 132, 57, 23, 10, 4, 1]

/** One of the game's sets, indexed by place when it is first needed. */
export class IndexedSet {
  /** Set before each `tick` and `run`, so that no index outlives the call that built it. */
  isStale = true
  private index: CellIndex | undefined
  private readonly radii: number[] = []
  private readonly point = new Point()
  private readonly list: () => ArrayLike<number>
  private readonly plane: Plane
  private readonly hub: Hub

  constructor(list: () => ArrayLike<number>, plane: Plane, hub: Hub) {
    this.list = list
    this.plane = plane
    this.hub = hub
  }

  /** Says that this radius will be asked for, which helps to choose the size of a cell. */
  expect(radius: number): this {
    if (radius > 0 && radius < Infinity) this.radii.push(radius)
    return this
  }

  /** How many members but the two given lie within the radius. */
  count(centre: Point, radius: number, querier: number, item: number | null): number {
    const index = this.current()
    index.radius = radius
    let count = 0
    for (let i = index.collect(centre) - 1; i >= 0; i--) {
      const entity = index.entities[index.found[i]!]!
      if (entity !== querier && entity !== item && this.exists(entity)) count++
    }
    return count
  }

  /** Adds the members within the radius, less the querier, in order of place. */
  gather(centre: Point, radius: number, querier: number, into: Places): void {
    const { point } = this
    const index = this.current()
    index.radius = radius
    const count = index.collect(centre)
    if (count > MAX_ITEMS + 1) throw tooMany()
    sortFound(index, count)
    for (let i = 0; i < count; i++) {
      const slot = index.found[i]!
      point.x = index.xs[slot]!
      point.y = index.ys[slot]!
      if (index.entities[slot] !== querier) into.add(point, index.entities[slot]!)
    }
  }

  /** A set may list the dead. An agent is known to live, which spares it the tag that a handle costs. */
  private exists(entity: number): boolean {
    return this.hub.agents?.roster.groupOf(entity) !== undefined || this.hub.refs.handleOf(entity) !== 0
  }

  private current(): CellIndex {
    this.index ??= new CellIndex(middleOf(this.radii))
    if (!this.isStale) return this.index
    const members = this.list()
    this.index.rebuild(members, members.length, this.plane.x, this.plane.y)
    this.isStale = false
    return this.index
  }
}

function middleOf(radii: readonly number[]): number {
  return radii.length === 0 ? 1 : Math.sqrt(Math.min(...radii)) * Math.sqrt(Math.max(...radii))
}

/** By x and then y, as a set's own order may not survive a restore. A Shell sort, because it allocates nothing. */
function sortFound(index: CellIndex, count: number): void {
  const { found } = index
  for (let pass = 0; pass < SORT_GAPS.length; pass++) {
    const gap = SORT_GAPS[pass]!
    for (let i = gap; i < count; i++) {
      const slot = found[i]!
      let at = i
      for (; at >= gap && comesBefore(index, slot, found[at - gap]!); at -= gap) found[at] = found[at - gap]!
      found[at] = slot
    }
  }
}

function comesBefore({ xs, ys, ranks }: CellIndex, a: number, b: number): boolean {
  if (xs[a] !== xs[b]) return xs[a]! < xs[b]!
  return ys[a] !== ys[b] ? ys[a]! < ys[b]! : ranks[a]! < ranks[b]!
}
