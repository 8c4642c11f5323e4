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
import type { PathMap, Planner } from '../path-map.js'
import { isFloor, type PlacedMesh, type Polygon } from './polygons.js'

type Vec3 = [number, number, number]

interface PolygonMap extends PathMap {
  readonly placed: PlacedMesh
  polygonAt(point: Point): Polygon | undefined
}

/** Visiting a polygon, or pulling the string through one, costs about as much as this many grid cells. */
const POLYGON_WORK = 16

const FLOOR_ONLY: QueryFilter = {
  getCost: DEFAULT_QUERY_FILTER.getCost,
  passFilter: (ref, mesh) => isFloor(getNodeByRef(mesh, ref)),
}

/** Wraps navcat's sliced search. The mesh never changes, so a snapshot needs only the ends and the iterations. */
export class MeshPlanner implements Planner {
  isDone = true
  corners: number[] = []
  private readonly map: PolygonMap
  private readonly query = createSlicedNodePathQuery()
  private readonly from = new Point()
  private readonly to = new Point()
  /** -1 before the first search. */
  private iterations = -1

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
    this.iterations = 0
    this.isDone = false
    this.corners = []
    query.status = Search.FAILURE
    if (!first || !last || first.island !== last.island) return
    const [start, end] = [this.toMesh(from, first), this.toMesh(to, last)]
    initSlicedFindNodePath(map.placed.mesh, query, first.node.ref, last.node.ref, start, end, FLOOR_ONLY)
  }

  advance(budget: number): number {
    return this.isDone ? 1 : POLYGON_WORK * this.iterate(Math.max(1, Math.floor(budget / POLYGON_WORK)))
  }

  save(): Json {
    const { from, to, iterations } = this
    return iterations < 0 ? null : { ends: [from.x, from.y, to.x, to.y], iterations }
  }

  load(data: Json): () => void {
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
    const { mesh } = this.map.placed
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
    const string = findStraightPath(this.map.placed.mesh, startPosition, endPosition, path).path
    return string.slice(1, -1).map(({ position }) => this.toWorld(position))
  }

  /** The fallback for when the pulled string clips a wall, as it can where navcat rounds portals between tiles. */
  private edgeMiddles(path: NodeRef[]): Point[] {
    const middle: Vec3 = [0, 0, 0]
    return path.slice(1).map((ref, i) => {
      getEdgeMidPoint(this.map.placed.mesh, path[i]!, ref, middle)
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
    const { origin, unit } = this.map.placed
    return [(x - origin.x) / unit, height, (y - origin.y) / unit]
  }

  private toWorld(position: Vec3): Point {
    const { origin, unit } = this.map.placed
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
