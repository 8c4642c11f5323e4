import {
  createSlicedNodePathQuery,
  DEFAULT_QUERY_FILTER,
  finalizeSlicedFindNodePath,
  findStraightPath,
  getEdgeMidPoint,
  getNodeByRef,
  initSlicedFindNodePath,
  type NodeRef,
  type QueryFilter,
  SlicedFindNodePathStatusFlags as Search,
  updateSlicedFindNodePath,
} from 'navcat'
import { isRecord, type Json } from '../../core/data.js'
import { PicketError } from '../../core/errors.js'
import { Point } from '../../spatial/point.js'
import { loadWalls, type SavedWalls, saveWalls } from '../grid/saved-walls.js'
import type { PathMap, Planner } from '../path-map.js'
import type { Floor } from './floor.js'
import { isFloor, type Polygon } from './polygons.js'

type Vec3 = [number, number, number]

interface PolygonMap extends PathMap {
  readonly floor: Floor
  polygonAt(point: Point): Polygon | undefined
}

/** Visiting a polygon, or pulling the string through one, costs about as much as this many grid cells. */
const POLYGON_WORK = 16

const FLOOR_ONLY: QueryFilter = {
  getCost: DEFAULT_QUERY_FILTER.getCost,
  passFilter: (ref, mesh) => isFloor(getNodeByRef(mesh, ref)),
}

/** Wraps navcat's sliced search. A search starts again if the mesh changes, so its ends and iterations describe it. */
export class MeshPlanner implements Planner {
  isDone = true
  corners: number[] = []
  private readonly map: PolygonMap
  private readonly query = createSlicedNodePathQuery()
  private readonly from = new Point()
  private readonly to = new Point()
  /** -1 before the first search. */
  private iterations = -1
  /** The version of the map that the search ran on. */
  private version = -1

  constructor(map: PolygonMap) {
    this.map = map
  }

  get cornerCount(): number {
    return this.corners.length / 2
  }

  start(from: Point, to: Point): void {
    const { map, query } = this
    const first = map.polygonAt(this.from.copy(from))
    const last = map.polygonAt(this.to.copy(to))
    this.version = map.version
    this.iterations = 0
    this.isDone = false
    this.corners = []
    query.status = Search.FAILURE
    if (!first || !last || !map.connects(from, to)) return
    const [start, end] = [this.toMesh(from, first), this.toMesh(to, last)]
    initSlicedFindNodePath(map.floor.placed.mesh, query, first.node.ref, last.node.ref, start, end, FLOOR_ONLY)
  }

  advance(budget: number): number {
    if (this.isDone) return 1
    if (this.isStale()) this.start(this.from, this.to)
    return POLYGON_WORK * this.iterate(Math.max(1, Math.floor(budget / POLYGON_WORK)))
  }

  save(): Json {
    const { walls } = this.map.floor
    const search = this.savedSearch()
    return walls ? { meshWalls: saveWalls(walls), search } : search
  }

  /** Data without walls is the search alone, and leaves the walls as they are. */
  load(data: Json): () => void {
    if (!(isRecord(data) && 'meshWalls' in data)) return this.loadSearch(data)
    const { walls } = this.map.floor
    if (!walls) throw new PicketError('its navmesh was made from walls, but this one was not')
    if (!(isRecord(data.meshWalls) && Array.isArray(data.meshWalls.stretches))) {
      throw new PicketError('its walls cannot be read')
    }
    const restoreWalls = loadWalls(walls, data.meshWalls as SavedWalls)
    const restoreSearch = this.loadSearch(data.search)
    return () => {
      restoreWalls()
      restoreSearch()
    }
  }

  /** A restore raises the version even if no cell changes, which must not disturb other searches on the same walls. */
  private isStale(): boolean {
    const { walls } = this.map.floor
    return walls !== undefined && walls.changes.nextChanged(this.version, 0) >= 0
  }

  private savedSearch(): Json {
    const { from, to, iterations } = this
    const isStale = this.isStale()
    if (iterations < 0 || (isStale && this.isDone)) return null
    return { ends: [from.x, from.y, to.x, to.y], iterations: isStale ? 0 : iterations }
  }

  private loadSearch(data: unknown): () => void {
    if (data === null) {
      return () => {
        this.iterations = -1
        this.isDone = true
        this.corners = []
      }
    }
    if (!isSavedSearch(data)) throw new PicketError('its search of the navmesh cannot be read')
    const { iterations } = data
    const [fromX, fromY, toX, toY] = data.ends
    return () => {
      this.start(this.from.adopt({ x: fromX, y: fromY }), this.to.adopt({ x: toX, y: toY }))
      if (iterations > 0) this.iterate(iterations)
    }
  }

  /** Returns how many polygons it handled. */
  private iterate(maxIterations: number): number {
    const { query } = this
    const { mesh } = this.map.floor.placed
    const iterations = Math.max(1, updateSlicedFindNodePath(mesh, query, maxIterations))
    this.iterations += iterations
    if (query.status & Search.IN_PROGRESS) return iterations

    this.isDone = true
    // navcat reports a search that fell short as a success too, with a second flag.
    if (query.status !== Search.SUCCESS) return iterations
    const { path } = finalizeSlicedFindNodePath(mesh, query)
    const points = this.walkable(this.pulledString(path)) ?? this.walkable(this.edgeMiddles(path)) ?? []
    for (const { x, y } of points) this.corners.push(x, y)
    return iterations + path.length
  }

  private pulledString(path: NodeRef[]): Point[] {
    const { startPosition, endPosition } = this.query
    const string = findStraightPath(this.map.floor.placed.mesh, startPosition, endPosition, path).path
    return string.slice(1, -1).map(({ position }) => this.toWorld(position))
  }

  /** The fallback for when the pulled string clips a wall, as it can where navcat rounds portals between tiles. */
  private edgeMiddles(path: NodeRef[]): Point[] {
    const middle: Vec3 = [0, 0, 0]
    return path.slice(1).map((ref, i) => {
      getEdgeMidPoint(this.map.floor.placed.mesh, path[i]!, ref, middle)
      return this.toWorld(middle)
    })
  }

  /** The turns that cannot be skipped, and then the goal. Undefined if a leg is blocked. */
  private walkable(turns: Point[]): Point[] | undefined {
    const { map } = this
    const kept = [this.from]
    for (const point of [...turns, this.to]) {
      if (!map.isClear(kept.at(-1)!, point)) return undefined
      while (kept.length > 1 && map.isClear(kept.at(-2)!, point)) kept.pop()
      kept.push(point)
    }
    return kept.slice(1)
  }

  private toMesh({ x, y }: Point, { height }: Polygon): Vec3 {
    const { origin, unit } = this.map.floor.placed
    return [(x - origin.x) / unit, height, (y - origin.y) / unit]
  }

  private toWorld(position: Vec3): Point {
    const { origin, unit } = this.map.floor.placed
    const point = new Point()
    point.x = origin.x + unit * position[0]
    point.y = origin.y + unit * position[2]
    this.map.snap(point)
    return point
  }
}

function isSavedSearch(data: unknown): data is { ends: [number, number, number, number]; iterations: number } {
  if (!isRecord(data)) return false
  const { ends, iterations } = data
  const hasEnds = Array.isArray(ends) && ends.length === 4 && ends.every(Number.isFinite)
  return hasEnds && Number.isInteger(iterations) && (iterations as number) >= 0
}
