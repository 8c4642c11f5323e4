import { isEntityId } from '../core/arrays.js'
import { describe, PicketError } from '../core/errors.js'
import { LastingFault } from '../core/lasting-fault.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { SystemContext, Table } from '../system/index.js'
import type { Orders } from './orders.js'
import { ENDS_ELSEWHERE, FAILED, Flag, IDLE, MOVING, ORDER_FLAGS, readGoal, WALKER, writeGoal } from './walker.js'
import { DRIFT, type Walking } from './walking.js'

const Walker = WALKER

/** Tickets start again here, and so stay small integers, which are never boxed. */
const MAX_TICKET = 2 ** 29

const NO_SPEED =
  'a walker has had no speed since its order began, so it stays "moving" and never arrives. Check the key or expression that gives its speed: a key that was never set holds 0'

/** Hands orders to walkers. Fill in the first six fields, which as arguments would be boxed, then `give` or `amend`. */
export class MoveRequests {
  readonly goal: Point = new Point()
  /** An entity to follow, or -1. */
  target = -1
  /** These two are NaN for the walker's own. */
  acceptance: number = Number.NaN
  speed: number = Number.NaN
  /** The most seconds by which to aim ahead of the target. */
  lead = 0
  /** Any of `ORDER_FLAGS`. */
  flags = 0
  readonly noSpeed: LastingFault = new LastingFault(NO_SPEED, (entity) => this.lacksSpeed(entity))
  private readonly counter: { lastTicket: number }
  private readonly context: SystemContext
  private readonly orders: Orders
  private readonly walkers: Table
  private readonly walking: Walking
  private readonly position: Plane
  private readonly columns: readonly (Plane | undefined)[]
  private readonly from = new Point()
  private readonly to = new Point()

  /** `columns` are those that must have room for a walker. */
  constructor(context: SystemContext, orders: Orders, walking: Walking, columns: readonly (Plane | undefined)[]) {
    this.context = context
    this.counter = context.numbers('requests', { lastTicket: { max: MAX_TICKET } })
    this.orders = orders
    this.walkers = orders.walkers
    this.walking = walking
    this.position = orders.position
    this.columns = columns
  }

  /** Starts a walker on the order, and returns its ticket. One that is on much the same order keeps its path. */
  give(entity: number): number {
    const row = this.rowFor(entity)
    const { data } = this.walkers
    const at = row * Walker.width
    if (this.orders.bodies.followKey(row)) this.orders.startOver(row)
    this.counter.lastTicket = (this.counter.lastTicket % MAX_TICKET) + 1
    data[at + Walker.ticket] = this.counter.lastTicket
    data[at + Walker.group] = 0
    const hasChanged = this.isRepeat(row) ? this.repeat(row) : this.start(row)
    // It may be there already.
    this.walking.lookAhead = 0
    if (hasChanged && data[at + Walker.phase] === MOVING) this.walking.aim(row)
    return this.counter.lastTicket
  }

  /** Brings a walker up to date with the order, keeping its path. False if that takes a new order. */
  amend(entity: number): boolean {
    const row = this.walkers.rowOf(entity)
    this.write(row)
    return this.isSameKind(row)
  }

  /** The phase of an order, or `IDLE` if it was stopped or another has taken its place. */
  phaseOf(entity: number, ticket: number): number {
    const at = this.walkers.rowOf(entity) * Walker.width
    return at >= 0 && this.walkers.data[at + Walker.ticket] === ticket ? this.walkers.data[at + Walker.phase]! : IDLE
  }

  /** Makes the entity a walker, if it is none yet. */
  rowFor(entity: number): number {
    const row = this.walkers.rowOf(entity)
    if (row >= 0) return row
    this.checkCanWalk(entity)
    return this.orders.add(entity)
  }

  /** Throws if `rowFor` would. */
  checkCanWalk(entity: number): void {
    if (this.walkers.rowOf(entity) >= 0) return
    this.context.assertUsable()
    for (let i = 0; i < this.columns.length; i++) this.columns[i]?.checkRoom(entity)
    if (!isEntityId(entity) || this.context.entities.handleOf(entity) === 0)
      throw new PicketError(`entity ${describe(entity)} does not exist`)
  }

  private start(row: number): true {
    const { orders } = this
    const { data } = this.walkers
    const at = row * Walker.width
    const handle = this.target < 0 ? 0 : this.context.entities.handleOf(this.target)
    orders.finish(row, MOVING)
    data[at + Walker.target] = handle
    data[at + Walker.headingX] = data[at + Walker.headingY] = 0
    data[at + Walker.goalVx] = data[at + Walker.goalVy] = data[at + Walker.airborne] = data[at + Walker.falling] = 0
    data[at + Walker.seenX] = this.goal.x
    data[at + Walker.seenY] = this.goal.y
    data[at + Walker.flags]! |= this.flags
    this.write(row)
    if (handle !== 0 && orders.bodies.hasFloors) {
      writeGoal(data, at, this.goal)
      orders.goals.readTarget(row, this.goal)
    }
    if (this.target >= 0 && handle === 0) orders.finish(row, FAILED)
    else orders.plan(row)
    if (data[at + Walker.speed]! <= 0) this.noSpeed.watch(this.walkers.entities[row]!)
    return true
  }

  private lacksSpeed(entity: number): boolean {
    const { data } = this.walkers
    const at = this.walkers.rowOf(entity) * Walker.width
    if (at < 0 || this.context.agents.isPaused(entity)) return false
    return data[at + Walker.phase] === MOVING && data[at + Walker.speed]! <= 0
  }

  private isRepeat(row: number): boolean {
    const { from, to, goal } = this
    const { data, entities } = this.walkers
    const at = row * Walker.width
    if (data[at + Walker.phase] !== MOVING || !this.isSameKind(row)) return false
    readGoal(data, at, to)
    if (!this.position.read(entities[row]!, from)) return false
    return this.target >= 0 || to.distanceInSpace(goal) <= DRIFT * from.distanceInSpace(goal)
  }

  /** True if anything differs. */
  private repeat(row: number): boolean {
    const { orders, from, to } = this
    const { data, entities } = this.walkers
    const at = row * Walker.width
    const endsAtGoal = (data[at + Walker.flags]! & ENDS_ELSEWHERE) === 0
    const acceptance = data[at + Walker.acceptance]!
    // A node whose order this replaces has to hear of it.
    this.context.agents.wake(entities[row]!)
    const hadEnd = endsAtGoal && orders.ends.snapGoal(row, from)
    if (!this.write(row)) return false
    const isEndStillGood = endsAtGoal
      ? hadEnd && orders.ends.snapGoal(row, to) && orders.bodies.mapOf(row).isClear(from, to)
      : acceptance === data[at + Walker.acceptance]
    if (!isEndStillGood) orders.plan(row)
    return true
  }

  private isSameKind(row: number): boolean {
    const { data } = this.walkers
    const at = row * Walker.width
    const handle = data[at + Walker.target]!
    const isSameTarget = this.target < 0 ? handle === 0 : this.target === this.context.entities.entityOf(handle)
    return isSameTarget && this.flags === (data[at + Walker.flags]! & ORDER_FLAGS)
  }

  /** True if anything differs. */
  private write(row: number): boolean {
    const { data } = this.walkers
    const { bodies, straightLine } = this.orders
    const at = row * Walker.width
    const flags = data[at + Walker.flags]!
    const hasSpeed = !Number.isNaN(this.speed)
    bodies.readOwnSpeed(row)
    const speed = hasSpeed ? this.speed : bodies.speed
    bodies.readRow(row)
    const acceptance = Number.isNaN(this.acceptance) ? bodies.radius : this.acceptance
    // A walker that follows an entity reads its place for itself.
    const hasNoPath = data[at + Walker.cornerCount]! + data[at + Walker.waiting]! === 0
    const takesGoal = this.target < 0 || (hasNoPath && !bodies.hasFloors)
    const isSame =
      data[at + Walker.acceptance] === acceptance &&
      data[at + Walker.speed] === speed &&
      (!takesGoal ||
        (data[at + Walker.goalX] === this.goal.x &&
          data[at + Walker.goalY] === this.goal.y &&
          data[at + Walker.goalHeight] === this.goal.height))
    data[at + Walker.flags] = hasSpeed ? flags | Flag.OrderSpeed : flags & ~Flag.OrderSpeed
    data[at + Walker.lead] = this.lead
    if (isSame) return false
    straightLine.interrupt(row)
    data[at + Walker.acceptance] = acceptance
    data[at + Walker.speed] = speed
    if (takesGoal) writeGoal(data, at, this.goal)
    return true
  }
}
