import { Point } from '../../spatial/point.js'
import type { Orders } from '../orders.js'
import { isSameFloor } from '../path-map.js'
import { ARRIVED, FAILED, Flag, MOVING, readGoal, WALKER } from '../walker.js'
import type { MemberIndex } from './member-index.js'
import { IMMOVABLE, isWalking, MEMBER, type Members, STANDING, WALKING } from './members.js'
import { SEARCH_INTERVAL } from './neighbours.js'
import { Settling } from './settling.js'

const Walker = WALKER
const Member = MEMBER

/** Two walkers touch within this many times the sum of their radii. */
const TOUCHING = 1.1
const BODIES_TOUCHING = 1.25
/** One that has stalled this many seconds at those who have arrived settles there, even if there is room further on. */
const SETTLE_STALL = 0.75
/** Goals within this many radii of each other count as one. */
const SAME_GOAL = 4
/** One that is stuck squeezes past others after so many seconds. At an obstacle it replans at an interval, and fails. */
const SQUEEZE_SECONDS = 2
const PACING_STALL = 1.5
const REPLAN_SECONDS = 1
const FAIL_SECONDS = 4
/** It waits this many times as long where another walker is in its way, who may yet move. */
const TRAFFIC_WAIT = 4

/** What a walker touches: anyone; an immovable one; a moving one ahead; one who goes first. */
const ANYONE = 1
const OBSTACLE = 2
const TRAFFIC = 4
const QUEUE = 8

/** Ends the orders that cannot get any further: at a crowd on the goal, at an immovable walker, or stuck. */
export class Obstructions {
  private readonly members: Members
  private readonly orders: Orders
  private readonly settling: Settling
  private readonly hasPhysics: boolean
  /** Of the walker at hand. */
  private readonly here = new Point()
  private readonly goal = new Point()
  private readonly there = new Point()

  constructor(members: Members, orders: Orders, index: MemberIndex, hasPhysics: boolean) {
    this.members = members
    this.orders = orders
    this.settling = new Settling(members, orders.bodies, index)
    this.hasPhysics = hasPhysics
  }

  run(): void {
    const { due } = this.members
    const { data } = this.members.table
    this.settling.forget()
    for (let i = 0; i < due.count; i++) {
      const at = due.rows[i]! * Member.width
      const mayBeHeld =
        this.hasPhysics ||
        data[at + Member.isTouching]! + data[at + Member.stall]! + data[at + Member.isSqueezing]! !== 0
      if (mayBeHeld && isWalking(data[at + Member.kind]!)) this.check(due.rows[i]!)
    }
  }

  private check(row: number): void {
    const { here, goal, there, orders } = this
    const { data, count } = this.members.table
    const walkers = orders.walkers.data
    const at = row * Member.width
    const walker = row * Walker.width
    if (walkers[walker + Walker.phase] !== MOVING) return
    if ((walkers[walker + Walker.flags]! & Flag.Crossing) !== 0) return
    this.members.readPlace(row, here)
    readGoal(walkers, walker, goal)
    let met = 0
    for (let i = 0; i < data[at + Member.neighbourCount]!; i++) {
      const other = data[at + Member.neighbours + i]! | 0
      if (other >= count || other === row) continue
      const kind = data[other * Member.width + Member.kind]!
      this.members.readPlace(other, there)
      const touching =
        (this.hasPhysics ? BODIES_TOUCHING : TOUCHING) *
        (data[at + Member.radius]! + data[other * Member.width + Member.radius]!)
      if (here.distanceTo(there) > touching) continue
      const coversGoal =
        kind >= IMMOVABLE &&
        goal.distanceTo(there) + walkers[walker + Walker.acceptance]! < touching &&
        isSameFloor(orders.bodies.maps.base, goal, there)
      if (coversGoal ? this.mayArrive(row) : kind === STANDING && this.settlesAt(row, other)) {
        walkers[walker + Walker.flags]! &= ~Flag.Returns
        data[at + Member.returns] = 0
        orders.finish(row, ARRIVED)
        return
      }
      met |= coversGoal ? ANYONE : this.classify(at, other * Member.width)
    }
    this.trackStuck(row, met)
  }

  /** For a neighbour that it touches, who is `there`. */
  private classify(at: number, other: number): number {
    const { here, there } = this
    const { data } = this.members.table
    const kind = data[other + Member.kind]!
    if (!isWalking(kind)) return kind === IMMOVABLE ? ANYONE | OBSTACLE : ANYONE
    const isAhead =
      (there.x - here.x) * data[at + Member.preferredX]! + (there.y - here.y) * data[at + Member.preferredY]! > 0
    const ahead = kind === WALKING ? TRAFFIC : TRAFFIC | OBSTACLE
    return ANYONE | (isAhead ? ahead : 0) | (data[other + Member.yielding]! < data[at + Member.yielding]! ? QUEUE : 0)
  }

  private mayArrive(row: number): boolean {
    const { orders } = this
    const stays = (orders.walkers.data[row * Walker.width + Walker.flags]! & Flag.Stays) !== 0
    return !stays && orders.bodies.maps.canSee(this.here, this.there)
  }

  /** Touch alone is not enough: the first to arrive would stop a whole column where it stands. */
  private settlesAt(row: number, other: number): boolean {
    const { here, goal, there, orders } = this
    const { data } = this.members.table
    const walkers = orders.walkers.data
    const radius = data[row * Member.width + Member.radius]!
    if ((walkers[row * Walker.width + Walker.flags]! & Flag.Settles) === 0) return false
    if (walkers[other * Walker.width + Walker.phase] !== ARRIVED || !this.mayArrive(row)) return false
    if (readGoal(walkers, other * Walker.width, there).distanceInSpace(goal) > SAME_GOAL * radius) return false
    if (data[row * Member.width + Member.stall]! >= SETTLE_STALL) return true
    return this.settling.isFull(row, here, goal)
  }

  /** Only the first in a queue counts as stuck. It always gets through or fails, and so the rest do in their turn. */
  private trackStuck(row: number, met: number): void {
    const { here, there, orders } = this
    const { data } = this.members.table
    const walkers = orders.walkers.data
    const at = row * Member.width
    const speed = walkers[row * Walker.width + Walker.speed]!
    const { clearance } = orders.bodies.mapOf(row)
    const size = Math.max(clearance, orders.bodies.radius) || speed
    there.x = data[at + Member.anchorX]!
    there.y = data[at + Member.anchorY]!
    const hasGotAway = here.distanceTo(there) > Math.min(2 * size, speed / 2)
    if (hasGotAway || data[at + Member.stuck] === 0) {
      data[at + Member.anchorX] = here.x
      data[at + Member.anchorY] = here.y
      data[at + Member.stuck] = 0
    }
    if ((met & QUEUE) !== 0 || (met === 0 && hasGotAway)) data[at + Member.isSqueezing] = 0
    const isInPlace =
      (walkers[row * Walker.width + Walker.flags]! & Flag.Stays) !== 0 && data[at + Member.stopDistance]! < size
    const wantsToMove = !isInPlace && (data[at + Member.preferredX] !== 0 || data[at + Member.preferredY] !== 0)
    // One that stalls with nobody touching it is caught on a wall.
    const isHeld = met !== 0 || this.hasPhysics || data[at + Member.stall] !== 0
    if (!wantsToMove || (met & QUEUE) !== 0 || !isHeld) return
    const mayFail = this.hasPhysics || (met & OBSTACLE) !== 0
    const before = data[at + Member.stuck]!
    const waitsForTraffic = before >= SQUEEZE_SECONDS && (met & TRAFFIC) !== 0
    const stuck = before + Math.max(SEARCH_INTERVAL, this.members.dt) / (waitsForTraffic ? TRAFFIC_WAIT : 1)
    data[at + Member.stuck] = stuck < FAIL_SECONDS ? stuck : 0
    // One that paces to and fro before idlers keeps leaving its anchor, but its stall shows that it gains nothing.
    const isPacing = (met & TRAFFIC) === 0 && data[at + Member.stall]! > PACING_STALL
    if (stuck >= SQUEEZE_SECONDS || isPacing) data[at + Member.isSqueezing] = 1
    if (!mayFail) return
    if (stuck >= FAIL_SECONDS) orders.finish(row, FAILED)
    else if (Math.floor(stuck / REPLAN_SECONDS) > Math.floor(before / REPLAN_SECONDS)) orders.dropPath(row)
  }
}
