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
 * Most walkers, on most ticks, stand still or keep straight on along a clear leg. This narrow table, row for row beside
 * the wide one, lets them be moved without touching that.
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
    const wide = this.walkers.data
    const at = row * Mover.width
    const from = row * Walker.width
    if (wide[from + Walker.looking] !== 0) return
    if (wide[from + Walker.phase] !== MOVING) {
      data[at + Mover.distanceLeft] = AT_REST
      return
    }
    if (wide[from + Walker.leg] !== CLEAR || !this.keepsCorner(from)) return
    const dx = wide[from + Walker.corners]! - wide[from + Walker.lastX]!
    const dy = wide[from + Walker.corners + 1]! - wide[from + Walker.lastY]!
    data[at + Mover.distanceLeft] = Math.max(0, Math.sqrt(dx * dx + dy * dy) - steerWithin)
    data[at + Mover.speed] = wide[from + Walker.speed]!
    data[at + Mover.headingX] = wide[from + Walker.headingX]!
    data[at + Mover.headingY] = wide[from + Walker.headingY]!
    data[at + Mover.x] = wide[from + Walker.lastX]!
    data[at + Mover.y] = wide[from + Walker.lastY]!
  }

  /** For a walker that has been steered, and is not on its line. */
  seek(row: number, { steerWithin }: { readonly steerWithin: number }): void {
    const { data } = this.table
    const wide = this.walkers.data
    const at = row * Mover.width
    const from = row * Walker.width
    if (!this.keepsCorner(from) || wide[from + Walker.goalVx] !== 0 || wide[from + Walker.goalVy] !== 0) return
    data[at + Mover.distanceLeft] = SEEKING
    data[at + Mover.speed] = wide[from + Walker.speed]!
    data[at + Mover.headingX] = steerWithin
    data[at + Mover.x] = wide[from + Walker.corners]!
    data[at + Mover.y] = wide[from + Walker.corners + 1]!
  }

  private keepsCorner(from: number): boolean {
    const wide = this.walkers.data
    return (
      wide[from + Walker.cornerCount] !== 0 &&
      wide[from + Walker.target] === 0 &&
      wide[from + Walker.waiting] === 0 &&
      isAsPlanned(wide, from)
    )
  }
}
