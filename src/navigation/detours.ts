import type { Axes } from '../spatial/axes.js'
import { Point } from '../spatial/point.js'
import { offsetsOf, type SystemContext, type Table } from '../system/index.js'
import { CostMeter } from './cost-meter.js'
import { endsAt, type MapChanges, type PathMap, type Planner } from './path-map.js'
import { linkAhead, MAX_CORNERS, readCorner, WALKER, writeCorner } from './walker.js'

const Walker = WALKER

const FIELDS = {
  next: { max: 64 },
  count: { max: 64 },
  /** The last corner is the end of the path. */
  whole: { max: 1 },
  corners: { repeat: 64, of: { x: 'number', y: 'number' } },
} as const
/** A flat game's rows end before these. */
const IN_SPACE = { extras: { repeat: 64, of: { height: 'number', link: 'number' } } } as const
const Detour = offsetsOf({ ...FIELDS, ...IN_SPACE })

/**
 * Stores the corners that do not fit in a walker's row. A walker that has committed to a detour needs them, since a new
 * search would turn it back. So does every walker on a 3D navmesh, where paths are found whole.
 */
export class Detours {
  private readonly table: Table
  private readonly walkers: Table
  private readonly meter = new CostMeter()
  private readonly from = new Point()
  private readonly to = new Point()

  constructor(context: SystemContext, walkers: Table, { up }: Axes) {
    this.table = context.table('detours', up ? { ...FIELDS, ...IN_SPACE } : FIELDS)
    this.walkers = walkers
  }

  forget(entity: number): void {
    this.table.remove(entity)
  }

  /** Keeps a planner's corners from `first` on. */
  store(row: number, planner: Planner, first: number, end: Point): void {
    const { corners, cornerCount, heights, links } = planner
    const at = this.table.add(this.walkers.entities[row]!) * this.table.width
    const { data } = this.table
    const count = Math.min(cornerCount - first, FIELDS.corners.repeat)
    data[at + Detour.next] = 0
    data[at + Detour.count] = count
    data[at + Detour.whole] = endsAt(planner, first + count, end) ? 1 : 0
    for (let i = 0; i < 2 * count; i++) data[at + Detour.corners + i] = corners[2 * first + i]!
    for (let i = 0; heights && i < count; i++) {
      data[at + Detour.extras + 2 * i] = heights[first + i]!
      data[at + Detour.extras + 2 * i + 1] = links![first + i]!
    }
  }

  /** Whether the box round any stored leg meets the changes. The first leg starts at `start`. */
  meets(row: number, start: Point, changes: MapChanges, { leeway }: { readonly leeway: number }): boolean {
    const { data } = this.table
    const at = this.table.rowOf(this.walkers.entities[row]!) * this.table.width
    let { x, y } = start
    for (let i = data[at + Detour.next]!; i < data[at + Detour.count]!; i++) {
      const nextX = data[at + Detour.corners + 2 * i]!
      const nextY = data[at + Detour.corners + 2 * i + 1]!
      const isAcross = Math.max(x, nextX) + leeway >= changes.left && Math.min(x, nextX) - leeway <= changes.right
      if (isAcross && Math.max(y, nextY) + leeway >= changes.top && Math.min(y, nextY) - leeway <= changes.bottom)
        return true
      x = nextX
      y = nextY
    }
    return false
  }

  /** Adds stored corners to the walker's own, up to a link or a leg that is no longer clear. False if it added none. */
  extend(row: number, map: PathMap, here: Point): boolean {
    const { from, to, meter } = this
    const { data } = this.table
    const walkers = this.walkers.data
    const at = this.table.rowOf(this.walkers.entities[row]!) * this.table.width
    const walker = row * Walker.width
    const before = walkers[walker + Walker.cornerCount]!
    if (at < 0 || linkAhead(walkers, walker) !== 0) return false
    let count = before
    let link = 0
    if (count > 0) readCorner(walkers, walker, count - 1, from)
    else from.copy(here)
    meter.cost = 0
    for (; count < MAX_CORNERS && link === 0 && data[at + Detour.next]! < data[at + Detour.count]!; count++) {
      const next = at + 2 * data[at + Detour.next]!
      to.x = data[next + Detour.corners]!
      to.y = data[next + Detour.corners + 1]!
      if (map.floors) to.height = data[next + Detour.extras]!
      if (!map.isClear(from, to)) break
      if (map.floors) link = data[next + Detour.extras + 1]! | 0
      meter.add(map, from, to)
      from.copy(to)
      writeCorner(walkers, walker, count, to)
      if (++data[at + Detour.next]! === data[at + Detour.count])
        walkers[walker + Walker.whole] = data[at + Detour.whole]!
    }
    walkers[walker + Walker.cornerCount] = count
    walkers[walker + Walker.link] = link
    walkers[walker + Walker.costBeyond] = Math.max(0, walkers[walker + Walker.costBeyond]! - meter.cost)
    return count > before
  }
}
