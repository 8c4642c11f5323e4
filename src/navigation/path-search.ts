import { Point } from '../spatial/point.js'
import type { EntityHandles, SystemContext, Table } from '../system/index.js'
import { CostMeter } from './cost-meter.js'
import type { Orders } from './orders.js'
import { endsAt, type PathMap, type PathRequest, type Planner, readPlanned, WHOLE_PATH } from './path-map.js'
import { COMMIT, GIVE_UP, HOLD, TAKE } from './setbacks.js'
import { SharedGoals } from './shared-goals.js'
import {
  ENDS_ELSEWHERE,
  FAILED,
  Flag,
  linkAhead,
  MAX_CORNERS,
  NEW,
  PATH_FLAGS,
  readCorner,
  WALKER,
  writeCorner,
} from './walker.js'

const Walker = WALKER

/** From where it stands; from its last corner, so that it need not stop; or to see if there is a cheaper way. */
const FROM_HERE = 0
const EXTENSION = 1
const REVIEW = 2

/** What checking the ends of a path counts for, in units of the budget. */
const START_COST = 4
/** A review's path is taken if it saves this many clearances, and this share of the cost. */
const MIN_SAVING = 4
const MIN_SAVED_SHARE = 0.01

const STATE = {
  searcher: 'entity',
  kind: { max: REVIEW },
  fromX: 'number',
  fromY: 'number',
  toX: 'number',
  toY: 'number',
  /** What the rest of its old path costs from there, or infinity if that is not known. */
  oldCost: 'number',
  work: 'number',
} as const

/** Runs one walker's search, and gives it the result. */
export class PathSearch implements PathRequest {
  readonly goals: SharedGoals
  planner!: Planner
  map!: PathMap
  readonly from: Point = new Point()
  readonly to: Point = new Point()
  maxCorners: number = MAX_CORNERS
  expectedCost: number = Number.NaN
  isNewOrder = false
  private readonly orders: Orders
  private readonly walkers: Table
  private readonly handles: EntityHandles
  private readonly state: Record<keyof typeof STATE | 'fromHeight' | 'toHeight', number>
  private readonly meter = new CostMeter()
  private readonly next = new Point()

  constructor(context: SystemContext, orders: Orders) {
    this.orders = orders
    this.walkers = orders.walkers
    this.handles = context.entities
    const { heightField } = orders.position
    this.state = context.numbers('search', { ...STATE, fromHeight: heightField, toHeight: heightField })
    this.goals = new SharedGoals(context)
    this.useNewMaps()
  }

  useNewMaps(): void {
    this.planner = this.orders.bodies.maps.createPlanner(this.goals)
  }

  /** Starts a search, unless the walker turns out to need none. Returns the work done. */
  begin(row: number, isReview: boolean): number {
    const { orders, state } = this
    orders.ends.work = 0
    if ((isReview || !this.followsStoredPath(row)) && orders.needsSearch(row, true)) {
      this.placeEnds(row, isReview)
      state.work = 0
      orders.searcher = this.walkers.entities[row]!
      this.startPlanner(row)
    }
    return START_COST + orders.ends.work
  }

  /** For the search under way. Returns the work done. */
  advance(budget: number): number {
    const row = this.walkers.rowOf(this.orders.searcher)
    const isInterrupted = (this.walkers.data[row * Walker.width + Walker.flags]! & Flag.Interrupted) !== 0
    const work = this.planner.advance(isInterrupted ? WHOLE_PATH : budget)
    this.state.work += work
    if (this.planner.isDone) this.deliver(row)
    return work
  }

  /** After a change to the map. From now on the walker's searches run to their end, or a busy door would starve it. */
  restart(): void {
    const { orders, state } = this
    const row = this.walkers.rowOf(orders.searcher)
    orders.searcher = -1
    if (row < 0) return
    this.walkers.data[row * Walker.width + Walker.flags]! |= Flag.Interrupted
    this.begin(row, state.kind === REVIEW)
  }

  beforeSnapshot(): void {
    const { searcher } = this.orders
    this.state.searcher = searcher < 0 ? 0 : this.handles.handleOf(searcher)
  }

  /** A snapshot holds the ends of a search and its work so far, and this runs it that far again. */
  afterRestore(): void {
    const { orders, state } = this
    const row = this.walkers.rowOf(this.handles.entityOf(state.searcher) ?? -1)
    orders.searcher = row < 0 ? -1 : this.walkers.entities[row]!
    if (row < 0) return
    this.startPlanner(row)
    if (state.work > 0) this.planner.advance(state.work)
  }

  /** How many new corners the walker can take. */
  private get room(): number {
    return this.state.kind === EXTENSION ? MAX_CORNERS - 1 : MAX_CORNERS
  }

  /** How many of the planner's corners the walker takes now. They end at the first link. */
  private stretch(): number {
    const { cornerCount, links } = this.planner
    const count = Math.min(cornerCount, this.room)
    for (let i = 0; links && i < count; i++) if (links[i] !== 0) return i + 1
    return count
  }

  private followsStoredPath(row: number): boolean {
    const { data, entities } = this.walkers
    const flags = data[row * Walker.width + Walker.flags]!
    const isCommitted = (flags & Flag.Committed) !== 0 && !this.orders.setbacks.mayReview(entities[row]!)
    return (isCommitted || (flags & Flag.HasStoredCorners) !== 0) && this.orders.extendPath(row)
  }

  private placeEnds(row: number, isReview: boolean): void {
    const { orders, state, meter, next } = this
    const { data } = this.walkers
    const at = row * Walker.width
    const map = orders.bodies.mapOf(row)
    const flags = data[at + Walker.flags]!
    const hasCost = (flags & Flag.HasCost) !== 0
    const count = data[at + Walker.cornerCount]!
    readCorner(data, at, 0, next)
    const canExtend =
      hasCost &&
      !isReview &&
      count === 1 &&
      linkAhead(data, at) === 0 &&
      map.snap(next) &&
      map.connects(next, orders.to)
    // A path that ends short of the goal cannot be compared with one that may end somewhere else.
    const canCompare = hasCost && isReview && (flags & ENDS_ELSEWHERE) === 0 && this.isOldPathToGoal(at)
    const origin = canExtend ? next : orders.from
    state.kind = canExtend ? EXTENSION : canCompare ? REVIEW : FROM_HERE
    state.fromX = origin.x
    state.fromY = origin.y
    state.fromHeight = origin.height
    state.toX = orders.to.x
    state.toY = orders.to.y
    state.toHeight = orders.to.height
    meter.cost = hasCost ? data[at + Walker.costBeyond]! : Infinity
    if (hasCost && !canExtend) meter.addCorners(map, origin, data, at)
    state.oldCost = meter.cost
  }

  private isOldPathToGoal(at: number): boolean {
    const { data } = this.walkers
    return data[at + Walker.whole] !== 0 || data[at + Walker.costBeyond]! > 0
  }

  private startPlanner(row: number): void {
    const { state, from, to } = this
    const slack = this.walkers.data[row * Walker.width + Walker.costSlack]!
    this.map = this.orders.bodies.mapOf(row)
    from.x = state.fromX
    from.y = state.fromY
    from.height = state.fromHeight
    to.x = state.toX
    to.y = state.toY
    to.height = state.toHeight
    // It may have to commit to the path, and then needs all of it.
    this.maxCorners = this.orders.setbacks.isBackingOff(this.walkers.entities[row]!) ? WHOLE_PATH : this.room
    this.expectedCost = state.kind === REVIEW ? Infinity : state.oldCost + slack
    this.isNewOrder = state.oldCost === Infinity
    this.planner.start(this)
  }

  private deliver(row: number): void {
    const { orders, planner, meter } = this
    if (planner.cornerCount === 0) {
      orders.finish(row, FAILED)
      return
    }
    this.map = orders.bodies.mapOf(row)
    meter.cost = planner.costBeyond
    meter.addPlanned(this.map, this.from, planner, planner.cornerCount)
    orders.setbacks.cost = meter.cost
    orders.setbacks.oldCost = this.state.oldCost
    orders.searcher = -1
    if (this.state.kind !== REVIEW) this.offerPath(row)
    else if (this.takesShortcut(row)) this.adopt(row)
  }

  private takesShortcut(row: number): boolean {
    const { setbacks } = this.orders
    const saving = setbacks.oldCost - setbacks.cost
    const floorCost = this.map.costs?.min ?? 1
    if (saving < Math.max(MIN_SAVING * this.map.clearance * floorCost, MIN_SAVED_SHARE * setbacks.cost)) return false
    setbacks.noteShortcut(row)
    return true
  }

  private offerPath(row: number): void {
    const { orders, planner } = this
    const { data } = this.walkers
    const at = row * Walker.width
    const isExpected = (data[at + Walker.flags]! & Flag.Holding) === 0 && orders.setbacks.cost <= this.expectedCost
    const choice = isExpected ? TAKE : orders.setbacks.judgeDetour(row)
    if (choice === GIVE_UP) orders.finish(row, FAILED)
    else if (choice === HOLD) this.hold(row)
    else this.adopt(row)
    if (choice !== COMMIT) return
    orders.detours.store(row, planner, this.stretch(), this.to)
    data[at + Walker.flags]! |= Flag.Committed
  }

  private hold(row: number): void {
    const { data } = this.walkers
    const at = row * Walker.width
    this.orders.straightLine.interrupt(row)
    this.orders.stopWaiting(row)
    data[at + Walker.flags] = (data[at + Walker.flags]! & ~Flag.Committed) | Flag.Holding
    if (this.state.kind === EXTENSION) return
    data[at + Walker.costBeyond] = this.state.oldCost
    data[at + Walker.cornerCount] = data[at + Walker.whole] = 0
  }

  private adopt(row: number): void {
    const { orders, planner, meter, next, from, to } = this
    const { data } = this.walkers
    const at = row * Walker.width
    const count = this.stretch()
    readPlanned(planner, 0, next)
    const keepsCorner =
      this.state.kind === EXTENSION &&
      data[at + Walker.cornerCount] === 1 &&
      !(orders.locate(row) && meter.canSkip(this.map, orders.from, from, next))
    const kept = keepsCorner ? 1 : 0
    orders.straightLine.interrupt(row)
    orders.stopWaiting(row)
    for (let i = 0; i < count; i++) writeCorner(data, at, kept + i, readPlanned(planner, i, next))
    data[at + Walker.link] = planner.links ? planner.links[count - 1]! : 0
    data[at + Walker.cornerCount] = kept + count
    data[at + Walker.leg] = NEW
    data[at + Walker.whole] = endsAt(planner, count, to) ? 1 : 0
    meter.cost = 0
    meter.addPlanned(this.map, from, planner, count)
    data[at + Walker.costBeyond] = Math.max(0, orders.setbacks.cost - meter.cost)
    // Each stretch must then gain at least half its length, so the walker gets there in the end.
    data[at + Walker.costSlack] = meter.cost / 2
    data[at + Walker.flags] = (data[at + Walker.flags]! & ~PATH_FLAGS) | Flag.HasCost
    if (!planner.heights || count === planner.cornerCount) return
    orders.detours.store(row, planner, count, to)
    data[at + Walker.flags]! |= Flag.HasStoredCorners
  }
}
