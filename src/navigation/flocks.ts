import { CellIndex } from '../spatial/cell-index.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { offsetsOf, type SystemContext, type Table } from '../system/index.js'
import type { PathMap } from './path-map.js'

const FIELDS = { group: 'number', headingX: 'number', headingY: 'number' } as const
const Boid = offsetsOf(FIELDS)

/** Flockmates within this share of the radius are too close. */
const PERSONAL_SPACE = 0.5
/** The push of a flockmate at half that distance. A closer one pushes up to `MAX_PUSH` times as hard. */
const SEPARATION = 0.65
const MAX_PUSH = 7
/** The middle of its flockmates is seldom over half the radius away. */
const COHESION = 2
/** Bounds the work in a dense flock: of a row of cells that holds more, only an even sample counts. */
const MAX_SAMPLE = 16

/** The agents who are in a `flock` node, and what each sees of its flockmates. */
export class Flocks {
  /** Set these before `measure`. */
  group: number = Number.NaN
  radius: number = Number.NaN
  /** Set by `measure`: away from those too close, their mean heading, and toward their middle. About 1 long at most. */
  readonly separation: Point = new Point()
  readonly alignment: Point = new Point()
  readonly cohesion: Point = new Point()
  private readonly context: SystemContext
  private readonly table: Table
  private readonly position: Plane
  private readonly index = new CellIndex(1)
  private indexedAt = -1

  constructor(context: SystemContext, position: Plane) {
    this.context = context
    this.table = context.table('flocks', FIELDS)
    this.position = position
  }

  /** Puts the entity in `group`, if it is not yet. */
  setHeading(entity: number, heading: Point): void {
    const at = this.table.add(entity) * Boid.width
    const { data } = this.table
    data[at + Boid.group] = this.group
    data[at + Boid.headingX] = heading.x
    data[at + Boid.headingY] = heading.y
  }

  leave(entity: number): void {
    this.table.remove(entity)
  }

  measure(entity: number, here: Point, { floors }: PathMap): void {
    const { index, separation, alignment, cohesion, table, position } = this
    if (this.indexedAt !== this.context.agents.ticks) {
      this.indexedAt = this.context.agents.ticks
      index.cellSize = this.radius || 1
      index.rebuild(table.entities, table.count, position.x, position.y, position.heights)
    }
    separation.x = separation.y = alignment.x = alignment.y = cohesion.x = cohesion.y = 0
    index.radius = this.radius
    let count = 0
    for (let i = 0, end = 2 * index.cover(here); i < end; i += 2) {
      const step = Math.ceil((index.runs[i + 1]! - index.runs[i]!) / MAX_SAMPLE) | 0
      for (let slot = index.runs[i]!; slot < index.runs[i + 1]!; slot += step) {
        if (floors && !(Math.abs(index.heights[slot]! - here.height) < floors.headroom)) continue
        if (index.entities[slot] !== entity && this.addFlockmate(slot, here)) count++
      }
    }
    if (count === 0) return
    alignment.x /= count
    alignment.y /= count
    cohesion.x *= COHESION / count
    cohesion.y *= COHESION / count
  }

  /** False for one that is no flockmate, or too far. */
  private addFlockmate(slot: number, here: Point): boolean {
    const { index, separation, alignment, cohesion, radius } = this
    const { data } = this.table
    const dx = (index.xs[slot]! - here.x) / radius
    const dy = (index.ys[slot]! - here.y) / radius
    const distance = Math.sqrt(dx * dx + dy * dy)
    const at = this.table.rowOf(index.entities[slot]!) * Boid.width
    if (!(distance <= 1) || at < 0 || data[at + Boid.group] !== this.group) return false
    const push = Math.min(MAX_PUSH, Math.max(0, PERSONAL_SPACE / distance - 1))
    const crowding = distance > 0 ? (SEPARATION * push) / distance : 0
    separation.x -= dx * crowding
    separation.y -= dy * crowding
    alignment.x += data[at + Boid.headingX]!
    alignment.y += data[at + Boid.headingY]!
    cohesion.x += dx
    cohesion.y += dy
    return true
  }
}
