import { distance, type SnapshotPart, type Vec2 } from 'picket-ai'
import { createNavGrid, type NavGrid } from 'picket-ai/navigation'
import { createWalls, type Walls } from 'picket-ai/spatial'
import * as is from '../../../core/validate.js'
import { CELL, costOf, GROUND, GROUNDS, type Ground, isDoor, isSolid } from './ground.js'
import { cellsOf, planOf, planRule } from './level.js'

/** The ground of every cell, with the walls and costs that follow from it. A cell is an index, row after row. */
export class Terrain {
  readonly columns: number
  readonly rows: number
  readonly walls: Walls
  readonly map: NavGrid
  private readonly state: { ground: Ground[]; version: number }

  constructor(plan: readonly string[], clearance: number) {
    this.columns = plan[0]!.length
    this.rows = plan.length
    this.state = { ground: cellsOf(plan), version: 0 }
    const solid = GROUNDS.filter((mark) => isSolid(mark as Ground)).join('')
    this.walls = createWalls({ cellSize: CELL, plan, solid })
    this.map = createNavGrid(this.walls, { clearance, costs: this.cells.map(costOf) })
  }

  get cells(): readonly Ground[] {
    return this.state.ground
  }

  /** Changes with the cells, so that a drawing can tell when it is out of date. */
  get version(): number {
    return this.state.version
  }

  /** Undefined off the map. */
  at(column: number, row: number): Ground | undefined {
    return column >= 0 && column < this.columns ? this.cells[row * this.columns + column] : undefined
  }

  under({ x, y }: Readonly<Vec2>): Ground | undefined {
    return this.at(Math.floor(x / CELL), Math.floor(y / CELL))
  }

  centreOf(cell: number): Vec2 {
    return { x: ((cell % this.columns) + 0.5) * CELL, y: (Math.floor(cell / this.columns) + 0.5) * CELL }
  }

  /** The point itself if it is on open ground, or else the middle of the nearest cell that is. */
  nearestFloor(point: Readonly<Vec2>): Vec2 {
    let nearest = { x: point.x, y: point.y }
    if (!isSolid(this.under(point) ?? GROUND.wall)) return nearest
    let least = Infinity
    for (const [cell, ground] of this.cells.entries()) {
      const gap = isSolid(ground) ? Infinity : distance(this.centreOf(cell), point)
      if (gap < least) [least, nearest] = [gap, this.centreOf(cell)]
    }
    return nearest
  }

  set(cell: number, ground: Ground): void {
    if (this.cells[cell] === ground) return
    const [column, row] = [cell % this.columns, Math.floor(cell / this.columns)]
    this.state.ground[cell] = ground
    this.walls.setBlocked(column, row, isSolid(ground))
    this.map.setCost(column, row, costOf(ground))
    this.state.version++
  }

  /** The cells that can be reached from one by steps along the axes over `accepts`, nearest first. */
  flood(start: number, accepts: (ground: Ground) => boolean): number[] {
    const { columns, cells: ground } = this
    const found = new Set(accepts(ground[start]!) ? [start] : [])
    for (const cell of found) {
      const column = cell % columns
      for (const next of [
        column > 0 ? cell - 1 : -1,
        column < columns - 1 ? cell + 1 : -1,
        cell - columns,
        cell + columns,
      ]) {
        if (next >= 0 && next < ground.length && accepts(ground[next]!)) found.add(next)
      }
    }
    return [...found]
  }

  /** The cells of the door under a point, or none. Door cells that touch are one door. */
  doorAt(point: Readonly<Vec2>): number[] {
    if (!isDoor(this.under(point))) return []
    return this.flood(Math.floor(point.y / CELL) * this.columns + Math.floor(point.x / CELL), isDoor)
  }

  /** Navigation saves the walls and costs, so this holds only what the cells are. */
  asPart(): SnapshotPart {
    return {
      checkpointColumns: this.state,
      save: () => planOf(this.cells, this.columns),
      load: (data) => {
        const plan = is.checked(planRule(GROUNDS), data, 'terrain')
        if (plan.length !== this.rows || plan[0]!.length !== this.columns) {
          throw new Error(`the terrain must have ${this.columns} × ${this.rows} cells`)
        }
        return () => {
          this.state.ground = cellsOf(plan)
          this.state.version++
        }
      },
    }
  }
}
