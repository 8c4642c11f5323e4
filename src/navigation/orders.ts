import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { SystemAgents, SystemContext, Table } from '../system/index.js'
import type { NavigationOptions } from './api.js'
import { Bodies } from './bodies.js'
import { CostMeter } from './cost-meter.js'
import { JUST_MOVED, MEMBER, Members } from './crowd/members.js'
import { Detours } from './detours.js'
import { Footing } from './footing.js'
import { MovingGoals } from './moving-goals.js'
import { OUT_OF_REACH, PathEnds } from './path-ends.js'
import type { MapSet } from './path-map.js'
import { Setbacks } from './setbacks.js'
import { StraightLineMover } from './straight-line.js'
import {
  ARRIVED,
  BODY_FLAGS,
  ENDS_ELSEWHERE,
  FAILED,
  Flag,
  isAsPlanned,
  LOOK_ONCE,
  MOVING,
  NEW,
  PARTIAL,
  PATH_FLAGS,
  readGoal,
  WALKER,
  walkerFields,
  writeCorner,
} from './walker.js'

const Walker = WALKER
const Member = MEMBER

/** A member of a group goes back to its slot from this many radii away. */
const OFF_SLOT = 0.3
/** After so many returns in a row, an idler must be wedged on its slot, and it makes do with a place beside that. */
const CONTESTED = 12
const OFF_CONTESTED_SLOT = 3
const SLOT_FLAGS = Flag.Returns | Flag.FallsShort

/** The walkers, and every change to their orders that needs no search. */
export class Orders {
  readonly walkers: Table
  readonly straightLine: StraightLineMover
  readonly setbacks: Setbacks
  readonly detours: Detours
  readonly bodies: Bodies
  readonly ends: PathEnds
  readonly goals: MovingGoals
  readonly members: Members
  readonly footing: Footing
  readonly position: Plane
  /** Set by `needsSearch`: where the walker stands, and where its path is to end. */
  readonly from: Point = new Point()
  readonly to: Point = new Point()
  /** The entity whose search is under way, or -1. Only a navmesh takes more than a tick over one. */
  searcher = -1
  private readonly hasFacing: boolean
  private readonly agents: SystemAgents
  private readonly meter = new CostMeter()

  constructor(context: SystemContext, maps: MapSet, position: Plane, options: NavigationOptions) {
    this.hasFacing = options.facing !== undefined
    this.agents = context.agents
    this.position = position
    this.walkers = context.table('walkers', walkerFields(position), (row) => this.stopWaiting(row))
    this.straightLine = new StraightLineMover(context, this.walkers, position)
    this.setbacks = new Setbacks(context, this.walkers)
    this.detours = new Detours(context, this.walkers, position)
    this.bodies = new Bodies(context, this.walkers, this.straightLine, maps, options)
    this.footing = new Footing(this.walkers, this.bodies, position, options.velocity !== undefined)
    this.goals = new MovingGoals(this.walkers, this.bodies, this.footing, context.entities)
    this.members = new Members(context, position)
    this.ends = new PathEnds(this.walkers, this.bodies)
  }

  /** Three tables keep their rows in the same order, so walkers must join through `add` and leave through `remove`. */
  add(entity: number): number {
    this.straightLine.table.add(entity)
    this.members.table.add(entity)
    return this.walkers.add(entity)
  }

  reserve(count: number): void {
    for (const table of [this.straightLine.table, this.members.table, this.walkers]) table.reserve(count)
  }

  remove(entity: number): void {
    this.footing.crossings?.cutShort(entity)
    this.walkers.remove(entity)
    this.members.table.remove(entity)
    this.straightLine.table.remove(entity)
  }

  /** Whether any walker has an order under way, or has been told to turn. */
  hasWork(): boolean {
    const { data, count } = this.walkers
    for (let at = 0; at < count * Walker.width; at += Walker.width)
      if (data[at + Walker.phase] === MOVING || data[at + Walker.looking] !== 0) return true
    return false
  }

  /** Ends a walker's rest for long enough that it can be pushed aside. */
  wake(row: number): void {
    if (!this.straightLine.isAtRest(row)) return
    this.straightLine.wake(row)
    this.members.table.data[row * Member.width + Member.stall] = JUST_MOVED
  }

  /** True if the walker has a slot in a group, was off it, and has set out for it. */
  returnToSlot(row: number): boolean {
    const { from, to } = this
    const { data, entities } = this.walkers
    const at = row * Walker.width
    if ((data[at + Walker.flags]! & Flag.Returns) === 0 || !this.position.read(entities[row]!, from)) return false
    const { clearance } = this.bodies.mapOf(row)
    readGoal(data, at, to)
    const returns = this.members.table.data[row * Member.width + Member.returns]!
    const tolerance = returns < CONTESTED ? OFF_SLOT : OFF_CONTESTED_SLOT
    if (from.distanceTo(to) <= tolerance * Math.max(this.bodies.radius, clearance)) return false
    const flags = data[at + Walker.flags]! & SLOT_FLAGS
    this.finish(row, MOVING)
    this.members.table.data[row * Member.width + Member.returns] = returns + 1
    data[at + Walker.flags]! |= flags
    this.plan(row)
    return true
  }

  /** Ends the walker's order, and wakes its tree to hear of it. */
  finish(row: number, phase: number): void {
    const { data, entities } = this.walkers
    this.straightLine.interrupt(row)
    this.stopWaiting(row)
    this.setbacks.forget(entities[row]!)
    this.detours.forget(entities[row]!)
    const at = row * Walker.width
    const flags = data[at + Walker.flags]!
    if ((flags & Flag.Crossing) !== 0) this.footing.crossings?.noteAbort(entities[row]!)
    data[at + Walker.phase] = phase === ARRIVED && (flags & Flag.FallsShort) !== 0 ? PARTIAL : phase
    data[at + Walker.flags] = flags & (phase === ARRIVED ? BODY_FLAGS | SLOT_FLAGS : BODY_FLAGS)
    if (phase !== ARRIVED && (flags & Flag.Returns) !== 0)
      this.members.table.data[row * Member.width + Member.returns] = 0
    if (phase === ARRIVED && (flags & Flag.Returns) !== 0 && this.hasFacing) data[at + Walker.looking] ||= LOOK_ONCE
    data[at + Walker.target] = data[at + Walker.cornerCount] = data[at + Walker.whole] = 0
    this.agents.wake(entities[row]!)
  }

  /** For a new goal. It heads straight there, or fails the order, or else waits for a search. */
  plan(row: number): void {
    const { data } = this.walkers
    const at = row * Walker.width
    const wasWhole = data[at + Walker.whole]!
    this.straightLine.interrupt(row)
    this.stopWaiting(row)
    data[at + Walker.flags]! &= ~(Flag.Committed | Flag.HasStoredCorners)
    if (!this.needsSearch(row, false)) return
    // The old end is no longer worth walking to, but the corners before it keep the walker from stalling.
    data[at + Walker.cornerCount]! -= wasWhole
    data[at + Walker.whole] = 0
    this.requestPath(row)
  }

  /**
   * Finds the ends of a walker's path. False if that settles it: the order has failed, or the walker heads straight
   * there. The nearest place to a goal that is out of reach is looked for only `withinBudget`.
   */
  needsSearch(row: number, withinBudget: boolean): boolean {
    const { from, to } = this
    const { data } = this.walkers
    const at = row * Walker.width
    const ending = this.locate(row) ? this.ends.find(row, from, to) : OUT_OF_REACH
    if (ending === OUT_OF_REACH) {
      this.finish(row, FAILED)
      return false
    }
    this.setEnding(at, ending)
    if (ending === Flag.EndsShort) {
      if (!withinBudget) return true
      this.ends.findNearest(row, from, to)
    }
    if (!this.meter.isDirect(this.bodies.mapOf(row), from, to)) return true
    this.straightLine.interrupt(row)
    this.stopWaiting(row)
    writeCorner(data, at, 0, to)
    data[at + Walker.cornerCount] = data[at + Walker.whole] = 1
    data[at + Walker.leg] = NEW
    data[at + Walker.costBeyond] = data[at + Walker.costSlack] = data[at + Walker.link] = 0
    data[at + Walker.flags] = (data[at + Walker.flags]! & ~PATH_FLAGS) | Flag.HasCost
    return false
  }

  /** Sets `from`. False if the walker is off its map. */
  locate(row: number): boolean {
    return this.footing.locate(this.walkers.entities[row]!, this.bodies.mapOf(row), this.from)
  }

  /** Adds the next of its stored corners to the walker's own. False if there are none that it can walk to. */
  extendPath(row: number): boolean {
    if (!(this.locate(row) && this.detours.extend(row, this.bodies.mapOf(row), this.from))) return false
    this.stopWaiting(row)
    this.walkers.data[row * Walker.width + Walker.leg] = NEW
    return true
  }

  /** For a walker that has come off a link. */
  land(row: number, isStuck: boolean): void {
    const { data } = this.walkers
    const at = row * Walker.width
    this.members.restart(row)
    this.agents.wake(this.walkers.entities[row]!)
    if (data[at + Walker.phase] !== MOVING) return
    if (isStuck) this.finish(row, FAILED)
    else if (data[at + Walker.cornerCount] === 0 && (data[at + Walker.flags]! & Flag.HasStoredCorners) !== 0)
      this.extendPath(row)
  }

  /** Queues a search for a walker that has `Flag.Holding`. */
  searchAgain(row: number): void {
    this.straightLine.interrupt(row)
    this.walkers.data[row * Walker.width + Walker.waiting] = 1
  }

  /** Joins the queue for a search, unless it is waiting for its old way to open. */
  requestPath(row: number): void {
    const { data } = this.walkers
    if ((data[row * Walker.width + Walker.flags]! & Flag.Holding) === 0) data[row * Walker.width + Walker.waiting] = 1
  }

  /** For a path that tells nothing about the next. The walker asks for another when it is steered. */
  dropPath(row: number): void {
    const { data } = this.walkers
    const at = row * Walker.width
    this.straightLine.interrupt(row)
    data[at + Walker.cornerCount] = data[at + Walker.whole] = 0
    data[at + Walker.flags]! &= ~PATH_FLAGS
  }

  /** For a walker that is now on another map, by `setMap` or by a new radius. */
  startOver(row: number): void {
    this.dropPath(row)
    this.stopWaiting(row)
    if (this.walkers.data[row * Walker.width + Walker.phase] === MOVING) this.requestPath(row)
  }

  stopWaiting(row: number): void {
    this.walkers.data[row * Walker.width + Walker.waiting] = 0
    if (this.searcher === this.walkers.entities[row]) this.searcher = -1
  }

  private setEnding(at: number, ending: number): void {
    const { data } = this.walkers
    const hasMoved = !isAsPlanned(data, at)
    // The old end must not pass for the new one, however long the search takes.
    if (hasMoved || (data[at + Walker.flags]! & ENDS_ELSEWHERE) !== ending) data[at + Walker.whole] = 0
    if (hasMoved) data[at + Walker.flags]! &= ~PATH_FLAGS
    data[at + Walker.flags] = (data[at + Walker.flags]! & ~ENDS_ELSEWHERE) | ending
    data[at + Walker.plannedX] = data[at + Walker.goalX]!
    data[at + Walker.plannedY] = data[at + Walker.goalY]!
    data[at + Walker.plannedHeight] = data[at + Walker.goalHeight]!
  }
}
