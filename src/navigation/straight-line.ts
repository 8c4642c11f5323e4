import type { Plane } from '../spatial/plane.js'
import { type Offsets, offsetsOf, type SystemContext, type Table } from '../system/index.js'
import { CLEAR, isAsPlanned, MOVING, WALKER } from './walker.js'

const Walker = WALKER

const FIELDS = {
  /** Distance left before it needs steering again: 0 if that is in the next tick. Or `AT_REST` or `SEEKING`. */
  distanceLeft: 'number',
  speed: 'number',
  headingX: 'number',
  headingY: 'number',
  /** Where it is, before the columns rounded that. */
  x: 'number',
  y: 'number',
} as const
export const MOVER: Offsets<typeof FIELDS> = offsetsOf(FIELDS)
const Mover = MOVER

export const AT_REST = -1
/** Others keep it off its line, but it heads for the same corner. That is in `x`, `y`, and `headingX` has `steerWithin`. */
export const SEEKING = -2

/**
 * Most walkers, on most ticks, stand still or keep straight on along a clear leg. This small table has a row for each
 * walker, in the same order, so that they can be moved without reading the walkers' large rows.
 */
export class StraightLineMover {
  readonly table: Table
  private readonly walkers: Table
  private readonly position: Plane

  constructor(context: SystemContext, walkers: Table, position: Plane) {
    this.table = context.table('straightLine', FIELDS)
    this.walkers = walkers
    this.position = position
  }

  needsSteering(row: number): boolean {
    return this.table.data[row * Mover.width + Mover.distanceLeft] === 0
  }

  isOnLine(row: number): boolean {
    return this.table.data[row * Mover.width + Mover.distanceLeft]! > 0
  }

  isAtRest(row: number): boolean {
    return this.table.data[row * Mover.width + Mover.distanceLeft] === AT_REST
  }

  /** Ends a walker's rest, and leaves one that is on its way alone. */
  wake(row: number): void {
    if (this.isAtRest(row)) this.table.data[row * Mover.width + Mover.distanceLeft] = 0
  }

  /** Call it before any change to a walker's order, path or look. */
  interrupt(row: number): void {
    const { data } = this.table
    const at = row * Mover.width
    if (data[at + Mover.distanceLeft]! > 0) {
      this.walkers.data[row * Walker.width + Walker.lastX] = data[at + Mover.x]!
      this.walkers.data[row * Walker.width + Walker.lastY] = data[at + Mover.y]!
    }
    data[at + Mover.distanceLeft] = 0
  }

  /** Whether its next step is within its distance, and nothing else has moved it. */
  canGoOn(row: number, clock: { readonly dt: number }): boolean {
    const { data, entities } = this.table
    const { x, y } = this.position
    const at = row * Mover.width
    return (
      data[at + Mover.speed]! * clock.dt < data[at + Mover.distanceLeft]! &&
      Math.fround(x[entities[row]!]!) === Math.fround(data[at + Mover.x]!) &&
      Math.fround(y[entities[row]!]!) === Math.fround(data[at + Mover.y]!)
    )
  }

  /** For a walker that has been steered, and faces as it should. It needs steering again `steerWithin` of its corner. */
  release(row: number, { steerWithin }: { readonly steerWithin: number }): void {
    const { data } = this.table
    const walkers = this.walkers.data
    const at = row * Mover.width
    const walker = row * Walker.width
    if (walkers[walker + Walker.looking] !== 0) return
    if (walkers[walker + Walker.phase] !== MOVING) {
      data[at + Mover.distanceLeft] = AT_REST
      return
    }
    if (walkers[walker + Walker.leg] !== CLEAR || !this.keepsCorner(walker)) return
    const dx = walkers[walker + Walker.corners]! - walkers[walker + Walker.lastX]!
    const dy = walkers[walker + Walker.corners + 1]! - walkers[walker + Walker.lastY]!
    data[at + Mover.distanceLeft] = Math.max(0, Math.sqrt(dx * dx + dy * dy) - steerWithin)
    data[at + Mover.speed] = walkers[walker + Walker.speed]!
    data[at + Mover.headingX] = walkers[walker + Walker.headingX]!
    data[at + Mover.headingY] = walkers[walker + Walker.headingY]!
    data[at + Mover.x] = walkers[walker + Walker.lastX]!
    data[at + Mover.y] = walkers[walker + Walker.lastY]!
  }

  /** For a walker that has been steered, and is not on its line. */
  seek(row: number, { steerWithin }: { readonly steerWithin: number }): void {
    const { data } = this.table
    const walkers = this.walkers.data
    const at = row * Mover.width
    const walker = row * Walker.width
    if (!this.keepsCorner(walker) || walkers[walker + Walker.goalVx] !== 0 || walkers[walker + Walker.goalVy] !== 0)
      return
    data[at + Mover.distanceLeft] = SEEKING
    data[at + Mover.speed] = walkers[walker + Walker.speed]!
    data[at + Mover.headingX] = steerWithin
    data[at + Mover.x] = walkers[walker + Walker.corners]!
    data[at + Mover.y] = walkers[walker + Walker.corners + 1]!
  }

  private keepsCorner(walker: number): boolean {
    const walkers = this.walkers.data
    return (
      walkers[walker + Walker.cornerCount] !== 0 &&
      walkers[walker + Walker.target] === 0 &&
      walkers[walker + Walker.waiting] === 0 &&
      isAsPlanned(walkers, walker)
    )
  }
}
