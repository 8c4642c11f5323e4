import { Point } from '../spatial/point.js'
import type { EntityHandles, Table } from '../system/index.js'
import type { Bodies } from './bodies.js'
import type { Footing } from './footing.js'
import { MAX_JUMP, readGoal, WALKER, writeGoal } from './walker.js'

const Walker = WALKER

/** The seconds over which a goal's velocity is averaged. */
const SMOOTHING = 0.15
/** A goal that moves at over this many times the walker's speed has been put somewhere else. */
const TELEPORT_SPEED = 8
/** A goal slower than this share of the walker's speed has stopped. */
const STOPPED = 0.001
const JUST_JUMPED = 1e-9

/** Keeps up with goals that move: how fast they go, and where to meet them. */
export class MovingGoals {
  private readonly walkers: Table
  private readonly bodies: Bodies
  private readonly footing: Footing
  private readonly handles: EntityHandles
  private readonly seen = new Point()
  private readonly ahead = new Point()

  constructor(walkers: Table, bodies: Bodies, footing: Footing, handles: EntityHandles) {
    this.walkers = walkers
    this.bodies = bodies
    this.footing = footing
    this.handles = handles
  }

  /** Estimates the goal's velocity. Call it once in each step. */
  track(row: number, { dt }: { readonly dt: number }): void {
    const { data } = this.walkers
    const { seen } = this
    const at = row * Walker.width
    if (dt === 0 || !this.readSeen(at)) return
    if (data[at + Walker.airborne] !== 0) data[at + Walker.airborne]! += dt
    let vx = (seen.x - data[at + Walker.seenX]!) / dt
    let vy = (seen.y - data[at + Walker.seenY]!) / dt
    if (vx === 0 && vy === 0 && data[at + Walker.goalVx] === 0 && data[at + Walker.goalVy] === 0) return
    const speed = data[at + Walker.speed]!
    if (!(Math.abs(vx) + Math.abs(vy) <= TELEPORT_SPEED * speed)) vx = vy = 0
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
    if (!this.readSeen(at)) return false
    if (this.bodies.hasFloors) this.lowerToFloor(at)
    writeGoal(data, at, data[at + Walker.lead] !== 0 && this.lead(row, here) ? this.ahead : this.seen)
    return true
  }

  /** A pursuer makes for where a target in the air, or on a link, will come down. Over no floor, it keeps its last goal. */
  private lowerToFloor(at: number): void {
    const { data } = this.walkers
    const { seen, ahead } = this
    const map = this.bodies.maps.base
    if (this.footing.isCrossing(this.handles.entityOf(data[at + Walker.target]!)!))
      data[at + Walker.airborne] = JUST_JUMPED
    else if (map.snap(ahead.copy(seen))) data[at + Walker.airborne] = 0
    else if (data[at + Walker.airborne]! < MAX_JUMP) {
      if (map.floors!.drop(ahead)) seen.height = ahead.height
      else if (readGoal(data, at, ahead).distanceInSpace(seen) > 0) seen.copy(ahead)
      else return
      data[at + Walker.airborne] ||= JUST_JUMPED
    }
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
    ahead.height = seen.height
    this.bodies.mapOf(row).slide(seen, ahead)
    // A wall may have left the point within the acceptance, where the walker would arrive too soon.
    return here.distanceTo(ahead) > data[at + Walker.acceptance]!
  }

  private readSeen(at: number): boolean {
    const { data } = this.walkers
    if (data[at + Walker.target] === 0) {
      readGoal(data, at, this.seen)
      return true
    }
    const target = this.handles.entityOf(data[at + Walker.target]!)
    return target !== null && this.footing.read(target, this.seen)
  }
}
