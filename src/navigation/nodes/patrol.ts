import { describe, PicketError } from '../../core/errors.js'
import type { Leaf } from '../../core/node.js'
import { type KeyName, type Param, param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import type { WorldPoint } from '../../spatial/axes.js'
import { LOCATION, type Location, type LocationReader } from '../../spatial/locations.js'
import { isPoint, Point } from '../../spatial/point.js'
import { constantOnly, type NodeContext, optional } from '../../system/index.js'
import { type NavigationSystem, navigationSystem, turningOf } from '../navigation.js'
import { Flag } from '../walker.js'
import { MOVE_PARAMS, type MoveParams, MoveSettings, MoveTask } from './move-task.js'
import { isGiven, NumberParam } from './number-param.js'

type Route = readonly WorldPoint[]
const MODES = ['loop', 'pingPong', 'once'] as const

interface PatrolParams extends MoveParams {
  route: Route | KeyName<Route | undefined>
  /** Default `loop`. */
  mode?: (typeof MODES)[number]
  /** Seconds at each point, give or take `deviation`. */
  pause?: number
  deviation?: number
  /** What to turn toward in each pause. */
  lookAt?: Location
}

const POINT = param.vec2()
const ROUTE_POINT = 'each point of "route"'
const ROUTE: Param<PatrolParams['route'], false> = {
  expects: "a list of points { x, y }, such as the .points of a level's route",
  schema: { type: 'array', items: POINT.schema, minItems: 1 },
  accepts: (route) => Array.isArray(route) && route.length > 0 && route.every(POINT.accepts),
  keyKinds: ['object'],
  optional: false,
}

/**
 * Walks a route without end, from its nearest point; or `once`, from its first, and then succeeds.
 * It passes over points that are out of reach, and fails when all are, or the last of `once` is, or when
 * another order displaces it.
 */
export const patrol: Leaf<PatrolParams> = navigationSystem.action('patrol', {
  sleeps: true,
  params: {
    route: ROUTE,
    mode: constantOnly(param.choice(MODES, { default: 'loop' })),
    pause: param.number({ min: 0, default: 0 }),
    deviation: param.number({ min: 0, default: 0 }),
    lookAt: optional(LOCATION),
    ...MOVE_PARAMS,
  },
  memory: { ticket: 'number', leg: 'number', until: 'timer' },
  link(navigation, node) {
    const task = new MoveTask(navigation, node.memory.ticket)
    const follower = new RouteFollower(navigation, node, task)
    const { leg, until } = node.memory
    const [pause, deviation] = [new NumberParam(node, 'pause'), new NumberParam(node, 'deviation')]
    const tick = (entity: number): Status => {
      if (until.isStarted && !until.isOver) return Status.Running
      until.stop()
      const status = follower.step(entity)
      if (status !== Status.Success || leg.value === 0) return status
      const spread = deviation.of(entity) === 0 ? 0 : deviation.of(entity) * (2 * node.random() - 1)
      until.start(Math.max(0, pause.of(entity) + spread))
      return Status.Running
    }
    return { tick, abort: (entity) => task.cancel(entity) }
  },
})

class RouteFollower {
  private readonly navigation: NavigationSystem
  private readonly task: MoveTask
  private readonly settings: MoveSettings
  /** The index of the present leg plus 1, or 0 before the start and after the end. */
  private readonly leg: { value: number }
  private readonly params: Readonly<Record<string, unknown>>
  private readonly mode: unknown
  private readonly pauses: boolean
  private readonly lookTarget: LocationReader | undefined
  private readonly here = new Point()
  private readonly there = new Point()

  constructor(
    navigation: NavigationSystem,
    node: NodeContext<Record<string, unknown> & Record<keyof MoveParams, number>, { leg: 'number' }>,
    task: MoveTask,
  ) {
    this.settings = new MoveSettings(node)
    this.navigation = navigation
    this.task = task
    this.leg = node.memory.leg
    this.params = node.params
    this.mode = node.params.mode
    this.pauses = ['pause', 'deviation'].some((name) => node.key(name) ?? node.params[name])
    if (!node.key('route'))
      for (const point of node.params.route as Route) navigation.position.check(ROUTE_POINT, point)
    if (!isGiven(node, 'lookAt')) return
    turningOf(navigation)
    this.lookTarget = navigation.locationOf(node, 'lookAt')
  }

  /** Succeeds where the walker is to pause, or has finished. */
  step(entity: number): Status {
    const { task, navigation } = this
    const route = (this.params.route ?? []) as Route
    if (route.length === 0 || task.isDisplaced(entity)) {
      task.cancel(entity)
      return Status.Failure
    }
    if (this.leg.value === 0) this.leg.value = this.firstPoint(entity, route) + 1
    const legs = this.mode === 'pingPong' ? Math.max(1, 2 * route.length - 2) : route.length
    let hasArrived = false
    for (let tries = 0; tries <= legs; tries++) {
      const leg = (this.leg.value - 1) % legs
      const point = route[leg < route.length ? leg : legs - leg]
      // A key's route may have been replaced since the start of the round.
      if (!isPoint(point)) throw badRoute(route)
      const isOver = this.mode === 'once' && leg === legs - 1
      this.settings.apply(entity, navigation.requests)
      navigation.requests.target = -1
      navigation.requests.flags = this.pauses || isOver || legs === 1 ? 0 : Flag.PassesThrough
      navigation.position.take(ROUTE_POINT, point, navigation.requests.goal)
      const status = task.follow(entity)
      if (status === Status.Running) return status
      this.leg.value = isOver ? 0 : ((leg + 1) % legs) + 1
      if (isOver) return status
      if (status === Status.Success && this.pauses) {
        this.look(entity)
        return status
      }
      hasArrived ||= status === Status.Success
    }
    return hasArrived ? Status.Success : Status.Failure
  }

  private look(entity: number): void {
    const { here, there, navigation } = this
    if (this.lookTarget?.read(entity, there) && navigation.position.read(entity, here) && here.distanceTo(there) > 0) {
      navigation.turning?.look(navigation.requests.rowFor(entity), here, there)
    }
  }

  private firstPoint(entity: number, route: Route): number {
    const { here, there } = this
    if (!ROUTE.accepts(route)) throw badRoute(route)
    if (this.mode === 'once' || !this.navigation.position.read(entity, here)) return 0
    let nearest = 0
    let least = Infinity
    for (let i = 0; i < route.length; i++) {
      if (here.distanceInSpace(this.navigation.position.take(ROUTE_POINT, route[i]!, there)) >= least) continue
      nearest = i
      least = here.distanceInSpace(there)
    }
    return nearest
  }
}

function badRoute(route: unknown): PicketError {
  return new PicketError(`"route" must be ${ROUTE.expects}, got ${describe(route)}`)
}
