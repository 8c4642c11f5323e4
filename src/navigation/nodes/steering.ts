import { cos, sin } from '../../core/math.js'
import type { Param } from '../../core/params.js'
import { Status } from '../../core/status.js'
import type { LocationReader } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import type { ActionHandlers, NodeContext, SystemKey } from '../../system/index.js'
import type { NavigationSystem } from '../navigation.js'
import { type PathMap, snapBody } from '../path-map.js'
import { Flag, WALKER } from '../walker.js'
import { MOVE_PARAMS, MoveTask } from './move-task.js'
import { NumberParam } from './number-param.js'

const Walker = WALKER

export const SPEED: Param<number, true> = MOVE_PARAMS.speed
export const STEERING_MEMORY = { ticket: 'number', next: 'timer' } as const
type SteeringNode = NodeContext<{ speed: number }, typeof STEERING_MEMORY>

/** The mean seconds between one agent's decisions. */
const INTERVAL = 0.15
/** A goal is put as far ahead as the agent walks in this many seconds, and at least this many radii. */
const REACH_SECONDS = 0.8
const REACH_RADII = 3
/** Directions are tried in steps of a sixteenth of a turn. */
export const HALF_TURN = 8
const COSINES = Float64Array.from({ length: HALF_TURN + 1 }, (_, i) => cos((i * Math.PI) / HALF_TURN))
const SINES = Float64Array.from({ length: HALF_TURN + 1 }, (_, i) => sin((i * Math.PI) / HALF_TURN))

/**
 * What the steering nodes share. A node chooses a direction, this finds a goal that way which no wall hides, and an
 * ordinary order goes there. So the crowd avoids neighbours for it, and it works with physics too.
 */
export class Steering {
  /** Set by `begin`: the agent's place on its map, its radius or else the clearance, and its speed. */
  readonly here: Point = new Point()
  map!: PathMap
  size: number = Number.NaN
  speed: number = Number.NaN
  /** How far `findClearGoal` looks. `begin` sets it. */
  reach: number = Number.NaN
  /** Of length 1. */
  readonly direction: Point = new Point()
  readonly goal: Point
  readonly task: MoveTask
  private readonly navigation: NavigationSystem
  private readonly node: SteeringNode
  private readonly speedParam: NumberParam
  private readonly below = new Point()

  /** `target` is the key that the node reads its target from, if any. */
  constructor(navigation: NavigationSystem, node: SteeringNode, target: SystemKey | undefined) {
    this.navigation = navigation
    this.node = node
    this.goal = navigation.requests.goal
    this.task = new MoveTask(navigation, node.memory.ticket, target)
    this.speedParam = new NumberParam(node, 'speed')
  }

  /** For a node that sleeps between decisions. It fails where `begin` does. */
  handlers(decide: (entity: number) => Status, exit?: (entity: number) => void): ActionHandlers {
    const { task } = this
    const { random, memory } = this.node
    const abort = (entity: number): void => {
      task.cancel(entity)
      exit?.(entity)
    }
    const tick = (entity: number): Status => {
      if (memory.next.isStarted && !memory.next.isOver && !task.hasEnded(entity)) return Status.Running
      const status = this.begin(entity) ? decide(entity) : Status.Failure
      // Uneven intervals spread a crowd's decisions over the ticks.
      if (status === Status.Running) memory.next.start(INTERVAL * (0.75 + random() / 2))
      else abort(entity)
      return status
    }
    return { tick, abort }
  }

  /** False if the agent is off its map or stuck, or another order has displaced its own. */
  begin(entity: number): boolean {
    const { bodies, requests, walkers, orders } = this.navigation
    requests.target = -1
    requests.lead = requests.acceptance = 0
    requests.speed = this.speedParam.of(entity)
    bodies.readOwnSpeed(walkers.rowOf(entity))
    this.speed = Number.isNaN(requests.speed) ? bodies.speed : requests.speed
    this.map = bodies.mapOfEntity(entity)
    this.size = Math.max(bodies.radius, this.map.clearance)
    this.reach = Math.max(REACH_SECONDS * this.speed, REACH_RADII * this.size)
    if (this.task.isDisplaced(entity) || !orders.footing.locate(entity, this.map, this.here)) return false
    // An order that fails with its goal in reach was stuck. Otherwise a door has shut, and another goal will do.
    return !(this.task.hasFailed(entity) && orders.ends.canReachGoal(walkers.rowOf(entity), this.here))
  }

  /** After `begin`. A target in the air or on a link counts as where it will come down. A flat map has one height. */
  readTarget(target: LocationReader, entity: number, into: Point): boolean {
    const { bodies, orders } = this.navigation
    if (!target.read(entity, into)) return false
    if (!bodies.hasFloors) into.height = this.here.height
    else if (orders.footing.isCrossing(target.entityOf(entity))) orders.footing.read(target.entityOf(entity), into)
    else if (snapBody(bodies.maps.base, this.below.copy(into))) into.height = this.below.height
    return true
  }

  /** Points `direction` from one place to another, or anywhere if they are the same. */
  setDirection(from: Point, to: Point): void {
    this.direction.x = to.x - from.x
    this.direction.y = to.y - from.y
    this.normalise()
  }

  normalise(): void {
    const { direction } = this
    const length = Math.sqrt(direction.x * direction.x + direction.y * direction.y)
    const angle = length > 0 ? 0 : (2 * this.node.random() - 1) * Math.PI
    direction.x = length > 0 ? direction.x / length : cos(angle)
    direction.y = length > 0 ? direction.y / length : sin(angle)
  }

  /** Points `direction` the way that the agent walks, or last walked. */
  keepHeading(entity: number): void {
    const { walkers } = this.navigation
    const at = walkers.rowOf(entity) * Walker.width
    this.direction.x = at < 0 ? 0 : walkers.data[at + Walker.headingX]!
    this.direction.y = at < 0 ? 0 : walkers.data[at + Walker.headingY]!
    this.normalise()
  }

  /** Puts `goal` at `reach` from a point, so many steps round from `direction`. A negative count turns the other way. */
  placeGoal(from: Point, steps: number): void {
    const { direction, goal, reach } = this
    const cosine = COSINES[Math.abs(steps)]!
    const sine = steps < 0 ? -SINES[-steps]! : SINES[steps]!
    goal.x = from.x + (direction.x * cosine - direction.y * sine) * reach
    goal.y = from.y + (direction.x * sine + direction.y * cosine) * reach
    goal.height = this.here.height
    this.map.floors?.project(this.here, goal)
  }

  /** Whether the agent can walk straight to `goal`, which this snaps. */
  isGoalClear(): boolean {
    const { map, here, goal } = this
    const { x, y } = goal
    if (!map.snap(goal) || Math.abs(goal.x - x) + Math.abs(goal.y - y) > this.size / 4) return false
    return map.connects(here, goal) && map.isClear(here, goal)
  }

  /** Finds a clear `goal` within so many steps of `direction`. It takes a shorter way before it turns back. */
  findClearGoal(maxSteps: number): boolean {
    const { reach } = this
    for (let limit = Math.min(maxSteps, HALF_TURN / 2); ; limit = maxSteps) {
      for (this.reach = reach; this.reach >= Math.min(reach, this.size) && this.reach > reach / 32; this.reach /= 2) {
        for (let i = 0; i <= 2 * limit; i++) {
          this.placeGoal(this.here, stepsOf(i))
          if (this.isGoalClear()) return true
        }
      }
      if (limit === maxSteps) return false
    }
  }

  /** Gives the order. Arriving does not end a steering node, so this is Running unless the order fails. */
  giveOrder(entity: number, flags: number = Flag.PassesThrough): Status {
    const { task } = this
    this.navigation.requests.flags = flags
    if (task.hasEnded(entity)) task.cancel(entity)
    return task.follow(entity) === Status.Failure ? Status.Failure : Status.Running
  }
}

/** 0, 1, -1, 2, -2 and so on. */
export function stepsOf(index: number): number {
  return index & 1 ? (index + 1) >> 1 : 0 - (index >> 1)
}
