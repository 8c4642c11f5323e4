import { isEntityId } from '../core/arrays.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import type { Vec2 } from '../core/math.js'
import { checkedNumber, checkSeconds } from '../core/settings.js'
import { type IndexedSet, indexedSets } from '../spatial/entity-sets.js'
import { type LocationReader, locationOf } from '../spatial/locations.js'
import { Plane } from '../spatial/plane.js'
import { checkPoint, Point } from '../spatial/point.js'
import { checkFilter, type Shape, type ShapeFilter } from '../spatial/shapes.js'
import {
  defineSystem,
  type NodeContext,
  type Owner,
  type SystemContext,
  type SystemType,
  type Table,
} from '../system/index.js'
import type { MoveOptions, MoveStatus, Navigation, NavigationOptions } from './api.js'
import { MoveRequests } from './move-requests.js'
import { type NavMap, pathMapOf } from './nav-map.js'
import { Pathfinder } from './pathfinder.js'
import { Routing } from './routing.js'
import { Separation } from './separation.js'
import { pathShapes } from './shapes.js'
import { Turning } from './turning.js'
import { IDLE, MOVING, PHASES, Walker } from './walker.js'
import { Walking } from './walking.js'

const OPTIONS = ['map', 'position', 'facing', 'speed', 'radius', 'turnRate', 'budget', 'sets']
const MAX_BUDGET = 2 ** 29

/** Walks entities on a map. Call it before attaching a tree that uses its nodes. A behavior system has one. */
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

export class NavigationSystem implements Omit<Navigation, 'dispose'> {
  readonly map: NavMap
  readonly position: Plane
  readonly pathfinder: Pathfinder
  readonly walkers: Table
  readonly turning: Turning | undefined
  readonly sets: ReadonlyMap<string, IndexedSet>
  readonly requests: MoveRequests
  readonly speed: number
  readonly radius: number
  readonly context: SystemContext
  private readonly routing: Routing
  private readonly walking: Walking
  private readonly separation: Separation
  private readonly budget: number | undefined
  private readonly from = new Point()
  private readonly to = new Point()

  constructor(context: SystemContext, options: NavigationOptions) {
    checkOptions('createNavigation', options, OPTIONS)
    const map = pathMapOf(options.map)
    const { radius = map.clearance, turnRate = 10, budget } = options
    const facing = options.facing === undefined ? undefined : new Plane('facing', options.facing)
    this.context = context
    this.map = options.map
    this.position = new Plane('position', options.position)
    this.speed = checkedNumber('speed', options.speed, { min: 0 })
    this.radius = checkedNumber('radius', radius, { min: 0 })
    this.sets = indexedSets(context, this.position, options.sets)
    checkedNumber('turnRate', turnRate, { above: 0, unlimited: true })
    if (budget !== undefined) checkedNumber('budget', budget, { integer: true, min: 1, unlimited: true })
    this.budget = budget && Math.min(budget, MAX_BUDGET)
    this.pathfinder = new Pathfinder(map)
    this.routing = new Routing(context, map, this.position)
    this.walkers = this.routing.walkers
    this.walking = new Walking(this.routing, map, this.position, context.entities, radius)
    this.separation = new Separation(this.walkers, map, this.position, radius, context.agents)
    this.turning = facing && new Turning(this.routing, facing, turnRate)
    this.requests = new MoveRequests(context, this.routing, this.walking, this.position, facing)
    context.on({ onRestart: (entity) => this.restart(entity) })
  }

  /** A node's `LOCATION` parameter. */
  locationOf<P>(node: NodeContext<P>, name: keyof P & string): LocationReader {
    return locationOf(node, name, this.position, this.context.entities)
  }

  tick(dt: number): void {
    this.context.assertUsable()
    checkSeconds('dt', dt)
    this.separation.dt = dt
    this.turning?.prepare(dt)
    this.routing.search(this.budget ?? 2000 + 2 * this.walkers.count)
    this.separation.run()
    this.routing.straightLine.move(this.separation, this.context.agents)
    this.walk()
  }

  add(entity: number): void {
    this.requests.rowFor(entity)
  }

  remove(entity: number): void {
    this.stop(entity)
    this.walkers.remove(entity)
    this.routing.straightLine.table.remove(entity)
  }

  moveTo(entity: number, target: Readonly<Vec2> | number, options?: MoveOptions): void {
    const { requests } = this
    if (options !== undefined) checkMoveOptions(options)
    requests.acceptance = options?.acceptance ?? this.radius
    requests.speed = options?.speed ?? this.speed
    if (typeof target === 'number') {
      if (!isEntityId(target)) throw new PicketError(`a target is a point or an entity id, got ${describe(target)}`)
      this.position.read(target, requests.goal)
    } else {
      checkPoint('a target', target)
      requests.goal.adopt(target)
    }
    requests.target = typeof target === 'number' ? target : -1
    requests.give(entity)
  }

  stop(entity: number): void {
    const row = this.walkers.rowOf(entity)
    if (row >= 0) this.routing.finish(row, IDLE)
  }

  statusOf(entity: number): MoveStatus {
    const row = this.walkers.rowOf(entity)
    return PHASES[row < 0 ? IDLE : this.walkers.data[row * Walker.width + Walker.phase]!]!
  }

  pathExists(from: Readonly<Vec2>, to: Readonly<Vec2>): boolean {
    checkPoint('from', from)
    checkPoint('to', to)
    return this.pathfinder.pathExists(this.from.adopt(from), this.to.adopt(to))
  }

  findPath(from: Readonly<Vec2>, to: Readonly<Vec2>): Vec2[] | undefined {
    return this.pathExists(from, to) ? this.pathfinder.findPath(this.from, this.to) : undefined
  }

  shapes(filter: ShapeFilter = {}): Shape[] {
    checkFilter(filter)
    const { within } = filter
    const paths = pathShapes(this.walkers, this.position, filter)
    return [...this.pathfinder.map.shapes(within), ...(this.routing.planner.shapes?.(within) ?? []), ...paths]
  }

  private restart(entity: number): void {
    const row = this.walkers.rowOf(entity)
    if (row >= 0) this.walkers.data[row * Walker.width + Walker.looking] = 0
    this.stop(entity)
  }

  private walk(): void {
    const { walking, turning, separation } = this
    const { data, entities, count } = this.walkers
    const { straightLine } = this.routing
    const { agents } = this.context
    for (let row = 0; row < count; row++) {
      if (!straightLine.needsSteering(row) || agents.isPaused(entities[row]!)) continue
      const isMoving = data[row * Walker.width + Walker.phase] === MOVING
      if (isMoving) {
        walking.stride = data[row * Walker.width + Walker.speed]! * separation.dt * separation.pace[row]!
        walking.advance(row)
      }
      const mustTurn = turning !== undefined && (isMoving || data[row * Walker.width + Walker.looking] !== 0)
      if (!mustTurn || turning.turn(row)) straightLine.release(row, walking)
    }
  }
}

function checkMoveOptions(options: MoveOptions): void {
  checkOptions('moveTo', options, ['acceptance', 'speed'])
  checkedNumber('acceptance', options.acceptance ?? 0, { min: 0 })
  checkedNumber('speed', options.speed ?? 0, { min: 0 })
}
