import type { Plane } from '../spatial/plane.js'
import { offsetsOf, type SystemAgents, type SystemContext, type Table } from '../system/index.js'
import { CLEAR, MOVING, Walker } from './walker.js'

const FIELDS = {
  /** Distance left before it needs steering again: 0 if that is in the next tick. Or `AT_REST`. */
  distanceLeft: 'number',
  speed: 'number',
  headingX: 'number',
  headingY: 'number',
  /** Where it is, before the columns rounded that. */
  x: 'number',
  y: 'number',
} as const
const Mover = offsetsOf(FIELDS)

const AT_REST = -1

/**
 * Most walkers, on most ticks, stand still or keep straight on along a clear leg. This narrow table, row for row beside
 * the wide one, moves them without touching that.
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

  /** Moves everyone on a straight line, and interrupts those who are at its end or have been pushed. */
  move(clock: { readonly dt: number; readonly pace: Float32Array }, agents: SystemAgents): void {
    const { data, entities, count } = this.table
    const { x, y } = this.position
    const { dt, pace } = clock
    for (let row = 0, at = 0; row < count; row++, at += Mover.width) {
      const entity = entities[row]!
      if (data[at + Mover.distanceLeft]! <= 0 || agents.isPaused(entity)) continue
      const step = data[at + Mover.speed]! * dt * pace[row]!
      const isWhereItWas =
        Math.fround(x[entity]!) === Math.fround(data[at + Mover.x]!) &&
        Math.fround(y[entity]!) === Math.fround(data[at + Mover.y]!)
      if (!isWhereItWas || step >= data[at + Mover.distanceLeft]!) {
        this.interrupt(row)
        continue
      }
      data[at + Mover.distanceLeft]! -= step
      x[entity] = data[at + Mover.x]! += data[at + Mover.headingX]! * step
      y[entity] = data[at + Mover.y]! += data[at + Mover.headingY]! * step
    }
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
    const isSettled =
      wide[from + Walker.leg] === CLEAR &&
      wide[from + Walker.cornerCount] !== 0 &&
      wide[from + Walker.target] === 0 &&
      wide[from + Walker.waiting] === 0 &&
      wide[from + Walker.goalX] === wide[from + Walker.plannedX] &&
      wide[from + Walker.goalY] === wide[from + Walker.plannedY]
    if (!isSettled) return
    const dx = wide[from + Walker.corners]! - wide[from + Walker.lastX]!
    const dy = wide[from + Walker.corners + 1]! - wide[from + Walker.lastY]!
    data[at + Mover.distanceLeft] = Math.max(0, Math.sqrt(dx * dx + dy * dy) - steerWithin)
    data[at + Mover.speed] = wide[from + Walker.speed]!
    data[at + Mover.headingX] = wide[from + Walker.headingX]!
    data[at + Mover.headingY] = wide[from + Walker.headingY]!
    data[at + Mover.x] = wide[from + Walker.lastX]!
    data[at + Mover.y] = wide[from + Walker.lastY]!
  }
}
