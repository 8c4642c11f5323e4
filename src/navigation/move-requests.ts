import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { SystemContext, Table } from '../system/index.js'
import type { Routing } from './routing.js'
import { FAILED, IDLE, MOVING, Walker } from './walker.js'
import type { Walking } from './walking.js'

/** Tickets start again here, and so stay small integers, which are never boxed. */
const MAX_TICKET = 2 ** 29

/** Hands orders to walkers. Fill in the first four fields, which as arguments would be boxed, then `give` or `amend`. */
export class MoveRequests {
  readonly goal: Point = new Point()
  /** An entity to follow, or -1. */
  target = -1
  acceptance: number = Number.NaN
  speed: number = Number.NaN
  private readonly counter: { lastTicket: number }
  private readonly context: SystemContext
  private readonly routing: Routing
  private readonly walkers: Table
  private readonly walking: Walking
  private readonly position: Plane
  private readonly facing: Plane | undefined

  constructor(context: SystemContext, routing: Routing, walking: Walking, position: Plane, facing: Plane | undefined) {
    this.context = context
    this.counter = context.numbers('requests', { lastTicket: { max: MAX_TICKET } })
    this.routing = routing
    this.walkers = routing.walkers
    this.walking = walking
    this.position = position
    this.facing = facing
  }

  /** Starts a walker on the order, and returns its ticket. */
  give(entity: number): number {
    const row = this.rowFor(entity)
    const { data } = this.walkers
    const at = row * Walker.width
    const handle = this.target < 0 ? 0 : this.context.entities.handleOf(this.target)
    this.routing.finish(row, MOVING)
    this.counter.lastTicket = (this.counter.lastTicket % MAX_TICKET) + 1
    data[at + Walker.ticket] = this.counter.lastTicket
    data[at + Walker.target] = handle
    data[at + Walker.headingX] = data[at + Walker.headingY] = 0
    this.amend(entity)
    if (this.target >= 0 && handle === 0) this.routing.finish(row, FAILED)
    else this.routing.plan(row)
    // A stride of 0 finds out whether it is there already.
    this.walking.stride = 0
    if (data[at + Walker.phase] === MOVING) this.walking.advance(row)
    return this.counter.lastTicket
  }

  /** Brings a walker up to date with the order, keeping its path. False if it is to follow someone else. */
  amend(entity: number): boolean {
    const { data } = this.walkers
    const row = this.walkers.rowOf(entity)
    const at = row * Walker.width
    const isSame =
      data[at + Walker.acceptance] === this.acceptance &&
      data[at + Walker.speed] === this.speed &&
      data[at + Walker.goalX] === this.goal.x &&
      data[at + Walker.goalY] === this.goal.y
    if (!isSame) this.routing.straightLine.interrupt(row)
    data[at + Walker.acceptance] = this.acceptance
    data[at + Walker.speed] = this.speed
    if (this.target < 0 || data[at + Walker.cornerCount]! + data[at + Walker.waiting]! === 0) {
      data[at + Walker.goalX] = this.goal.x
      data[at + Walker.goalY] = this.goal.y
    }
    return this.target === (this.context.entities.entityOf(data[at + Walker.target]!) ?? -1)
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
    this.context.assertUsable()
    this.position.checkRoom(entity)
    this.facing?.checkRoom(entity)
    this.routing.straightLine.table.add(entity)
    return this.walkers.add(entity)
  }
}
