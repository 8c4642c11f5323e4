import { NO_CELL, octileCost, Search } from './search.js'
import type { Terrain } from './terrain.js'

/** A goal gets a flow field once this many searches have asked for it. */
const POPULAR_REQUESTS = 4
const TALLY_BITS = 6
/** A field also serves a goal near its own, if the agent's distance is at least this many times their gap. */
const MIN_DISTANCE_RATIO = 5

export type SavedFields = {
  /** For each field: its goal, the number of settled cells, and its last use. */
  readonly fields: readonly (readonly [number, number, number])[]
  readonly tally: readonly number[]
  readonly uses: number
}

/** An LRU cache of flow fields, which agents share. Each is expanded only as far as the agents that use it. */
export class FlowFields {
  readonly searches: Search[] = []
  /** How many of the searches are in use. */
  count = 0
  private readonly terrain: Terrain
  private readonly lastUse: Float64Array
  /** A hash table of recent goals and their request counts. On a collision the newer goal replaces the older. */
  private readonly tally = new Int32Array(2 << TALLY_BITS)
  private uses = 0

  constructor(terrain: Terrain, limit: number) {
    this.terrain = terrain
    this.lastUse = new Float64Array(limit)
  }

  /** The field that leads from a cell toward a goal, if the goal has one or has just become popular enough. */
  find(from: number, goal: number): Search | undefined {
    let chosen = this.nearestTo(goal, (this.costBetween(from, goal) / MIN_DISTANCE_RATIO) | 0)
    if (chosen < 0 && this.isPopular(goal)) {
      chosen = this.count < this.lastUse.length ? this.count++ : this.oldest()
      this.searchAt(chosen).start(goal, NO_CELL)
    }
    if (chosen < 0) return undefined
    this.lastUse[chosen] = ++this.uses
    return this.searches[chosen]
  }

  /** The field that was used last. */
  latest(): Search | undefined {
    return this.searches.find((_, i) => i < this.count && this.lastUse[i] === this.uses)
  }

  save(): SavedFields {
    const fields = this.searches.slice(0, this.count)
    return {
      fields: fields.map(({ goal, settled }, i) => [goal, settled, this.lastUse[i]!]),
      tally: [...this.tally],
      uses: this.uses,
    }
  }

  fits({ fields, tally, uses }: SavedFields): boolean {
    const isField = ([goal, ...counts]: readonly number[]): boolean =>
      goal! in this.terrain.moves && counts.length === 2 && counts.every(Number.isInteger)
    return (
      fields.length <= this.lastUse.length &&
      fields.every(isField) &&
      tally.length === this.tally.length &&
      Number.isInteger(uses)
    )
  }

  restore({ fields, tally, uses }: SavedFields): void {
    this.count = fields.length
    this.tally.set(tally)
    this.uses = uses
    fields.forEach(([goal, settled, lastUse], i) => {
      this.searchAt(i).start(goal, NO_CELL)
      this.searchAt(i).grow(settled, NO_CELL)
      this.lastUse[i] = lastUse
    })
  }

  /** The field whose own goal is the shortest walk from this one, if that costs at most `limit`. */
  private nearestTo(goal: number, limit: number): number {
    let nearest = -1
    let least = limit + 1
    for (let i = 0; i < this.count; i++) {
      const field = this.searches[i]!
      if (field.goal === goal) return i
      if (!field.isSettled(goal) || field.costOf(goal) >= least) continue
      nearest = i
      least = field.costOf(goal)
    }
    return nearest
  }

  private isPopular(goal: number): boolean {
    const { tally } = this
    const at = 2 * (Math.imul(goal, 0x9e3779b9) >>> (32 - TALLY_BITS))
    const asked = tally[at] === goal ? tally[at + 1]! + 1 : 1
    tally[at] = goal
    tally[at + 1] = asked % POPULAR_REQUESTS
    return asked === POPULAR_REQUESTS && this.lastUse.length > 0
  }

  private oldest(): number {
    let oldest = 0
    for (let i = 1; i < this.count; i++) if (this.lastUse[i]! < this.lastUse[oldest]!) oldest = i
    return oldest
  }

  private searchAt(index: number): Search {
    this.searches[index] ??= new Search(this.terrain)
    return this.searches[index]
  }

  private costBetween(a: number, b: number): number {
    const { columns } = this.terrain.walls
    return octileCost((a % columns) - (b % columns), ((a / columns) | 0) - ((b / columns) | 0))
  }
}
