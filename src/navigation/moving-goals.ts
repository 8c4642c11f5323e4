import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { EntityHandles, Table } from '../system/index.js'
import type { Bodies } from './bodies.js'
import { Walker } from './walker.js'

/** The seconds over which a goal's velocity is averaged. */
const SMOOTHING = 0.15
/** A goal that moves at over this many times the walker's speed has been put somewhere else. */
const LEAP = 8
/** A goal slower than this share of the walker's speed has stopped. */
const STOPPED = 0.001

/** Keeps up with goals that move: how fast they go, and where to meet them. */
export class MovingGoals {
  private readonly walkers: Table
  private readonly bodies: Bodies
  private readonly position: Plane
  private readonly handles: EntityHandles
  private readonly seen = new Point()
  private readonly ahead = new Point()

  constructor(walkers: Table, bodies: Bodies, position: Plane, handles: EntityHandles) {
    this.walkers = walkers
    this.bodies = bodies
    this.position = position
    this.handles = handles
  }

  /** Estimates the goal's velocity. Call it once in each step. */
  track(row: number, { dt }: { readonly dt: number }): void {
    const { data } = this.walkers
    const { seen } = this
    const at = row * Walker.width
    if (dt === 0 || !this.see(at)) return
    let vx = (seen.x - data[at + Walker.seenX]!) / dt
    let vy = (seen.y - data[at + Walker.seenY]!) / dt
    if (vx === 0 && vy === 0 && data[at + Walker.goalVx] === 0 && data[at + Walker.goalVy] === 0) return
    const speed = data[at + Walker.speed]!
    if (!(Math.abs(vx) + Math.abs(vy) <= LEAP * speed)) vx = vy = 0
    const share = Math.min(1, dt / SMOOTHING)
    vx = data[at + Walker.goalVx]! + (vx - data[at + Walker.goalVx]!) * share
    vy = data[at + Walker.goalVy]! + (vy - data[at + Walker.goalVy]!) * share
    const hasStopped = Math.abs(vx) + Math.abs(vy) < STOPPED * speed
    data[at + Walker.goalVx] = hasStopped ? 0 : vx
    data[at + Walker.goalVy] = hasStopped ? 0 : vy
    data[at + Walker.seenX] = seen.x
    data[at + Walker.seenY] = seen.y
  }

  /** Makes the goal the place of the entity that the walker follows, with its lead. False if that is gone. */
  readTarget(row: number, here: Point): boolean {
    const { data } = this.walkers
    const at = row * Walker.width
    if (!this.see(at)) return false
    const goal = data[at + Walker.lead] !== 0 && this.lead(row, here) ? this.ahead : this.seen
    data[at + Walker.goalX] = goal.x
    data[at + Walker.goalY] = goal.y
    return true
  }

  /** The lead shrinks to nothing at the acceptance, so that the walker arrives at the target itself. */
  private lead(row: number, here: Point): boolean {
    const { data } = this.walkers
    const { seen, ahead } = this
    const at = row * Walker.width
    const vx = data[at + Walker.goalVx]!
    const vy = data[at + Walker.goalVy]!
    const distance = here.distanceTo(seen)
    const oncoming = Math.max(0, (vx * (here.x - seen.x) + vy * (here.y - seen.y)) / distance)
    const toMeet = (distance - data[at + Walker.acceptance]!) / (data[at + Walker.speed]! + oncoming)
    const seconds = Math.min(data[at + Walker.lead]!, toMeet)
    if (!(seconds > 0 && seconds < Infinity) || (vx === 0 && vy === 0)) return false
    ahead.x = seen.x + vx * seconds
    ahead.y = seen.y + vy * seconds
    this.bodies.mapOf(row).slide(seen, ahead)
    // A wall may have left the point within the acceptance, where the walker would arrive too soon.
    return here.distanceTo(ahead) > data[at + Walker.acceptance]!
  }

  private see(at: number): boolean {
    const { data } = this.walkers
    if (data[at + Walker.target] === 0) {
      this.seen.x = data[at + Walker.goalX]!
      this.seen.y = data[at + Walker.goalY]!
      return true
    }
    const target = this.handles.entityOf(data[at + Walker.target]!)
    return target !== null && this.position.read(target, this.seen)
  }
}
