import type { CellIndex } from '../spatial/cell-index.js'
import type { IndexedSet } from '../spatial/entity-sets.js'
import { Point } from '../spatial/point.js'
import { type ItemList, tooManyItems } from './item-list.js'
import { MAX_ITEMS } from './query.js'

const SORT_GAPS = [701, 301, 132, 57, 23, 10, 4, 1]

/** Only the count of calls, which says when a set must be indexed again. */
type Environment = { readonly calls: number }

/** Finds the members of a set within one radius of any place. The querier is always left out. */
export class Neighbours {
  private readonly set: IndexedSet
  private readonly radius: number
  private readonly environment: Environment
  private readonly point = new Point()

  constructor(set: IndexedSet, radius: number, environment: Environment) {
    this.set = set.expect(radius)
    this.radius = radius
    this.environment = environment
  }

  /** Also leaves out the item being tested. */
  count(centre: Point, querier: number, item: number | null): number {
    const index = this.index()
    let count = 0
    for (let i = index.collect(centre) - 1; i >= 0; i--) {
      const entity = index.entities[index.found[i]!]!
      if (entity !== querier && entity !== item && this.set.has(entity)) count++
    }
    return count
  }

  /** Adds the members to a list, sorted by position. */
  gather(centre: Point, querier: number, into: ItemList): void {
    const { point } = this
    const index = this.index()
    const count = index.collect(centre)
    if (count > MAX_ITEMS + 1) throw tooManyItems()
    sortFound(index, count)
    for (let i = 0; i < count; i++) {
      const slot = index.found[i]!
      if (index.entities[slot] !== querier) into.add(index.read(slot, point), index.entities[slot]!)
    }
  }

  private index(): CellIndex {
    const index = this.set.at(this.environment.calls)
    index.radius = this.radius
    return index
  }
}

/** By place, as a set's own order may not survive a restore. A Shell sort, because it allocates nothing. */
function sortFound(index: CellIndex, count: number): void {
  const { found } = index
  for (let pass = 0; pass < SORT_GAPS.length; pass++) {
    const gap = SORT_GAPS[pass]!
    for (let i = gap; i < count; i++) {
      const slot = found[i]!
      let at = i
      for (; at >= gap && comesBefore(index, slot, found[at - gap]!); at -= gap) found[at] = found[at - gap]!
      found[at] = slot
    }
  }
}

function comesBefore(index: CellIndex, a: number, b: number): boolean {
  const order = index.compare(a, b)
  return order === 0 ? index.ranks[a]! < index.ranks[b]! : order < 0
}
