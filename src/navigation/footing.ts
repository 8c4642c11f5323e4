import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { type Table, warnOnce } from '../system/index.js'
import type { Bodies } from './bodies.js'
import type { Crossings } from './links.js'
import { NO_WALKER, type PathMap, snapBody } from './path-map.js'
import { Flag, WALKER } from './walker.js'

const Walker = WALKER

/** A walker that is this share of its height off where its last step left it may be on another floor. */
const NEW_FLOOR = 0.6
/** A body that stays above the mesh for so many seconds is not falling, but stands on something that the mesh lacks. */
const MAX_FALL = 3

/** Where walkers stand, and the steps that keep them on their floor. */
export class Footing {
  /** Only while the map has off-mesh links. */
  crossings: Crossings | undefined = undefined
  /** Set by `slide` on a 3D navmesh. */
  hasChangedFloor = false
  private readonly walkers: Table
  private readonly bodies: Bodies
  private readonly position: Plane
  private readonly hasPhysics: boolean
  private readonly probe = new Point()

  constructor(walkers: Table, bodies: Bodies, position: Plane, hasPhysics: boolean) {
    this.hasPhysics = hasPhysics
    this.walkers = walkers
    this.bodies = bodies
    this.position = position
  }

  isCrossing(entity: number): boolean {
    const row = this.crossings ? this.walkers.rowOf(entity) : -1
    return row >= 0 && (this.walkers.data[row * Walker.width + Walker.flags]! & Flag.Crossing) !== 0
  }

  /** An entity's position or, if it is on a link, where it will come down. False if it has none. */
  read(entity: number, into: Point): boolean {
    if (!this.isCrossing(entity)) return this.position.read(entity, into)
    this.crossings!.readLanding(entity, into)
    return true
  }

  /** `read`, and for a body that is falling, the floor below. */
  readOnFloor(entity: number, map: PathMap, into: Point): boolean {
    const isPlaced = this.read(entity, into)
    if (isPlaced && this.hasPhysics && map.floors) snapBody(map, into)
    return isPlaced
  }

  /** `read`, and then on to the map. Only a physical body can fall, so any other walker has to be near its floor. */
  locate(entity: number, map: PathMap, into: Point): boolean {
    if (!this.read(entity, into)) return false
    if (this.hasPhysics ? snapBody(map, into) : map.snap(into)) return true
    if (map.floors) {
      warnOnce(
        'a walker is off the navmesh, so its orders fail. Check its position and its size; if it stands on a small island, list a point of that in the "seeds" of buildNavMesh',
      )
    }
    return false
  }

  /** Has the map's queries start from the walker's own polygon, until `unfocus`. */
  focus(row: number, { floors }: PathMap): void {
    if (floors) floors.polygon = this.walkers.data[row * Walker.width + Walker.polygon]! | 0
  }

  /** Otherwise an answer on a polygon's edge would depend on who had asked before. */
  unfocus({ floors }: PathMap): void {
    if (floors) floors.polygon = NO_WALKER
  }

  /** For a physical body on a 3D navmesh, in each step of its order. True once it has been off the mesh for too long. */
  isStranded(row: number, { dt }: { readonly dt: number }): boolean {
    const { data, entities } = this.walkers
    const at = row * Walker.width
    const map = this.bodies.mapOf(row)
    this.focus(row, map)
    const isOnMesh = this.position.read(entities[row]!, this.probe) && map.snap(this.probe)
    this.unfocus(map)
    data[at + Walker.falling] = isOnMesh ? 0 : data[at + Walker.falling]! + dt
    return data[at + Walker.falling]! > MAX_FALL
  }

  /** A walker's `slide`. It is also true for one that has fallen or been put on another floor, whose path needs a check. */
  slide(row: number, map: PathMap, from: Point, to: Point): boolean {
    const { floors } = map
    if (!floors) return map.slide(from, to)
    const { data } = this.walkers
    const at = row * Walker.width
    this.focus(row, map)
    const metWall = map.slide(from, to)
    this.hasChangedFloor = Math.abs(from.height - data[at + Walker.lastHeight]!) > NEW_FLOOR * floors.headroom
    data[at + Walker.polygon] = floors.polygon
    data[at + Walker.lastHeight] = to.height
    this.unfocus(map)
    return metWall || this.hasChangedFloor
  }

  /** Writes a walker's position. A flat map leaves its height to the game. */
  write(entity: number, point: Point): void {
    if (this.bodies.hasFloors) this.position.writeWithHeight(entity, point)
    else this.position.write(entity, point)
  }
}
