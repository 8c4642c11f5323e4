import { isFinitePoint, Point } from '../spatial/point.js'
import { CostMeter } from './cost-meter.js'
import { type MapSet, type PathMap, type PathRequest, type Planner, readPlanned, WHOLE_PATH } from './path-map.js'

const RANDOM_TRIES = 48
export const NO_FLOOD = -1

/** Map queries that answer at once, and change no system's state. */
export class Pathfinder implements PathRequest {
  maps!: MapSet
  /** The last path asked about: its map, and its ends, snapped. */
  map!: PathMap
  readonly from: Point = new Point()
  readonly to: Point = new Point()
  readonly maxCorners: number = WHOLE_PATH
  readonly expectedCost: number = Infinity
  readonly isNewOrder = false
  /** `measure` leaves the cost here. As a result it would be boxed. */
  readonly meter: CostMeter = new CostMeter()
  /** Raised by each search, in units about as costly as a grid cell. */
  work = 0
  /** The radius for `pickPoint`. */
  radius: number = Number.NaN
  private planner: Planner | undefined
  private floods: Planner[] = []
  /** Whose corners the last path has, unless it is straight. */
  private used: Planner | undefined

  constructor(maps: MapSet) {
    this.setMaps(maps)
  }

  setMaps(maps: MapSet): void {
    this.maps = maps
    this.map = maps.base
    this.planner = this.used = undefined
    this.floods = []
  }

  /** A start in a wall is moved out of it. A goal may lie against a wall, but not in one. */
  pathExists(map: PathMap, from: Point, to: Point): boolean {
    this.map = map
    return (
      this.from.copy(from).isFinite() &&
      this.to.copy(to).isFinite() &&
      map.snap(this.from) &&
      map.snap(this.to) &&
      this.to.distanceTo(to) <= map.leeway &&
      map.connects(this.from, this.to)
    )
  }

  /** False where there is no path. Calls with the same `flood`, counted from 0, share their work while `from` stays. */
  measure(map: PathMap, from: Point, to: Point, flood: number): boolean {
    if (!this.search(map, from, to, flood)) return false
    const { meter, used } = this
    meter.cost = 0
    if (used) meter.addPlanned(map, this.from, used, used.cornerCount)
    else meter.add(map, this.from, this.to)
    return true
  }

  /** Makes the work of later calls independent of earlier ones. */
  resetFloods(): void {
    for (let i = 0; i < this.floods.length; i++) this.floods[i]?.reset?.()
  }

  findPath(map: PathMap, from: Point, to: Point): Point[] | undefined {
    if (!this.search(map, from, to, NO_FLOOD)) return undefined
    const { used } = this
    const path = [new Point().copy(this.from)]
    for (let i = 0; used && i < used.cornerCount - 1; i++) path.push(readPlanned(used, i, new Point()))
    path.push(new Point().copy(this.to))
    // A flat map knows no heights, so its path stays level.
    if (!map.floors) for (const point of path) point.height = from.height
    return path
  }

  /** Samples points within `this.radius` of `centre` until one can be reached from `from`, and leaves it in `to`. */
  pickPoint(map: PathMap, from: Point, centre: Point, random: () => number): boolean {
    const { from: start, to: end, radius } = this
    if (!start.copy(from).isFinite() || !centre.isFinite() || !map.snap(start)) return false
    for (let tries = 0; tries < RANDOM_TRIES; tries++) {
      // Late tries keep nearer the centre, in case the radius is far larger than the room.
      const reach = tries < RANDOM_TRIES / 2 ? radius : radius / (1 << ((tries - RANDOM_TRIES / 2) >> 1))
      const dx = 2 * random() - 1
      const dy = 2 * random() - 1
      if (dx * dx + dy * dy > 1) continue
      end.x = centre.x + dx * reach
      end.y = centre.y + dy * reach
      if (!isFinitePoint(end)) continue
      map.floors?.project(centre, end)
      if (!(map.snap(end) && end.distanceTo(centre) <= radius && map.connects(start, end))) continue
      if (!map.floors) end.height = centre.height
      return true
    }
    return false
  }

  private search(map: PathMap, from: Point, to: Point, flood: number): boolean {
    this.used = undefined
    this.work++
    if (!this.pathExists(map, from, to)) return false
    if (this.meter.isDirect(map, this.from, this.to)) return true
    const planner = this.plannerFor(flood)
    planner.start(this)
    while (!planner.isDone) this.work += planner.advance(WHOLE_PATH)
    this.used = planner
    return planner.cornerCount > 0
  }

  private plannerFor(flood: number): Planner {
    const { maps, floods } = this
    if (flood === NO_FLOOD || !maps.createFlood) {
      this.planner ??= maps.createPlanner()
      return this.planner
    }
    floods[flood] ??= maps.createFlood()
    return floods[flood]
  }
}
