import type { Json } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'
import type { Vec2 } from '../core/math.js'
import { checkedFunction, checkedNumber } from '../core/settings.js'
import type { Axes } from '../spatial/axes.js'
import { isFinitePoint, isPoint, Point } from '../spatial/point.js'
import type { Bounds, Shape } from '../spatial/shapes.js'
import { isLevel, WallCells } from '../spatial/walls.js'
import { warnOnce } from '../system/index.js'
import { type CustomNavMap, GuardedMap, type NavMap } from './nav-map.js'
import {
  flatLeeway,
  isOffMap,
  type MapChanges,
  type MapSet,
  type NearestLimits,
  type PathMap,
  type PathRequest,
  type Planner,
} from './path-map.js'

const REQUIRED = ['snap', 'isClear', 'slide', 'findPath'] as const
const OPTIONAL = ['connects', 'nearest', 'shapes'] as const
/** What a call of the game's `findPath` or `nearest` counts for, in units of the budget. */
const CALL_COST = 100

/** Any map that a game may hand to a system. */
export function mapSetOf(map: NavMap | CustomNavMap, axes: Axes): MapSet {
  if (map instanceof GuardedMap) return map.mapsFor(axes)
  const custom = map as CustomNavMap
  const missing = REQUIRED.filter((name) => typeof custom?.[name] !== 'function')
  if (missing.length > 0) {
    const own = `be an object of your own with ${REQUIRED.join(', ')}`
    const fault = missing.length < REQUIRED.length ? `it lacks ${missing.join(', ')}` : `got ${describeNonMap(map)}`
    throw new PicketError(
      `map must come from createNavGrid, createNavMesh, buildNavMesh or wrapNavMesh, or ${own}; ${fault}`,
    )
  }
  for (const name of OPTIONAL) checkedFunction(`map.${name}`, custom[name])
  return new CustomMaps(custom, checkedNumber('map.clearance', custom.clearance, { min: 0 }))
}

function describeNonMap(given: unknown): string {
  if (given instanceof WallCells) return 'walls, so pass createNavGrid(walls)'
  return isLevel(given) ? 'a level, so pass createNavGrid(level.walls)' : describe(given)
}

class CustomMaps implements MapSet {
  readonly base: CustomPathMap
  readonly maxRadius: number = Number.MAX_VALUE
  private readonly map: CustomNavMap
  /** Serves each larger radius in turn, since there may be as many as there are walkers. */
  private readonly larger: CustomPathMap
  private readonly probe = new Point()

  constructor(map: CustomNavMap, clearance: number) {
    this.map = map
    this.base = new CustomPathMap(map, clearance)
    this.larger = new CustomPathMap(map, clearance)
  }

  forRadius(body: { readonly radius: number }): PathMap {
    if (body.radius <= this.base.clearance) return this.base
    this.larger.clearance = body.radius
    this.larger.leeway = flatLeeway(body.radius)
    return this.larger
  }

  canSee(_: Point, goal: Point): boolean {
    return isOffMap(this.base, goal, this.probe)
  }

  watch(): (changes?: MapChanges) => void {
    let seen = this.map.version
    return (changes) => {
      if (Object.is(seen, this.map.version)) return
      seen = this.map.version
      if (!changes) return
      changes.left = changes.top = -Infinity
      changes.right = changes.bottom = Infinity
      changes.isEased = 1
    }
  }

  createPlanner(): Planner {
    return new CustomPlanner()
  }

  save(): Json {
    return null
  }

  load(data: Json): () => void {
    if (data !== null) throw new PicketError("it was not made on a map of the game's own")
    return () => {}
  }
}

class CustomPathMap implements PathMap {
  clearance: number
  leeway: number
  readonly costs = undefined
  private readonly map: CustomNavMap

  constructor(map: CustomNavMap, clearance: number) {
    this.map = map
    this.clearance = clearance
    this.leeway = flatLeeway(this.clearance)
  }

  prepare(): void {}

  snap(point: Point): boolean {
    return checkedAnswer('snap', this.map.snap(point, this.clearance)) && isFinitePoint(point)
  }

  connects(from: Point, to: Point): boolean {
    const { map, clearance } = this
    if (map.connects) return checkedAnswer('connects', map.connects(from, to, clearance))
    return this.pointsBetween(from, to) !== undefined
  }

  /** The game's path, checked. Many pathfinders give an empty list for none, so that counts only if the line is clear. */
  pointsBetween(from: Point, to: Point): readonly Readonly<Vec2>[] | undefined {
    const points = this.map.findPath(from, to, this.clearance)
    if (points === undefined || points === null) return undefined
    const bad = Array.isArray(points) ? points.findIndex((point) => !(isPoint(point) && isFinitePoint(point))) : 0
    if (bad >= 0) {
      const got = Array.isArray(points) ? `a list whose item ${bad} is no finite point` : describe(points)
      throw new PicketError(`map.findPath must give a list of points { x, y }, or undefined; got ${got}`)
    }
    if (!this.isClear(to, to)) throw new PicketError('map.isClear must be true from the end of a path to itself')
    return points.length > 0 || this.isClear(from, to) ? points : undefined
  }

  isClear(from: Point, to: Point): boolean {
    return checkedAnswer('isClear', this.map.isClear(from, to, this.clearance))
  }

  slide(from: Point, to: Point): boolean {
    return checkedAnswer('slide', this.map.slide(from, to, this.clearance))
  }

  nearest(from: Point, goal: Point, into: Point, { maxDistance, accepts }: NearestLimits): number {
    const { map } = this
    if (!map.nearest && maxDistance === Infinity) warnOnce('"partial" needs a map with the method "nearest"')
    const place = map.nearest ? map.nearest(from, goal, this.clearance) : goal
    const isFound = isPoint(place) && isFinitePoint(into.adopt(place)) && this.snap(into) && this.connects(from, into)
    if (!(isFound && into.distanceTo(goal) <= maxDistance && accepts?.(into) !== false)) into.x = into.y = Number.NaN
    return CALL_COST
  }

  shapes(within?: Bounds): Shape[] {
    return this.map.shapes?.(within) ?? []
  }
}

class CustomPlanner implements Planner {
  isDone = true
  corners: number[] = []
  readonly costBeyond = 0
  private request!: PathRequest

  get cornerCount(): number {
    return this.corners.length / 2
  }

  start(request: PathRequest): void {
    this.request = request
    this.isDone = false
  }

  advance(): number {
    const { from, to, map } = this.request
    this.isDone = true
    this.corners = []
    const points = (map as CustomPathMap).pointsBetween(from, to)
    if (!points) return CALL_COST
    let last: Readonly<Vec2> = from
    for (const point of [...points, to]) {
      if (point.x !== last.x || point.y !== last.y) this.corners.push(point.x, point.y)
      last = point
    }
    if (this.corners.length === 0) this.corners.push(to.x, to.y)
    return CALL_COST
  }
}

/** A method that forgets to return would otherwise fail every order, with no sign of why. */
function checkedAnswer(method: string, answer: boolean): boolean {
  if (typeof answer === 'boolean') return answer
  throw new PicketError(`map.${method} must give true or false, got ${describe(answer)}`)
}
