import { Point } from '../spatial/point.js'
import { offsetsOf, type SystemContext, type Table } from '../system/index.js'
import { CostMeter } from './cost-meter.js'
import type { PathMap, Planner } from './path-map.js'
import { MAX_CORNERS, Walker } from './walker.js'

const FIELDS = {
  next: { max: 64 },
  count: { max: 64 },
  /** The last corner is the end of the path. */
  whole: { max: 1 },
  corners: { repeat: 64, of: { x: 'number', y: 'number' } },
} as const
const Detour = offsetsOf(FIELDS)

/** The later corners of walkers who have committed to a detour. A search for their next stretch would turn them back. */
export class Detours {
  private readonly table: Table
  private readonly walkers: Table
  private readonly meter = new CostMeter()
  private readonly from = new Point()
  private readonly to = new Point()

  constructor(context: SystemContext, walkers: Table) {
    this.table = context.table('detours', FIELDS)
    this.walkers = walkers
  }

  forget(entity: number): void {
    this.table.remove(entity)
  }

  /** Keeps a planner's corners from `first` on. */
  store(row: number, { corners, cornerCount }: Planner, first: number, end: Point): void {
    const at = this.table.add(this.walkers.entities[row]!) * Detour.width
    const { data } = this.table
    const count = Math.min(cornerCount - first, FIELDS.corners.repeat)
    const last = 2 * (first + count - 1)
    data[at + Detour.next] = 0
    data[at + Detour.count] = count
    data[at + Detour.whole] = corners[last] === end.x && corners[last + 1] === end.y ? 1 : 0
    for (let i = 0; i < 2 * count; i++) data[at + Detour.corners + i] = corners[2 * first + i]!
  }

  /** Adds stored corners to the walker's own, as far as their legs are still clear. False if it added none. */
  extend(row: number, map: PathMap, here: Point): boolean {
    const { from, to, meter } = this
    const { data } = this.table
    const walkers = this.walkers.data
    const at = this.table.rowOf(this.walkers.entities[row]!) * Detour.width
    const walker = row * Walker.width
    const before = walkers[walker + Walker.cornerCount]!
    if (at < 0) return false
    let count = before
    from.x = count > 0 ? walkers[walker + Walker.corners + 2 * count - 2]! : here.x
    from.y = count > 0 ? walkers[walker + Walker.corners + 2 * count - 1]! : here.y
    meter.cost = 0
    for (; count < MAX_CORNERS && data[at + Detour.next]! < data[at + Detour.count]!; count++) {
      to.x = data[at + Detour.corners + 2 * data[at + Detour.next]!]!
      to.y = data[at + Detour.corners + 2 * data[at + Detour.next]! + 1]!
      if (!map.isClear(from, to)) break
      meter.add(map, from, to)
      from.copy(to)
      walkers[walker + Walker.corners + 2 * count] = to.x
      walkers[walker + Walker.corners + 2 * count + 1] = to.y
      if (++data[at + Detour.next]! === data[at + Detour.count])
        walkers[walker + Walker.whole] = data[at + Detour.whole]!
    }
    walkers[walker + Walker.cornerCount] = count
    walkers[walker + Walker.costBeyond] = Math.max(0, walkers[walker + Walker.costBeyond]! - meter.cost)
    return count > before
  }
}
