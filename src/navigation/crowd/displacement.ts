import { Point } from '../../spatial/point.js'
import type { Orders } from '../orders.js'
import { type PathMap, snapBody } from '../path-map.js'
import { Flag, WALKER } from '../walker.js'
import { isWalking, MEMBER, type Members } from './members.js'

const Walker = WALKER
const Member = MEMBER

/** Pushes may take a walker this much over its top speed. */
const OVERSPEED = 1.1
/** Radii a second. An idler, or one in an immovable walker's way, has to keep ahead of whoever shoves it. */
const SHOVED_SPEED = 60
/** How far a squeezing walker may come within its clearance of a wall, as a share of that. */
const GRAZE = 0.1

/** Works out where one member's velocity takes it, among the walls. */
export class Displacement {
  readonly from: Point = new Point()
  readonly to: Point = new Point()
  private readonly probe = new Point()
  private readonly members: Members
  private readonly orders: Orders
  private readonly hasPhysics: boolean

  constructor(members: Members, orders: Orders, hasPhysics: boolean) {
    this.members = members
    this.orders = orders
    this.hasPhysics = hasPhysics
  }

  /** Sets `from` and `to` to the step that the velocity asks for. */
  aim(row: number): void {
    const { from, to } = this
    const { data } = this.members.table
    const at = row * Member.width
    const squared = data[at + Member.vx]! * data[at + Member.vx]! + data[at + Member.vy]! * data[at + Member.vy]!
    const isShoved =
      !isWalking(data[at + Member.kind]!) || data[at + Member.blockerX] !== 0 || data[at + Member.blockerY] !== 0
    const limit = Math.max(
      OVERSPEED * data[at + Member.topSpeed]!,
      isShoved ? SHOVED_SPEED * data[at + Member.radius]! : 0,
    )
    if (squared > limit * limit) {
      data[at + Member.vx]! *= limit / Math.sqrt(squared)
      data[at + Member.vy]! *= limit / Math.sqrt(squared)
    }
    to.height = this.members.readPlace(row, from).height
    to.x = from.x + data[at + Member.vx]! * this.members.dt
    to.y = from.y + data[at + Member.vy]! * this.members.dt
  }

  /** Slides the step along walls, and keeps the velocity that results. True if it met one. */
  slide(row: number): boolean {
    const { from, to, members, orders } = this
    const { data } = members.table
    const at = row * Member.width
    const map = orders.bodies.mapOf(row)
    const stepX = to.x - from.x
    const stepY = to.y - from.y
    orders.walkers.data[row * Walker.width + Walker.flags]! &= ~Flag.ShutIn
    if (!Number.isFinite(to.x + to.y)) return false
    if (this.hasPhysics && snapBody(map, from)) {
      // A body may stand nearer a wall than the map allows. That is for its engine to settle.
      to.x = from.x + stepX
      to.y = from.y + stepY
    }
    if ((data[at + Member.isSqueezing] !== 0 && this.onlyGrazes(map)) || !orders.footing.slide(row, map, from, to))
      return false
    // Its way round an immovable walker may be what the wall has cut off.
    if ((to.x - from.x) * data[at + Member.blockerX]! + (to.y - from.y) * data[at + Member.blockerY]! > 0)
      map.slide(from, to.copy(from))
    // Being let out of a wall gives it no speed.
    const dx = to.x - from.x
    const dy = to.y - from.y
    const keeps = dx * dx + dy * dy <= 1.001 * (stepX * stepX + stepY * stepY)
    data[at + Member.vx] = keeps ? dx / members.dt : 0
    data[at + Member.vy] = keeps ? dy / members.dt : 0
    return true
  }

  /** A path may graze a wall, which would catch a walker at the mouth of a gap that it only just fits. */
  private onlyGrazes(map: PathMap): boolean {
    const { from, to, probe } = this
    if (map.floors) return false
    return map.snap(probe.copy(to)) && probe.distanceTo(to) <= GRAZE * map.clearance && map.isClear(from, to)
  }
}
