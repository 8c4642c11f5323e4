import { isEntityId } from '../core/arrays.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import type { Vec2, Vec3 } from '../core/math.js'
import { checkedFunction, checkedNumber, checkSeconds, refuseSetting } from '../core/settings.js'
import type { Up, WorldPoint } from '../spatial/axes.js'
import { type IndexedSet, indexedSets } from '../spatial/entity-sets.js'
import { type LocationReader, locationOf } from '../spatial/locations.js'
import { isNumbers, type Plane, positionPlane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { checkFilter, type Shape, type ShapeFilter } from '../spatial/shapes.js'
import {
  defineSystem,
  type NodeContext,
  type Owner,
  type SystemContext,
  type SystemType,
  type Table,
  type TickCheck,
} from '../system/index.js'
import type {
  GroupOptions,
  LinkCrossing,
  MoveOptions,
  MoveStatus,
  Navigation,
  NavigationOptions,
  WalkerOptions,
} from './api.js'
import type { Bodies } from './bodies.js'
import { checkBoolean, checkedGroupOptions, checkMoveOptions, checkWalkerOptions } from './checks.js'
import { Crowd } from './crowd/crowd.js'
import { mapSetOf } from './custom-maps.js'
import { EmptyTargets } from './empty-targets.js'
import { Flocks } from './flocks.js'
import { GroupOrders } from './groups/group-orders.js'
import { CROSSING, type CrossingsHost, crossingsOn } from './links.js'
import { mapCopier } from './map-copier.js'
import { MoveRequests } from './move-requests.js'
import { type CustomNavMap, mapForRadius, type NavMap } from './nav-map.js'
import { Orders } from './orders.js'
import type { MapSet, PathMap } from './path-map.js'
import { Pathfinder } from './pathfinder.js'
import { Routing } from './routing.js'
import { pathShapes } from './shapes.js'
import { Turning } from './turning.js'
import { Flag, IDLE, PHASES, WALKER } from './walker.js'
import { Walking } from './walking.js'

const Walker = WALKER

const OPTIONS = [
  ...['map', 'position', 'up', 'velocity', 'facing', 'avoidance'],
  ...['speed', 'radius', 'turnRate', 'budget', 'sets', 'onLink'],
]
const MAX_BUDGET = 2 ** 29

/** Navigation for a 3D game, whose points have three axes. */
export function createNavigation(owner: Owner, options: NavigationOptions & { readonly up: Up }): Navigation<Vec3>
/** Walks entities on a map. Call it before attaching a tree that uses its nodes. A behavior system has one. */
export function createNavigation(owner: Owner, options: NavigationOptions): Navigation
export function createNavigation(owner: Owner, options: NavigationOptions): Navigation {
  return navigationSystem.create(owner, options)
}

export const navigationSystem: SystemType<NavigationSystem, NavigationOptions> = defineSystem('navigation', {
  creator: 'createNavigation',
  create: (context, options) => new NavigationSystem(context, options),
})

export function turningOf({ turning }: NavigationSystem): Turning {
  if (!turning) throw new PicketError('createNavigation needs the option "facing" for this node')
  return turning
}

export class NavigationSystem implements Navigation {
  map: NavMap
  readonly position: Plane
  readonly pathfinder: Pathfinder
  readonly walkers: Table
  readonly bodies: Bodies
  readonly turning: Turning | undefined
  readonly sets: ReadonlyMap<string, IndexedSet>
  readonly requests: MoveRequests
  readonly context: SystemContext
  readonly flocks: Flocks
  readonly orders: Orders
  readonly emptyTargets: EmptyTargets
  private readonly tickCheck: TickCheck
  private readonly crowd: Crowd
  private readonly groups: GroupOrders
  private readonly routing: Routing
  /** Only in 3D. */
  private readonly links: CrossingsHost | undefined
  private readonly clock = { dt: Number.NaN }
  private readonly budget: number | undefined
  private readonly from = new Point()
  private readonly to = new Point()

  constructor(context: SystemContext, options: NavigationOptions) {
    checkOptions('createNavigation', options, OPTIONS)
    const { turnRate = 10, budget, avoidance = true } = options
    const position = positionPlane(options)
    const maps = mapSetOf(options.map, position)
    const facing = position.beside('facing', options.facing)
    const velocity = position.beside('velocity', options.velocity)
    if (velocity?.x === position.x) throw new PicketError('velocity must be other columns than position')
    checkBoolean('avoidance', avoidance)
    const onLink = checkedFunction('onLink', options.onLink)
    if (onLink && !position.up) throw new PicketError('onLink needs the option "up", since only a 3D navmesh has links')
    for (const [option, plane] of Object.entries({ position, facing, velocity })) {
      if (plane) context.writes(option, () => [plane.x, plane.y, ...(plane.heights ? [plane.heights] : [])])
    }
    this.context = context
    this.map = options.map
    this.position = position
    this.sets = indexedSets(context, position, options.sets)
    checkedNumber('turnRate', turnRate, { above: 0, unlimited: true })
    if (budget !== undefined) checkedNumber('budget', budget, { integer: true, min: 1, unlimited: true })
    this.budget = budget && Math.min(budget, MAX_BUDGET)
    this.pathfinder = new Pathfinder(maps)
    this.orders = new Orders(context, maps, position, options)
    this.walkers = this.orders.walkers
    this.bodies = this.orders.bodies
    this.routing = new Routing(context, this.orders)
    const walking = new Walking(this.orders)
    this.turning = facing && new Turning(this.orders, facing, turnRate)
    this.crowd = new Crowd(context, this.orders, walking, { avoidance, velocity, turning: this.turning })
    this.requests = new MoveRequests(context, this.orders, walking, [position, facing, velocity])
    this.groups = new GroupOrders(this.orders, this.requests, this.pathfinder)
    this.flocks = new Flocks(context, position)
    this.emptyTargets = new EmptyTargets(context, this.requests)
    this.tickCheck = context.checkTicks('walkers do not move or turn', () => this.orders.hasWork())
    if (position.up) {
      const { walkers, orders } = this
      const land = (row: number, isStuck: boolean): void => orders.land(row, isStuck)
      this.links = {
        table: context.table('crossings', CROSSING),
        walkers,
        agents: context.agents,
        position,
        velocity,
        onLink,
        land,
      }
      orders.footing.crossings = crossingsOn(maps, this.links)
      context.setting('up', position.up)
    }
    const { bodies } = this
    context.part('map', {
      save: () => bodies.maps.save(),
      load: (data) => bodies.maps.load(data),
      checkpointColumns: [],
    })
    context.copier(
      mapCopier({
        maps: () => bodies.maps,
        given: () => this.map,
        goBackTo: (earlier, map) => {
          this.routing.useMaps(earlier)
          this.useMaps(earlier, map)
        },
      }),
    )
    context.on({
      beforeSnapshot: () => this.routing.beforeSnapshot(),
      afterRestore: () => {
        this.routing.afterRestore()
        this.crowd.neighbours.index.rebuild()
      },
      onRestart: (entity) => this.restart(entity),
    })
  }

  /** A node's `LOCATION` parameter. */
  locationOf<P>(node: NodeContext<P>, name: keyof P & string): LocationReader {
    return locationOf(node, name, this.position, this.context.entities)
  }

  tick(dt: number): void {
    this.context.assertUsable()
    checkSeconds('dt', dt)
    this.tickCheck.note(dt)
    this.clock.dt = dt
    if (this.bodies.key) this.followRadiusKey()
    this.routing.tick(this.budget ?? 2000 + 2 * this.walkers.count, this.clock)
    this.crowd.tick(this.clock)
    if (this.requests.noSpeed.count > 0 && !this.context.isReplaying()) this.requests.noSpeed.tick(dt)
    this.orders.footing.crossings?.announce()
  }

  setAvoidance(isOn: boolean): void {
    if (typeof isOn !== 'boolean') refuseSetting('avoidance', 'true or false', isOn)
    this.crowd.setAvoidance(isOn)
  }

  setMap(map: NavMap | CustomNavMap): void {
    this.context.assertUsable()
    const maps = mapSetOf(map, this.position)
    this.routing.setMaps(maps)
    this.endCrossings()
    this.useMaps(maps, map)
  }

  reserve(count: number): void {
    this.context.assertUsable()
    this.orders.reserve(count)
  }

  add(entity: number, options?: WalkerOptions): void {
    const { bodies, orders } = this
    if (options !== undefined) checkWalkerOptions(options, bodies.maps.maxRadius)
    const row = this.requests.rowFor(entity)
    if (options?.radius !== undefined) bodies.radius = options.radius
    const isOnNewMap = options?.radius === undefined ? bodies.followKey(row) : bodies.setRadius(row, Flag.OwnRadius)
    if (isOnNewMap) orders.startOver(row)
    if (options === undefined) return
    const { data } = this.walkers
    const at = row * Walker.width
    orders.straightLine.interrupt(row)
    if (options.pushable === false) data[at + Walker.flags]! |= Flag.Immovable
    if (options.pushable === true) data[at + Walker.flags]! &= ~Flag.Immovable
    if (options.speed === undefined) return
    data[at + Walker.flags]! |= Flag.OwnSpeed
    data[at + Walker.ownSpeed] = options.speed
    if ((data[at + Walker.flags]! & Flag.OrderSpeed) === 0) data[at + Walker.speed] = options.speed
  }

  remove(entity: number): void {
    this.stop(entity)
    this.orders.remove(entity)
  }

  moveTo(entity: number, target: WorldPoint | number, options?: MoveOptions): void {
    const { requests } = this
    if (options !== undefined) checkMoveOptions(options)
    requests.acceptance = options?.acceptance ?? Number.NaN
    requests.speed = options?.speed ?? Number.NaN
    requests.lead = options?.lead ?? 0
    requests.flags = (options?.partial ? Flag.AllowsPartial : 0) | (options?.settle ? Flag.Settles : 0)
    if (typeof target === 'number') {
      if (!isEntityId(target)) throw new PicketError(`a target is a point or an entity id, got ${describe(target)}`)
      this.position.read(target, requests.goal)
    } else {
      this.position.take('a target', target, requests.goal)
    }
    requests.target = typeof target === 'number' ? target : -1
    requests.give(entity)
  }

  moveGroup(entities: ArrayLike<number>, point: WorldPoint, options: GroupOptions = {}): Vec2[] {
    if (!isNumbers(entities)) refuseSetting('a group', 'a list of entities', entities)
    const goal = this.position.take("a group's goal", point, new Point())
    const checked = checkedGroupOptions(options, this.position)
    for (let i = 0; i < entities.length; i++) this.requests.checkCanWalk(entities[i]!)
    const rows = Array.from(entities, (entity) => this.requests.rowFor(entity))
    const goals = this.groups.move(new Set(rows), goal, checked)
    return rows.map((row) => this.position.toWorld(goals.get(row)!))
  }

  stop(entity: number): void {
    const row = this.walkers.rowOf(entity)
    if (row >= 0) this.orders.finish(row, IDLE)
  }

  statusOf(entity: number): MoveStatus {
    const row = this.walkers.rowOf(entity)
    return PHASES[row < 0 ? IDLE : this.walkers.data[row * Walker.width + Walker.phase]!]!
  }

  linkOf(entity: number): LinkCrossing | undefined {
    return this.orders.footing.crossings?.describe(entity)
  }

  finishLink(entity: number): void {
    this.orders.footing.crossings?.handBack(entity)
  }

  pathExists(from: WorldPoint, to: WorldPoint, options?: { readonly radius?: number }): boolean {
    return this.pathfinder.pathExists(this.takePath('pathExists', from, to, options), this.from, this.to)
  }

  findPath(from: WorldPoint, to: WorldPoint, options?: { readonly radius?: number }): Vec2[] | undefined {
    const path = this.pathfinder.findPath(this.takePath('findPath', from, to, options), this.from, this.to)
    return path?.map((point) => this.position.toWorld(point))
  }

  shapes(filter: ShapeFilter = {}): Shape[] {
    checkFilter(filter)
    const { within } = filter
    const paths = pathShapes(this.walkers, this.position, this.bodies.hasFloors, filter)
    return [...this.bodies.maps.base.shapes(within), ...(this.routing.search.planner.shapes?.(within) ?? []), ...paths]
  }

  dispose(): void {
    this.endCrossings()
  }

  private useMaps(maps: MapSet, map: NavMap): void {
    this.orders.footing.crossings = crossingsOn(maps, this.links)
    this.pathfinder.setMaps(maps)
    this.map = map
  }

  /** Nobody may be left in the air. */
  private endCrossings(): void {
    const table = this.links?.table
    while (table && table.count > 0) this.orders.footing.crossings!.cutShort(table.entities[0]!)
  }

  /** Checks the arguments of a question about a path, copies its ends, and returns its map. */
  private takePath(call: string, from: WorldPoint, to: WorldPoint, options?: { readonly radius?: number }): PathMap {
    this.position.take('from', from, this.from)
    this.position.take('to', to, this.to)
    if (options !== undefined) checkOptions(call, options, ['radius'])
    return mapForRadius(this.bodies.maps, options?.radius)
  }

  private followRadiusKey(): void {
    for (let row = 0; row < this.walkers.count; row++) if (this.bodies.followKey(row)) this.orders.startOver(row)
  }

  private restart(entity: number): void {
    this.turning?.stopLooking(entity)
    this.flocks.leave(entity)
    this.stop(entity)
  }
}
