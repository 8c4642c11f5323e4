import type { EntityRefs } from '../runtime/entity-refs.js'
import { Table } from '../runtime/table.js'
import type { Plane } from '../spatial/plane.js'
import * as W from './walker.js'

/** How far it may go on without a thought; or 0 if it needs one in the next tick; or `AT_REST`. */
const SLACK = 0
const SPEED = 1
const HEADING_X = 2
const HEADING_Y = 3
/** Where it is, before the columns rounded that. */
const X = 4
const Y = 5
const WIDTH = 6

const AT_REST = -1

/**
 * Most walkers, on most ticks, stand still or keep straight on along a clear leg. This narrow table, row for row beside
 * the wide one, moves them without touching that.
 */
export class Cruising {
  readonly table: Table
  private readonly walkers: Table
  private readonly position: Plane

  constructor(refs: EntityRefs, walkers: Table, position: Plane) {
    this.table = new Table(refs, { width: WIDTH })
    this.walkers = walkers
    this.position = position
  }

  needsThought(row: number): boolean {
    return this.table.data[row * WIDTH + SLACK] === 0
  }

  /** Call it before any change to a walker's order, path or look. */
  interrupt(row: number): void {
    const { data } = this.table
    const at = row * WIDTH
    if (data[at + SLACK]! > 0) {
      this.walkers.data[row * W.WIDTH + W.LAST_X] = data[at + X]!
      this.walkers.data[row * W.WIDTH + W.LAST_Y] = data[at + Y]!
    }
    data[at + SLACK] = 0
  }

  /** Moves everyone who can cruise, and interrupts those who have run out of slack or been pushed. */
  glide(
    clock: { readonly dt: number; readonly pace: Float32Array },
    pauses?: { isPaused(entity: number): boolean },
  ): void {
    const { data, entities, count } = this.table
    const { x, y } = this.position
    const { dt, pace } = clock
    for (let row = 0, at = 0; row < count; row++, at += WIDTH) {
      const entity = entities[row]!
      if (data[at + SLACK]! <= 0 || pauses?.isPaused(entity)) continue
      const step = data[at + SPEED]! * dt * pace[row]!
      const isWhereItWas =
        Math.fround(x[entity]!) === Math.fround(data[at + X]!) && Math.fround(y[entity]!) === Math.fround(data[at + Y]!)
      if (!isWhereItWas || step >= data[at + SLACK]!) {
        this.interrupt(row)
        continue
      }
      data[at + SLACK]! -= step
      x[entity] = data[at + X]! += data[at + HEADING_X]! * step
      y[entity] = data[at + Y]! += data[at + HEADING_Y]! * step
    }
  }

  /** For a walker that has had its thought, and faces as it should. It stops cruising `near` its corner. */
  release(row: number, { near }: { readonly near: number }): void {
    const { data } = this.table
    const wide = this.walkers.data
    const at = row * WIDTH
    const from = row * W.WIDTH
    if (wide[from + W.LOOKING] !== 0) return
    if (wide[from + W.PHASE] !== W.MOVING) {
      data[at + SLACK] = AT_REST
      return
    }
    const isSettled =
      wide[from + W.LEG] === W.CLEAR &&
      wide[from + W.TARGET] === 0 &&
      wide[from + W.WAITING] === 0 &&
      wide[from + W.GOAL_X] === wide[from + W.PLANNED_X] &&
      wide[from + W.GOAL_Y] === wide[from + W.PLANNED_Y]
    if (!isSettled) return
    const dx = wide[from + W.CORNERS]! - wide[from + W.LAST_X]!
    const dy = wide[from + W.CORNERS + 1]! - wide[from + W.LAST_Y]!
    const isLast = wide[from + W.WHOLE] !== 0 && wide[from + W.CORNER_COUNT] === 1
    data[at + SLACK] = Math.max(0, Math.sqrt(dx * dx + dy * dy) - (isLast ? wide[from + W.ACCEPTANCE]! : near))
    data[at + SPEED] = wide[from + W.SPEED]!
    data[at + HEADING_X] = wide[from + W.HEADING_X]!
    data[at + HEADING_Y] = wide[from + W.HEADING_Y]!
    data[at + X] = wide[from + W.LAST_X]!
    data[at + Y] = wide[from + W.LAST_Y]!
  }
}
