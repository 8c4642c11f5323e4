import { isFinitePoint, Point } from '../spatial/point.js'
import type { Table } from '../system/index.js'
import type { Bodies } from './bodies.js'
import type { NearestLimits } from './path-map.js'
import { Flag, readGoal, WALKER } from './walker.js'

const Walker = WALKER

/** From `find`, in place of a flag. */
const AT_GOAL = 0
export const OUT_OF_REACH = -1

export const ANYWHERE: NearestLimits = { maxDistance: Infinity, accepts: undefined }

/** Decides where a walker's path should end: at its goal, in range of it, or as near as it can get. */
export class PathEnds implements NearestLimits {
  /** Raised by each scan of the map, in units of the budget. */
  work = 0
  maxDistance: number = Number.NaN
  readonly accepts = (place: Point): boolean => this.bodies.maps.canSee(place, this.goal)
  private readonly walkers: Table
  private readonly bodies: Bodies
  private readonly goal = new Point()
  private readonly end = new Point()

  constructor(walkers: Table, bodies: Bodies) {
    this.walkers = walkers
    this.bodies = bodies
  }

  /** Finds where to stand at the goal. False if it is in a wall, or somewhere too narrow for the walker. */
  snapGoal(row: number, end: Point): boolean {
    const map = this.bodies.mapOf(row)
    return this.readGoal(row) && map.snap(end.copy(this.goal)) && end.distanceTo(this.goal) <= map.leeway
  }

  canReachGoal(row: number, from: Point): boolean {
    return this.snapGoal(row, this.end) && this.bodies.mapOf(row).connects(from, this.end)
  }

  /**
   * Returns `AT_GOAL` or `Flag.EndsInRange`, and writes the end. Otherwise it returns `Flag.EndsShort`, which leaves
   * the end to `findNearest`, or `OUT_OF_REACH`.
   */
  find(row: number, from: Point, end: Point): number {
    const { data } = this.walkers
    const map = this.bodies.mapOf(row)
    if (!this.readGoal(row)) return OUT_OF_REACH
    const canStand = this.snapGoal(row, end)
    if (canStand && map.connects(from, end)) return AT_GOAL
    // Only a large walker can see a place where it could stand, and yet have no way there.
    if (!canStand || map !== this.bodies.maps.base) {
      this.maxDistance = data[row * Walker.width + Walker.acceptance]! + map.leeway
      this.work += map.nearest(from, this.goal, end, this)
      if (isFinitePoint(end)) return Flag.EndsInRange
    }
    return (data[row * Walker.width + Walker.flags]! & Flag.AllowsPartial) !== 0 ? Flag.EndsShort : OUT_OF_REACH
  }

  /** It may scan the whole map, so it belongs within the budget. */
  findNearest(row: number, from: Point, end: Point): void {
    this.readGoal(row)
    this.work += this.bodies.mapOf(row).nearest(from, this.goal, end, ANYWHERE)
    if (!isFinitePoint(end)) end.copy(from)
  }

  /** At the end of its path, a walker is allowed the distance that the wall keeps it away. */
  isInRange(row: number, here: Point, isAtEnd: boolean): boolean {
    const acceptance = this.walkers.data[row * Walker.width + Walker.acceptance]!
    // The scan of a grid lets places tie, and so may exceed its limit by a hair.
    const range = isAtEnd ? acceptance + 1.01 * this.bodies.mapOf(row).leeway : acceptance
    return this.readGoal(row) && here.distanceTo(this.goal) <= range && this.accepts(here)
  }

  /** False if the goal is nowhere. */
  private readGoal(row: number): boolean {
    return readGoal(this.walkers.data, row * Walker.width, this.goal).isFinite()
  }
}
