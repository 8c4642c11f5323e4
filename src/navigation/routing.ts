import type { SystemContext } from '../system/index.js'
import { MapFollower } from './map-follower.js'
import type { Orders } from './orders.js'
import type { MapSet } from './path-map.js'
import { PathSearch } from './path-search.js'
import { Flag, MOVING, WALKER } from './walker.js'

const Walker = WALKER

/** The share of the budget that reviews may take. They have it even when others wait, so that none starves. */
const REVIEW_SHARE = 0.25
const MAX_ROW = 2 ** 29

const STATE = {
  /** The rows from which to look for the next walker that waits, and the next to review. */
  turn: { max: MAX_ROW },
  reviewTurn: { max: MAX_ROW },
  /** How many more rows may need a review. */
  reviewsLeft: { max: MAX_ROW },
  /** Work beyond the budget of earlier ticks, in all and for reviews. A search on the grid is never cut short. */
  debt: 'number',
  reviewDebt: 'number',
} as const

/** Shares each tick's budget among the walkers that need a search, in turn. */
export class Routing {
  readonly search: PathSearch
  private readonly orders: Orders
  private readonly agents: SystemContext['agents']
  private readonly follower: MapFollower
  private readonly state: Record<keyof typeof STATE, number>
  /** Of this tick's budget. */
  private left = 0

  constructor(context: SystemContext, orders: Orders) {
    this.orders = orders
    this.agents = context.agents
    this.search = new PathSearch(context, orders)
    this.follower = new MapFollower(context, orders)
    this.state = context.numbers('routing', STATE)
  }

  tick(budget: number, clock: { readonly dt: number }): void {
    const { orders, search, state } = this
    if (this.follower.collect()) {
      search.goals.restartFields()
      this.follower.follow()
      search.restart()
      state.reviewsLeft = orders.walkers.count
    }
    orders.setbacks.tick(clock, this.onExpiry)
    this.left = (budget - state.debt) | 0
    this.finishSearch()
    this.review(Math.ceil(budget * REVIEW_SHARE) | 0)
    this.serve()
    state.debt = Math.max(0, -this.left)
  }

  setMaps(maps: MapSet): void {
    const { orders, follower } = this
    this.useMaps(maps)
    this.search.goals.rows.clear()
    follower.changeEverything()
    const { data, count } = orders.walkers
    for (let row = 0, at = 0; row < count; row++, at += Walker.width) {
      orders.startOver(row)
      // The default radius may have changed with the map, and so its node's acceptance.
      this.agents.wake(orders.walkers.entities[row]!)
      // A slot that it has reached is a place on the old level.
      if (data[at + Walker.phase] !== MOVING) data[at + Walker.flags]! &= ~Flag.Returns
      data[at + Walker.group] = 0
    }
  }

  /** Leaves the walkers as they are. */
  useMaps(maps: MapSet): void {
    this.orders.bodies.setMaps(maps)
    this.search.useNewMaps()
    this.follower.startWatching()
  }

  beforeSnapshot(): void {
    this.follower.collect()
    this.search.beforeSnapshot()
  }

  afterRestore(): void {
    this.follower.skipChanges()
    this.search.afterRestore()
  }

  private readonly onExpiry = (row: number): void => {
    const { data, count } = this.orders.walkers
    if ((data[row * Walker.width + Walker.flags]! & Flag.Holding) !== 0) this.orders.searchAgain(row)
    else this.state.reviewsLeft = count
  }

  private serve(): void {
    const { orders, state } = this
    const { walkers, straightLine } = orders
    let turn = state.turn | 0
    for (let unvisited = walkers.count; unvisited > 0 && this.left > 0; unvisited--) {
      const row = turn < walkers.count ? turn : 0
      turn = row + 1
      if (!straightLine.needsSteering(row) || walkers.data[row * Walker.width + Walker.waiting] === 0) continue
      this.left -= this.search.begin(row, false)
      this.finishSearch(true)
    }
    state.turn = turn
  }

  private review(share: number): void {
    const { orders, state } = this
    const { data, entities, count } = orders.walkers
    // The share accrues only on ticks with some budget left, so that costly reviews cannot take all of those.
    if (this.left <= 0) return
    const stopAt = this.left - share + state.reviewDebt
    for (; state.reviewsLeft > 0 && count > 0 && this.left > stopAt; state.reviewsLeft--) {
      const row = state.reviewTurn < count ? state.reviewTurn | 0 : 0
      const at = row * Walker.width
      state.reviewTurn = row + 1
      if ((data[at + Walker.flags]! & Flag.NeedsReview) === 0 || !orders.setbacks.mayReview(entities[row]!)) continue
      data[at + Walker.flags]! &= ~Flag.NeedsReview
      if (data[at + Walker.waiting] !== 0 || (data[at + Walker.flags]! & Flag.Holding) !== 0) continue
      this.left -= this.search.begin(row, true)
      this.finishSearch(true)
    }
    state.reviewDebt = Math.max(0, stopAt - this.left)
  }

  /** Goes on with the search under way, if any. A new one always gets a first slice, which on the grid is all of it. */
  private finishSearch(isNew = false): void {
    for (; this.orders.searcher >= 0 && (isNew || this.left > 0); isNew = false) {
      this.left -= this.search.advance(Math.max(1, this.left))
    }
  }
}
