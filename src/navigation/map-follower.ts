import { Point } from '../spatial/point.js'
import type { SystemContext } from '../system/index.js'
import { CostMeter } from './cost-meter.js'
import type { Orders } from './orders.js'
import { type MapChanges, type PathMap, snapBody } from './path-map.js'
import { ENDS_ELSEWHERE, Flag, linkAhead, MOVING, readCorner, WALKER } from './walker.js'

const Walker = WALKER

const CHANGES = { left: 'number', top: 'number', right: 'number', bottom: 'number', isEased: { max: 1 } } as const

/** Brings walkers up to date with the map: finds those whom a door has shut on, and those whose way has changed. */
export class MapFollower {
  /** Since the last tick. Snapshots hold them, so that they have the same effect after a restore. */
  private readonly changes: MapChanges
  private readonly orders: Orders
  private watch!: (changes?: MapChanges) => void
  private readonly meter = new CostMeter()
  private readonly here = new Point()
  private readonly from = new Point()
  private readonly to = new Point()

  constructor(context: SystemContext, orders: Orders) {
    this.changes = context.numbers('changes', CHANGES)
    this.orders = orders
    this.clear()
    this.startWatching()
  }

  /** For a new map. It ignores whatever that has done up to now. */
  startWatching(): void {
    this.watch = this.orders.bodies.maps.watch()
  }

  /** Ignores what a restore has done to the map. */
  skipChanges(): void {
    this.watch()
  }

  /** Makes the next `follow` look at every walker. */
  changeEverything(): void {
    this.changes.left = this.changes.top = -Infinity
    this.changes.right = this.changes.bottom = Infinity
  }

  /** True if the map has changed since the last `follow`. */
  collect(): boolean {
    this.watch(this.changes)
    return this.changes.left <= this.changes.right
  }

  follow(): void {
    const { count } = this.orders.walkers
    for (let row = 0; row < count; row++) this.update(row)
    this.clear()
  }

  private clear(): void {
    const { changes } = this
    changes.left = changes.top = Infinity
    changes.right = changes.bottom = -Infinity
    changes.isEased = 0
  }

  private update(row: number): void {
    const { orders, here, to, changes } = this
    const { data, entities } = orders.walkers
    const at = row * Walker.width
    if (!orders.footing.read(entities[row]!, here)) return
    const map = orders.bodies.mapOf(row)
    // A body that stands off the mesh, as one beside a wall may, is judged from its place on it.
    if (map.floors && !this.isNear(map, here, here)) snapBody(map, here)
    if (this.isNear(map, here, here) && map.slide(here, to.copy(here))) {
      orders.straightLine.interrupt(row)
      data[at + Walker.flags]! |= Flag.ShutIn
      here.copy(to)
    }
    if (data[at + Walker.phase] !== MOVING) return
    if ((data[at + Walker.flags]! & Flag.HasStoredCorners) !== 0) this.checkStoredCorners(map, row)
    if (changes.isEased !== 0) data[at + Walker.flags]! |= Flag.SawEasing
    const flags = data[at + Walker.flags]!
    const endsAtGoal = (flags & ENDS_ELSEWHERE) === 0
    const isCrossed = this.anyLeg(map, at, this.isLegNear)
    const link = linkAhead(data, at)
    const isCut = (isCrossed && this.anyLeg(map, at, this.isLegCut)) || (link !== 0 && !map.floors?.isLinkOpen(link))
    if (isCut || (endsAtGoal && !orders.ends.canReachGoal(row, here))) this.cut(map, row)
    else if ((flags & Flag.Holding) !== 0) {
      if (changes.isEased !== 0) orders.searchAgain(row)
    } else if (!endsAtGoal || (isCrossed && map.costs) || (changes.isEased !== 0 && this.mayGain(map, at))) {
      data[at + Walker.flags] = flags | Flag.NeedsReview
    }
  }

  /** A walker whose stored corners pass the changes searches for its next stretch, as it would on the grid. */
  private checkStoredCorners(map: PathMap, row: number): void {
    const { data } = this.orders.walkers
    const at = row * Walker.width
    const count = data[at + Walker.cornerCount]!
    const start = count === 0 ? this.here : readCorner(data, at, count - 1, this.from)
    if (this.orders.detours.meets(row, start, this.changes, map)) data[at + Walker.flags]! &= ~Flag.HasStoredCorners
  }

  /** Its old cost stays, so that the next search can tell how great the setback is. */
  private cut(map: PathMap, row: number): void {
    const { data } = this.orders.walkers
    const at = row * Walker.width
    this.measureRemainder(map, at)
    this.orders.straightLine.interrupt(row)
    data[at + Walker.costBeyond] = this.meter.cost
    data[at + Walker.cornerCount] = data[at + Walker.whole] = data[at + Walker.costSlack] = 0
    this.orders.plan(row)
    if ((data[at + Walker.flags]! & Flag.Holding) !== 0) this.orders.searchAgain(row)
  }

  private measureRemainder(map: PathMap, at: number): void {
    const { data } = this.orders.walkers
    this.meter.cost = data[at + Walker.costBeyond]!
    this.meter.addCorners(map, this.here, data, at)
  }

  /** Whether even a straight way through the changes would be cheaper than the walker's own. */
  private mayGain(map: PathMap, at: number): boolean {
    const { data } = this.orders.walkers
    const { here, to, changes } = this
    if ((data[at + Walker.flags]! & Flag.HasCost) === 0) return true
    to.x = data[at + Walker.goalX]!
    to.y = data[at + Walker.goalY]!
    const { leeway } = map
    // To touch the box, a way has to go out to it and back along each axis.
    const outX = Math.max(
      0,
      changes.left - leeway - Math.max(here.x, to.x),
      Math.min(here.x, to.x) - changes.right - leeway,
    )
    const outY = Math.max(
      0,
      changes.top - leeway - Math.max(here.y, to.y),
      Math.min(here.y, to.y) - changes.bottom - leeway,
    )
    const dx = Math.abs(to.x - here.x) + 2 * outX
    const dy = Math.abs(to.y - here.y) + 2 * outY
    this.measureRemainder(map, at)
    return (Math.sqrt(dx * dx + dy * dy) + leeway) * (map.costs?.min ?? 1) < this.meter.cost
  }

  /** Whether the test holds for any leg of the walker's path, which it finds in `from` and `to`. */
  private anyLeg(map: PathMap, at: number, test: (map: PathMap) => boolean): boolean {
    const { from, to } = this
    const { data } = this.orders.walkers
    from.copy(this.here)
    for (let i = 0; i < data[at + Walker.cornerCount]!; i++) {
      readCorner(data, at, i, to)
      if (test(map)) return true
      from.copy(to)
    }
    return false
  }

  private readonly isLegNear = (map: PathMap): boolean => this.isNear(map, this.from, this.to)
  private readonly isLegCut = (map: PathMap): boolean => !map.isClear(this.from, this.to)

  /** Whether the box round a line comes near the changes. */
  private isNear(map: PathMap, from: Point, to: Point): boolean {
    const { changes } = this
    const { leeway } = map
    return (
      Math.max(from.x, to.x) + leeway >= changes.left &&
      Math.min(from.x, to.x) - leeway <= changes.right &&
      Math.max(from.y, to.y) + leeway >= changes.top &&
      Math.min(from.y, to.y) - leeway <= changes.bottom
    )
  }
}
