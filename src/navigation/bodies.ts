import { describe, PicketError } from '../core/errors.js'
import { isKeyRef } from '../core/params.js'
import { checkedNumber } from '../core/settings.js'
import { type SystemAgents, type SystemContext, type SystemKey, type Table, warnOnce } from '../system/index.js'
import type { NavigationOptions } from './api.js'
import type { MapSet, PathMap } from './path-map.js'
import type { StraightLineMover } from './straight-line.js'
import { Flag, MOVING, WALKER } from './walker.js'

const Walker = WALKER

const HAS_RADIUS = Flag.OwnRadius | Flag.KeyRadius

/** Each walker's speed and radius, and the map that goes with it. */
export class Bodies {
  /** Set by `mapOf`, `mapOfEntity` and `readEntity`. As a result it would be boxed. */
  radius: number = Number.NaN
  /** Set by `readSpeed` and `readOwnSpeed`. */
  speed: number = Number.NaN
  maps!: MapSet
  /** Whether the maps are a 3D navmesh. */
  hasFloors = false
  readonly key: SystemKey | undefined
  private readonly walkers: Table
  private readonly agents: SystemAgents
  private readonly givenRadius: number | undefined
  private readonly defaultSpeed: number
  private defaultRadius = Number.NaN
  private readonly straightLine: StraightLineMover
  /** `hasOwnRadius` is 1 once any walker has had a radius above 0 of its own. */
  private readonly state: { hasOwnRadius: number }

  constructor(
    context: SystemContext,
    walkers: Table,
    straightLine: StraightLineMover,
    maps: MapSet,
    { radius, speed }: NavigationOptions,
  ) {
    this.state = context.numbers('bodies', { hasOwnRadius: { max: 1 } })
    this.straightLine = straightLine
    if (isKeyRef(speed)) {
      throw new PicketError(
        `speed must be a number here. A key goes on the node that walks, as in moveTo({ target, speed: fromKey(${describe(speed.key)}) })`,
      )
    }
    this.defaultSpeed = checkedNumber('speed', speed, { min: 0 })
    this.walkers = walkers
    this.agents = context.agents
    this.key = isKeyRef(radius) ? context.key(radius.key) : undefined
    if (this.key && this.key.kind !== 'number') {
      throw new PicketError(
        `radius: key ${describe(this.key.name)} must hold a number, but is of the kind ${this.key.kind}`,
      )
    }
    if (!this.key && radius !== undefined) this.givenRadius = checkedNumber('radius', radius as number, { min: 0 })
    this.setMaps(maps)
  }

  /** False only if every walker's radius is 0. */
  get mayHaveRadius(): boolean {
    return this.defaultRadius > 0 || this.state.hasOwnRadius !== 0
  }

  /** Throws, and changes nothing, if a walker is too large for them. */
  setMaps(maps: MapSet): void {
    maps.base.prepare()
    for (let row = 0; row < this.walkers.count; row++) if (this.readRow(row)) maps.forRadius(this).prepare()
    this.maps = maps
    this.hasFloors = maps.base.floors !== undefined
    this.defaultRadius = this.givenRadius ?? maps.base.clearance
  }

  mapOf(row: number): PathMap {
    return this.readRow(row) ? this.maps.forRadius(this) : this.maps.base
  }

  /** Also for an entity that is no walker yet. */
  mapOfEntity(entity: number): PathMap {
    return this.readEntity(entity) ? this.maps.forRadius(this) : this.maps.base
  }

  /** Sets `radius`, and returns whether that is the entity's own. */
  readEntity(entity: number): boolean {
    const row = this.walkers.rowOf(entity)
    if (row >= 0 && (this.walkers.data[row * Walker.width + Walker.flags]! & Flag.OwnRadius) !== 0)
      return this.readRow(row)
    return this.readKey(entity) || this.readRow(row)
  }

  /** Gives a walker the radius in `this.radius`. True if that puts it on another map. */
  setRadius(row: number, source: number): boolean {
    const { data } = this.walkers
    const at = row * Walker.width
    const { radius } = this
    const map = this.maps.forRadius(this)
    const { clearance } = map
    map.prepare()
    const before = this.mapOf(row).clearance
    data[at + Walker.flags] = (data[at + Walker.flags]! & ~HAS_RADIUS) | source
    data[at + Walker.radius] = radius
    if (radius > 0) this.state.hasOwnRadius = 1
    this.straightLine.interrupt(row)
    // Its node's default acceptance is the radius, and must not wait for something else to wake it.
    this.agents.wake(this.walkers.entities[row]!)
    return clearance !== before
  }

  /** Brings a walker's radius up to date with its key. True if that puts it on another map. */
  followKey(row: number): boolean {
    const { data, entities } = this.walkers
    const flags = data[row * Walker.width + Walker.flags]!
    if ((flags & Flag.OwnRadius) !== 0 || !this.readKey(entities[row]!)) return false
    const isSame = (flags & Flag.KeyRadius) !== 0 && data[row * Walker.width + Walker.radius] === this.radius
    return !isSame && this.setRadius(row, Flag.KeyRadius)
  }

  /** Sets `radius`, and returns whether that is the walker's own. */
  readRow(row: number): boolean {
    const { data } = this.walkers
    const isOwn = row >= 0 && (data[row * Walker.width + Walker.flags]! & HAS_RADIUS) !== 0
    this.radius = isOwn ? data[row * Walker.width + Walker.radius]! : this.defaultRadius
    return isOwn
  }

  /** Sets `speed` to the one that the walker has for orders that give none. */
  readOwnSpeed(row: number): void {
    const { data } = this.walkers
    const isOwn = row >= 0 && (data[row * Walker.width + Walker.flags]! & Flag.OwnSpeed) !== 0
    this.speed = isOwn ? data[row * Walker.width + Walker.ownSpeed]! : this.defaultSpeed
  }

  /** Sets `speed` to that of the walker's order, if it is on one. */
  readSpeed(row: number): void {
    const { data } = this.walkers
    if (data[row * Walker.width + Walker.phase] === MOVING) this.speed = data[row * Walker.width + Walker.speed]!
    else this.readOwnSpeed(row)
  }

  /** A bad value is passed over, since throwing from `tick` would stop every other walker too. */
  private readKey(entity: number): boolean {
    const { key } = this
    if (!key || !this.agents.has(entity)) return false
    this.radius = key.columns[0]!.array[key.isShared ? 0 : entity]!
    if (this.radius >= 0 && this.radius <= this.maps.maxRadius) return true
    const range = `from 0 to ${this.maps.maxRadius}`
    warnOnce(`key ${describe(key.name)} holds a radius that is not ${range}, so its walker keeps the one that it had`)
    return false
  }
}
