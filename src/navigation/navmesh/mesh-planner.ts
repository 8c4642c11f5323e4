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
import { Point } from '../../spatial/point.js'
import type { PathRequest, Planner } from '../path-map.js'
import type { MeshMap } from './mesh-map.js'
import { isFloor, type Polygon } from './polygons.js'

type Vec3 = [number, number, number]

/** Visiting a polygon, or pulling the string through one, costs about as much as this many grid cells. */
const POLYGON_WORK = 16

const FLOOR_ONLY: QueryFilter = {
  getCost: DEFAULT_QUERY_FILTER.getCost,
  passFilter: (ref, mesh) => isFloor(getNodeByRef(mesh, ref)),
}

/** Wraps navcat's sliced search. Start it again if the mesh changes. */
export class MeshPlanner implements Planner {
  isDone = true
  corners: number[] = []
  readonly costBeyond = 0
  private map!: MeshMap
  private readonly query = createSlicedNodePathQuery()
  private readonly from = new Point()
  private readonly to = new Point()

  get cornerCount(): number {
    return this.corners.length / 2
  }

  start(request: PathRequest): void {
    const { from, to } = request
    this.map = request.map as MeshMap
    const { map, query } = this
    const first = map.polygonAt(this.from.copy(from))
    const last = map.polygonAt(this.to.copy(to))
    this.isDone = false
    this.corners = []
    query.status = Search.FAILURE
    if (!first || !last || !map.connects(from, to)) return
    const [start, end] = [this.toMesh(from, first), this.toMesh(to, last)]
    initSlicedFindNodePath(map.source.placed.mesh, query, first.node.ref, last.node.ref, start, end, FLOOR_ONLY)
  }

  advance(budget: number): number {
    if (this.isDone) return 1
    return POLYGON_WORK * this.iterate(Math.max(1, Math.floor(budget / POLYGON_WORK)))
  }

  /** Returns how many polygons it handled. */
  private iterate(maxIterations: number): number {
    const { query } = this
    const { mesh } = this.map.source.placed
    const iterations = Math.max(1, updateSlicedFindNodePath(mesh, query, maxIterations))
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
    const string = findStraightPath(this.map.source.placed.mesh, startPosition, endPosition, path).path
    return string.slice(1, -1).map(({ position }) => this.toWorld(position))
  }

  /** The fallback for when the pulled string clips a wall, as it can where navcat rounds portals between tiles. */
  private edgeMiddles(path: NodeRef[]): Point[] {
    const middle: Vec3 = [0, 0, 0]
    return path.slice(1).map((ref, i) => {
      getEdgeMidPoint(this.map.source.placed.mesh, path[i]!, ref, middle)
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
    const { origin, unit } = this.map.source.placed
    return [(x - origin.x) / unit, height, (y - origin.y) / unit]
  }

  private toWorld(position: Vec3): Point {
    const { origin, unit } = this.map.source.placed
    const point = new Point()
    point.x = origin.x + unit * position[0]
    point.y = origin.y + unit * position[2]
    this.map.snap(point)
    return point
  }
}
