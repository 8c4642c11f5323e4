import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { Table } from '../system/index.js'
import type { Bodies } from './bodies.js'
import { CostMeter } from './cost-meter.js'
import type { Orders } from './orders.js'
import type { PathEnds } from './path-ends.js'
import type { PathMap } from './path-map.js'
import {
  ARRIVED,
  awaitsTarget,
  CLEAR,
  ENDS_ELSEWHERE,
  FAILED,
  Flag,
  isAsPlanned,
  MOVING,
  NEW,
  OBSTRUCTED,
  PARTIAL,
  readCorner,
  UNTESTED,
  WALKER,
  writeCorner,
} from './walker.js'

const Walker = WALKER

/** A path is planned again when its goal has moved by this share of the distance to it. */
export const DRIFT = 0.25
/** Within this many radii of a corner, a walker may cut it, since a crowd cannot all reach one point. */
const CORNER_RADII = 4
/** It starts on a link within this many radii of it, or from a corner's distance if others keep it away. */
const LINK_RADII = 0.5
/** It asks for its next stretch this many seconds early, so that it need not stop for it. */
const LEAD_SECONDS = 0.5
/** A walker stops this share of its acceptance away, so that rounding leaves it inside. */
const INSIDE = 0.999
/** The error in a step, as a share of the coordinates. */
const ROUNDING = 1e-12

/** Takes one walker at a time along its corners. */
export class Walking {
  /** How far the next `advance` may go. */
  stride: number = Number.NaN
  /** Set by `advance`: how near its next corner the walker needs steering again. */
  steerWithin: number = Number.NaN
  /** Where `advance` left the walker. */
  readonly here: Point = new Point()
  /** For `aim`: the length of the step to come, and how near a corner or the goal counts as being on it. */
  lookAhead: number = Number.NaN
  tolerance: number = Number.NaN
  /** For `aim`. A slower walker steps onto a corner that it cannot cut, or it might swing to and fro across it. */
  isAtFullSpeed = false
  /** For `aim`: whether something holds the walker up. */
  isHeldUp = false
  /** Set by `aim`: the distance to the next corner, or to the place where the walker arrives. 0 without a path. */
  distance: number = Number.NaN
  isLastLeg = false
  /** Set by `aim`: whether the step has to end at `distance`. */
  mustStop = false
  private hasMoved = false
  private keepsGoal = false
  private readonly orders: Orders
  private readonly bodies: Bodies
  private readonly ends: PathEnds
  private readonly walkers: Table
  /** For the walker at hand. */
  private map: PathMap
  private cornerRange = Number.NaN
  private readonly position: Plane
  private readonly next = new Point()
  private readonly corner = new Point()
  private readonly meter = new CostMeter()

  constructor(orders: Orders) {
    this.orders = orders
    this.bodies = orders.bodies
    this.ends = orders.ends
    this.walkers = orders.walkers
    this.map = orders.bodies.maps.base
    this.position = orders.position
    this.tolerance = 0
  }

  /** Works out a stride along the path, and returns whether `here` has changed. It writes no position. */
  advance(row: number): boolean {
    this.hasMoved = this.isLastLeg = false
    this.distance = 0
    this.follow(row)
    this.orders.footing.unfocus(this.map)
    return this.hasMoved
  }

  /** Sets the walker's heading, without a step. It ends the order of one that has arrived. */
  aim(row: number): void {
    this.stride = 0
    this.advance(row)
    this.mustStop = this.isLastLeg || (this.distance > 0 && this.distance < this.lookAhead && !this.mayOverrun(row))
  }

  /** For a walker whose step has ended at the `distance` of its `aim`. The tolerance covers rounding. */
  reachStop(row: number): void {
    const { data } = this.walkers
    const at = row * Walker.width
    if (data[at + Walker.phase] !== MOVING) return
    this.stride =
      ROUNDING * (Math.abs(data[at + Walker.lastX]!) + Math.abs(data[at + Walker.lastY]!) + this.cornerRange)
    // Its target may have taken its own step since, and would then always be just out of reach.
    this.keepsGoal = true
    this.advance(row)
    this.keepsGoal = false
  }

  /** For a step straight toward the next corner: whether that line is known to be clear. */
  canSkipWalls(row: number, from: Point): boolean {
    this.map = this.bodies.mapOf(row)
    this.here.copy(from)
    return this.isLegClear(row * Walker.width)
  }

  /** For a walker that has met a wall, and may have been pushed to the wrong side of it. */
  checkCorner(row: number, place: Point): void {
    const at = row * Walker.width
    this.map = this.bodies.mapOf(row)
    this.here.copy(place)
    this.orders.footing.focus(row, this.map)
    if (this.walkers.data[at + Walker.cornerCount] !== 0 && !this.seesCorner(at)) this.replan(row)
    this.orders.footing.unfocus(this.map)
  }

  /** Whether a step past the next corner leaves the one after it in sight. */
  private mayOverrun(row: number): boolean {
    const { data } = this.walkers
    const at = row * Walker.width
    if (data[at + Walker.cornerCount]! < 2 || !this.isAtFullSpeed) return false
    this.here.x += data[at + Walker.headingX]! * this.lookAhead
    this.here.y += data[at + Walker.headingY]! * this.lookAhead
    return this.canCutCorner(at)
  }

  private follow(row: number): void {
    const { here, position } = this
    const { data, entities } = this.walkers
    const at = row * Walker.width
    if ((data[at + Walker.flags]! & Flag.Crossing) !== 0) return
    if (
      !position.read(entities[row]!, here) ||
      (data[at + Walker.target] !== 0 && !this.keepsGoal && !this.orders.goals.readTarget(row, here))
    ) {
      this.orders.finish(row, FAILED)
      return
    }
    this.map = this.bodies.mapOf(row)
    this.orders.footing.focus(row, this.map)
    this.cornerRange = CORNER_RADII * Math.max(this.bodies.radius, this.map.clearance)
    // Starting from the unrounded position lets steps add up that are too small for a 32-bit column.
    if (here.x === Math.fround(data[at + Walker.lastX]!) && here.y === Math.fround(data[at + Walker.lastY]!)) {
      here.x = data[at + Walker.lastX]!
      here.y = data[at + Walker.lastY]!
    }
    if (!isAsPlanned(data, at)) this.followGoal(row)
    if (this.arrivesInRange(row)) return
    while (data[at + Walker.cornerCount] !== 0 && this.walkLeg(row)) this.dropCorner(at)
    if (data[at + Walker.phase] !== MOVING || (data[at + Walker.flags]! & Flag.Crossing) !== 0) return
    if (this.arrivesInRange(row)) return
    if (data[at + Walker.cornerCount] === 0) this.orders.requestPath(row)
    if ((data[at + Walker.flags]! & Flag.EndsInRange) !== 0) this.steerWithin = Infinity
  }

  /** A goal in a wall is reached as soon as it is in range, on whichever leg. */
  private arrivesInRange(row: number): boolean {
    const isWatching = (this.walkers.data[row * Walker.width + Walker.flags]! & Flag.EndsInRange) !== 0
    if (!(isWatching && this.ends.isInRange(row, this.here, false))) return false
    if (awaitsTarget(this.walkers.data, row * Walker.width)) return false
    this.orders.finish(row, ARRIVED)
    return true
  }

  /** The goal has moved. A last leg follows it; a longer path is kept until the goal has drifted too far. */
  private followGoal(row: number): void {
    const { here, next, orders } = this
    const { data } = this.walkers
    const at = row * Walker.width
    if (data[at + Walker.waiting] !== 0) return
    const driftX = data[at + Walker.goalX]! - data[at + Walker.plannedX]!
    const driftY = data[at + Walker.goalY]! - data[at + Walker.plannedY]!
    const dx = data[at + Walker.goalX]! - here.x
    const dy = data[at + Walker.goalY]! - here.y
    const driftUp = data[at + Walker.goalHeight]! - data[at + Walker.plannedHeight]!
    const up = data[at + Walker.goalHeight]! - here.height
    const drift = driftX * driftX + driftY * driftY + driftUp * driftUp
    if (drift > DRIFT * DRIFT * (dx * dx + dy * dy + up * up)) orders.plan(row)
    else if (data[at + Walker.whole] !== 0 && data[at + Walker.cornerCount] === 1) {
      if ((data[at + Walker.flags]! & ENDS_ELSEWHERE) !== 0) return
      if (this.ends.snapGoal(row, next)) {
        writeCorner(data, at, 0, next)
        data[at + Walker.leg] = NEW
      } else orders.plan(row)
    }
  }

  /** Walks toward the next corner. True if the walker is done with that corner, and may go on to another. */
  private walkLeg(row: number): boolean {
    const { here, next } = this
    const { data } = this.walkers
    const at = row * Walker.width
    const dx = data[at + Walker.corners]! - here.x
    const dy = data[at + Walker.corners + 1]! - here.y
    const length = Math.sqrt(dx * dx + dy * dy)
    const isLast = data[at + Walker.whole] !== 0 && data[at + Walker.cornerCount] === 1
    if (isLast) this.steerWithin = data[at + Walker.acceptance]!
    else if (data[at + Walker.cornerCount]! > 1) {
      this.steerWithin = this.cornerRange
      if (length < this.cornerRange && this.canCutCorner(at)) return true
    } else if (data[at + Walker.link] !== 0) {
      this.steerWithin = this.cornerRange
      const reach = this.isHeldUp ? this.cornerRange : (LINK_RADII / CORNER_RADII) * this.cornerRange
      if (length <= reach) return this.startLink(row)
    } else {
      this.steerWithin = Math.max(this.cornerRange, LEAD_SECONDS * data[at + Walker.speed]!)
      if (length < this.steerWithin) this.orders.requestPath(row)
    }
    // The path may end short of a goal that is against a wall, and the rest then counts against the acceptance.
    const rest =
      Math.abs(data[at + Walker.goalX]! - data[at + Walker.corners]!) +
      Math.abs(data[at + Walker.goalY]! - data[at + Walker.corners + 1]!)
    const isToGoal = isLast && (data[at + Walker.flags]! & ENDS_ELSEWHERE) === 0
    const remaining = isToGoal ? length - Math.max(0, data[at + Walker.acceptance]! * INSIDE - rest) : length
    const step = Math.min(this.stride, remaining)
    // A body is sent a little beyond where it arrives, or it would only ever creep up to that.
    this.distance = Math.min(length, remaining + this.tolerance)
    this.isLastLeg = isLast
    if (remaining > 0) {
      data[at + Walker.headingX] = dx / length
      data[at + Walker.headingY] = dy / length
    }
    if (step > 0) {
      const isSafe = this.isLegClear(at)
      next.x = step === length ? data[at + Walker.corners]! : here.x + (dx / length) * step
      next.y = step === length ? data[at + Walker.corners + 1]! : here.y + (dy / length) * step
      const metWall = !isSafe && this.orders.footing.slide(row, this.map, here, next)
      this.hasMoved = true
      here.copy(next)
      data[at + Walker.lastX] = here.x
      data[at + Walker.lastY] = here.y
      this.stride -= step
      if (metWall && !this.seesCorner(at)) return this.replan(row)
    }
    if (step < remaining && !(length <= this.tolerance)) return false
    this.distance = 0
    if (!isLast) return data[at + Walker.cornerCount] === 1 && data[at + Walker.link] !== 0 ? this.startLink(row) : true
    // It has not arrived if a wall is in between. It is snapped first, in case it was placed too close to a wall.
    if (!this.isLegClear(at) && !(this.map.snap(here) && this.seesCorner(at))) return this.replan(row)
    if ((isToGoal && (data[at + Walker.flags]! & Flag.Stays) !== 0) || awaitsTarget(data, at)) return false
    if (isToGoal || this.ends.isInRange(row, here, true)) this.orders.finish(row, ARRIVED)
    else if ((data[at + Walker.flags]! & Flag.EndsShort) === 0 || this.ends.canReachGoal(row, here)) this.replan(row)
    else this.orders.finish(row, PARTIAL)
    return false
  }

  /** Testing a whole leg once saves a wall test on each step. It is skipped while the walker is being pushed. */
  private isLegClear(at: number): boolean {
    const { data } = this.walkers
    // Only a slide finds the height of a step.
    if (this.map.floors) return false
    const wasMoved = this.here.x !== data[at + Walker.lastX] || this.here.y !== data[at + Walker.lastY]
    if (wasMoved || data[at + Walker.leg] === NEW) data[at + Walker.leg] = UNTESTED
    else if (data[at + Walker.leg] === UNTESTED) data[at + Walker.leg] = this.seesCorner(at) ? CLEAR : OBSTRUCTED
    return data[at + Walker.leg] === CLEAR
  }

  private canCutCorner(at: number): boolean {
    const { data } = this.walkers
    return this.meter.canSkip(
      this.map,
      this.here,
      readCorner(data, at, 0, this.corner),
      readCorner(data, at, 1, this.next),
    )
  }

  private seesCorner(at: number): boolean {
    return this.map.isClear(this.here, readCorner(this.walkers.data, at, 0, this.next))
  }

  private dropCorner(at: number): void {
    const { data } = this.walkers
    const end = at + Walker.corners + 2 * --data[at + Walker.cornerCount]!
    for (let i = at + Walker.corners; i < end; i++) data[i] = data[i + 2]!
    for (let i = at + Walker.cornerHeights; i < at + Walker.cornerHeights + data[at + Walker.cornerCount]!; i++)
      data[i] = data[i + 1]!
    data[at + Walker.leg] = NEW
    // The end was placed when the path was planned, and the goal may have moved since.
    if (data[at + Walker.whole] !== 0 && data[at + Walker.cornerCount] === 1) this.followGoal(at / Walker.width)
  }

  /** For a walker at the start of its link. One that waits for a new path may no longer want it. */
  private startLink(row: number): false {
    const { data } = this.walkers
    const at = row * Walker.width
    this.distance = 0
    if (data[at + Walker.waiting] !== 0 || data[at + Walker.speed] === 0) return false
    const isOpen = this.map.floors!.isLinkOpen(data[at + Walker.link]! | 0)
    if (!(isOpen && this.map.snap(this.corner.copy(this.here)))) return this.replan(row)
    if (!this.map.isClear(this.corner, readCorner(data, at, 0, this.next))) return this.replan(row)
    this.orders.footing.crossings!.begin(row, this.map)
    return false
  }

  /** The walker was pushed off its path, or its goal is no longer where the path ends. */
  private replan(row: number): false {
    this.orders.dropPath(row)
    return false
  }
}
