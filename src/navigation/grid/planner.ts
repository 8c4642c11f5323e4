import type { Json } from '../../core/data.js'
import { PicketError } from '../../core/errors.js'
import { Point } from '../../spatial/point.js'
import type { Bounds, Shape } from '../../spatial/shapes.js'
import type { PathMap, Planner } from '../path-map.js'
import { Corners } from './corners.js'
import { FlowFields, type SavedFields } from './flow-fields.js'
import { loadWalls, type SavedWalls, saveWalls } from './saved-walls.js'
import { NO_CELL, Search } from './search.js'
import { flowShapes } from './shapes.js'
import type { Terrain } from './terrain.js'

/** How many cells of a flow field are read at a time. The field may be replaced before the agent gets further. */
const FLOW_LOOKAHEAD = 24
const WHOLE_PATH = 2 ** 29

type Saved = {
  readonly walls: SavedWalls
  readonly flow: SavedFields
  /** The search under way: its ends, its field or -1, and the cells that it has settled. */
  readonly search: readonly [number, number, number, number, number, number] | null
}

/** Plans with a flow field if the goal is popular, and otherwise with A*. */
export class GridPlanner implements Planner {
  private readonly terrain: Terrain
  private readonly flow: FlowFields
  private readonly aStar: Search
  private readonly path: Corners
  private readonly from = new Point()
  private readonly to = new Point()
  private active: Search | undefined
  /** The version of the walls that the searches ran on. */
  private version = -1

  constructor(map: PathMap, terrain: Terrain, fields: number) {
    this.terrain = terrain
    this.flow = new FlowFields(terrain, fields)
    this.aStar = new Search(terrain)
    this.path = new Corners(map, terrain)
  }

  get isDone(): boolean {
    return this.active === undefined
  }

  get corners(): Float64Array {
    return this.path.points
  }

  get cornerCount(): number {
    return this.path.count
  }

  start(from: Point, to: Point): void {
    const { terrain } = this
    terrain.refresh()
    if (this.isStale) this.flow.count = 0
    this.version = terrain.walls.version
    const first = terrain.openCellAt(this.from.copy(from))
    const last = terrain.openCellAt(this.to.copy(to))
    this.path.count = 0
    this.active = terrain.connects(first, last) ? (this.flow.find(first, last) ?? this.aStar) : undefined
    if (this.active === this.aStar) this.aStar.start(last, first)
  }

  advance(budget: number): number {
    if (this.active && this.isStale) this.start(this.from, this.to)
    const search = this.active
    if (!search) return 1
    const first = this.terrain.openCellAt(this.from)
    const work = search.isSettled(first) ? 0 : search.grow(budget, first)
    if (!search.isSettled(first) && !search.isExhausted) return Math.max(1, work)
    this.active = undefined
    if (!search.isSettled(first)) return work + 1
    return work + 1 + this.path.trace(search, this.from, this.to, search === this.aStar ? WHOLE_PATH : FLOW_LOOKAHEAD)
  }

  save(): Json {
    const { active, from, to, isStale } = this
    const flow = this.flow.save()
    return {
      walls: saveWalls(this.terrain.walls),
      flow: isStale ? { ...flow, fields: [] } : flow,
      search:
        active && !isStale ? [from.x, from.y, to.x, to.y, this.flow.searches.indexOf(active), active.settled] : null,
    } satisfies Saved
  }

  load(data: Json): () => void {
    const { terrain } = this
    const { walls, flow, search } = (data ?? {}) as Saved
    const restoreWalls = loadWalls(terrain.walls, walls)
    if (!this.flow.fits(flow)) throw new PicketError('its flow fields do not fit this grid')
    if (search && !(search.length === 6 && search.every(Number.isFinite) && search[4] < flow.fields.length)) {
      throw new PicketError('its search cannot be read')
    }
    return () => {
      restoreWalls()
      terrain.refresh()
      this.version = terrain.walls.version
      this.flow.restore(flow)
      this.path.count = 0
      this.active = search ? this.resume(search) : undefined
    }
  }

  shapes(within?: Bounds): Shape[] {
    const field = this.isStale ? undefined : this.flow.latest()
    return field ? flowShapes(this.terrain, field, within) : []
  }

  private get isStale(): boolean {
    return this.version !== this.terrain.walls.version
  }

  private resume([fromX, fromY, toX, toY, field, settled]: NonNullable<Saved['search']>): Search | undefined {
    const first = this.terrain.openCellAt(this.from.adopt({ x: fromX, y: fromY }))
    const last = this.terrain.openCellAt(this.to.adopt({ x: toX, y: toY }))
    if (!this.terrain.connects(first, last)) return undefined
    if (field >= 0) return this.flow.searches[field]
    this.aStar.start(last, first)
    this.aStar.grow(settled, NO_CELL)
    return this.aStar
  }
}
