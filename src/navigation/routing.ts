import type { Json } from '../core/data.js'
import { PicketError } from '../core/errors.js'
import type { Plane } from '../spatial/plane.js'
import { isFinitePoint, Point } from '../spatial/point.js'
import type { SystemContext, Table } from '../system/index.js'
import { leewayOf, type PathMap, type Planner } from './path-map.js'
import { StraightLineMover } from './straight-line.js'
import { FAILED, MAX_CORNERS, MOVING, NEW, WALKER, Walker } from './walker.js'

/** What checking the ends of a path counts for, in units of the budget. */
const START_COST = 4

type Saved = {
  readonly planner: Json
  readonly searcher: number
  readonly turn: number
  readonly isStale: boolean
}

/** Gives walkers their corners: at once where the way is straight, and otherwise by searches that take turns. */
export class Routing {
  readonly walkers: Table
  readonly straightLine: StraightLineMover
  readonly planner: Planner
  private readonly context: SystemContext
  private readonly map: PathMap
  private readonly leeway: number
  private readonly position: Plane
  private readonly from = new Point()
  private readonly to = new Point()
  private readonly goal = new Point()
  /** The entity whose search is under way, or -1. */
  private searcher = -1
  /** The row from which to look for the next one that waits. */
  private turn = 0
  private version: number

  constructor(context: SystemContext, map: PathMap, position: Plane) {
    this.context = context
    this.map = map
    this.leeway = leewayOf(map)
    this.position = position
    this.planner = map.createPlanner(true)
    this.version = map.version
    this.walkers = context.table('walkers', WALKER, (row) => this.stopWaiting(row))
    this.straightLine = new StraightLineMover(context, this.walkers, position)
    context.part('search', this)
  }

  /** Ends the walker's order, and wakes its tree to hear of it. */
  finish(row: number, phase: number): void {
    const { data, entities } = this.walkers
    this.straightLine.interrupt(row)
    this.stopWaiting(row)
    const at = row * Walker.width
    data[at + Walker.phase] = phase
    data[at + Walker.target] = data[at + Walker.cornerCount] = data[at + Walker.whole] = 0
    this.context.agents.wake(entities[row]!)
  }

  /** Heads straight for the goal, or fails the order, or else waits for a search. True for the last. */
  plan(row: number): boolean {
    const { from, to, map } = this
    const { data, entities } = this.walkers
    const at = row * Walker.width
    this.stopWaiting(row)
    data[at + Walker.plannedX] = data[at + Walker.goalX]!
    data[at + Walker.plannedY] = data[at + Walker.goalY]!
    const isOnMap = this.position.read(entities[row]!, from) && map.snap(from)
    if (!(isOnMap && this.placeEnd(row, to) && map.connects(from, to))) {
      this.finish(row, FAILED)
      return false
    }
    if (map.isClear(from, to)) {
      data[at + Walker.corners] = to.x
      data[at + Walker.corners + 1] = to.y
      data[at + Walker.cornerCount] = data[at + Walker.whole] = 1
      data[at + Walker.leg] = NEW
      return false
    }
    // The old end is no longer worth walking to, but the corners before it keep the walker from stalling.
    data[at + Walker.cornerCount]! -= data[at + Walker.whole]!
    data[at + Walker.whole] = 0
    data[at + Walker.waiting] = 1
    return true
  }

  /** Finds where to stand at the goal. False if that is too far from it to count as arriving. */
  placeEnd(row: number, end: Point): boolean {
    const { data } = this.walkers
    const { goal, map } = this
    goal.x = data[row * Walker.width + Walker.goalX]!
    goal.y = data[row * Walker.width + Walker.goalY]!
    if (!(isFinitePoint(goal) && map.snap(end.copy(goal)))) return false
    return end.distanceTo(goal) <= data[row * Walker.width + Walker.acceptance]! + this.leeway
  }

  /** Spends up to about `budget` on searches, going round the walkers that wait. */
  search(budget: number): void {
    const { planner, walkers } = this
    if (this.version !== this.map.version) this.followMap()
    let unvisited = walkers.count
    while (budget > 0) {
      if (this.searcher >= 0) {
        budget -= planner.advance(budget)
        if (planner.isDone) this.deliver(walkers.rowOf(this.searcher))
        continue
      }
      if (unvisited-- === 0) return
      const row = this.turn < walkers.count ? this.turn : 0
      this.turn = row + 1
      if (!this.straightLine.needsSteering(row) || walkers.data[row * Walker.width + Walker.waiting] === 0) continue
      budget -= START_COST
      if (!this.plan(row)) continue
      this.searcher = walkers.entities[row]!
      planner.start(this.from, this.to)
    }
  }

  save(numberOf: (entity: number) => number): Json {
    return {
      planner: this.planner.save(),
      searcher: this.searcher < 0 ? -1 : numberOf(this.searcher),
      turn: this.turn,
      isStale: this.version !== this.map.version,
    } satisfies Saved
  }

  load(data: Json, entityOf: (number: number) => number): () => void {
    const saved = data as Saved
    const restorePlanner = this.planner.load(saved.planner)
    const searcher = saved.searcher === -1 ? -1 : entityOf(saved.searcher)
    if (saved.turn >>> 0 !== saved.turn) throw new PicketError('its turn cannot be read')
    return () => {
      restorePlanner()
      this.searcher = this.walkers.rowOf(searcher) < 0 ? -1 : searcher
      this.turn = saved.turn
      this.version = saved.isStale ? -1 : this.map.version
    }
  }

  private stopWaiting(row: number): void {
    this.walkers.data[row * Walker.width + Walker.waiting] = 0
    if (this.searcher === this.walkers.entities[row]) this.searcher = -1
  }

  private deliver(row: number): void {
    const { corners, cornerCount } = this.planner
    const { data } = this.walkers
    const { to } = this
    const at = row * Walker.width
    if (cornerCount === 0) {
      this.finish(row, FAILED)
      return
    }
    const count = Math.min(cornerCount, MAX_CORNERS)
    for (let i = 0; i < 2 * count; i++) data[at + Walker.corners + i] = corners[i]!
    to.x = data[at + Walker.plannedX]!
    to.y = data[at + Walker.plannedY]!
    this.map.snap(to)
    data[at + Walker.cornerCount] = count
    data[at + Walker.leg] = NEW
    data[at + Walker.whole] = corners[2 * count - 2] === to.x && corners[2 * count - 1] === to.y ? 1 : 0
    this.stopWaiting(row)
  }

  /** Lets out whoever a door has shut on, and plans again for those whose way it has cut. */
  private followMap(): void {
    const { walkers, from, to, map, position } = this
    this.version = map.version
    this.searcher = -1
    for (let row = 0; row < walkers.count; row++) {
      this.straightLine.interrupt(row)
      if (!position.read(walkers.entities[row]!, from)) continue
      if (map.slide(from, to.copy(from))) position.write(walkers.entities[row]!, from.copy(to))
      if (walkers.data[row * Walker.width + Walker.phase] !== MOVING || this.isWayOpen(row)) continue
      walkers.data[row * Walker.width + Walker.cornerCount] = walkers.data[row * Walker.width + Walker.whole] = 0
      this.plan(row)
    }
  }

  /** For the walker that stands at `from`. */
  private isWayOpen(row: number): boolean {
    const { from, to, map } = this
    const { data } = this.walkers
    const first = row * Walker.width + Walker.corners
    if (!(this.placeEnd(row, to) && map.connects(from, to))) return false
    for (let at = first; at < first + 2 * data[row * Walker.width + Walker.cornerCount]!; at += 2) {
      to.x = data[at]!
      to.y = data[at + 1]!
      if (!map.isClear(from, to)) return false
      from.copy(to)
    }
    return true
  }
}
