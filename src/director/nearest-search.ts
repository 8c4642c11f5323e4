import { type BoxTree, MAX_DEPTH } from '../spatial/box-tree.js'
import { Point } from '../spatial/point.js'
import type { TopK } from './top-k.js'

/** How a distance becomes a rank: as it is, less the margin, or with the margin taken off and put back. */
export const [PLAIN, FAVOURED, RESTORED] = [0, 1, 2]

/** Offers a `TopK` the items of a tree that can get into it, nearest box first. */
export class NearestSearch {
  readonly from: Point = new Point()
  private readonly best: TopK
  private readonly share: number
  private readonly margin: number
  /** The nodes still to visit, each with its squared distance. */
  private readonly stack = new Int32Array(MAX_DEPTH + 1)
  private readonly squares = new Float64Array(MAX_DEPTH + 1)
  /** By item: equal to `turn` if it is left out of this search. */
  private skipped = new Int32Array(0)
  private turn = 0
  private ranking = PLAIN
  /** Nothing at a greater squared distance can get in. It spares most boxes and points a square root. */
  private reach = Number.NaN
  /** Nothing at a lesser one can tie with the worst item so far. */
  private edge = Number.NaN
  /** The argument of `rank`, which would be boxed. */
  private squared = Number.NaN

  constructor(best: TopK, share: number, margin: number) {
    this.best = best
    this.share = share
    this.margin = margin
  }

  /** Begins a search for so many of the items below `items`. */
  start(wanted: number, items: number): void {
    if (this.skipped.length < items || this.turn === 2 ** 30 - 1) {
      this.skipped = new Int32Array(2 * items)
      this.turn = 0
    }
    this.turn++
    this.best.start(wanted)
  }

  /** Leaves an item out of this search. False if it was left out already. */
  skip(item: number): boolean {
    if (this.skipped[item] === this.turn) return false
    this.skipped[item] = this.turn
    return true
  }

  search(tree: BoxTree, ranking: number): void {
    if (tree.nodeCount === 0) return
    const { stack, squares } = this
    const { links, boxes } = tree
    const { x, y, height } = this.from
    this.ranking = ranking
    this.updateReach()
    stack[0] = 0
    squares[0] = 0
    for (let top = 0; top >= 0; top--) {
      if (squares[top]! > this.reach) continue
      const node = stack[top]!
      if (squares[top]! >= this.edge && this.losesTie(top, tree.lowest[node]!)) continue
      const child = links[2 * node]!
      if (child < 0) {
        this.offerLeaf(tree, ~child, links[2 * node + 1]!)
        continue
      }
      for (let i = 0, at = 6 * child; i < 2; i++, at += 6) {
        const dx = positive(boxes[at]! - x) + positive(x - boxes[at + 3]!)
        const dy = positive(boxes[at + 1]! - y) + positive(y - boxes[at + 4]!)
        const dh = positive(boxes[at + 2]! - height) + positive(height - boxes[at + 5]!)
        squares[top + i] = dx * dx + dy * dy + dh * dh
      }
      const toFirst = squares[top]!
      const toSecond = squares[top + 1]!
      const firstAt = +(toFirst <= toSecond)
      stack[top + firstAt] = child
      squares[top + firstAt] = toFirst
      stack[top + 1 - firstAt] = child + 1
      squares[top + 1 - firstAt] = toSecond
      top += 2
    }
  }

  private losesTie(top: number, lowest: number): boolean {
    const { best } = this
    this.squared = this.squares[top]!
    this.rank()
    return best.isFull && best.rank >= best.threshold && lowest > best.items[0]!
  }

  private offerLeaf({ items, points }: BoxTree, first: number, end: number): void {
    const { x, y, height } = this.from
    for (let i = first; i < end; i++) {
      const item = items[i]!
      const dx = points[3 * item]! - x
      const dy = points[3 * item + 1]! - y
      const dh = points[3 * item + 2]! - height
      const squared = dx * dx + dy * dy + dh * dh
      if (!(squared <= this.reach) || this.skipped[item] === this.turn) continue
      this.squared = squared
      this.rank()
      this.best.offer(item)
      if (this.best.isFull) this.updateReach()
    }
  }

  /** Sets `best.rank`. It never falls as the distance grows, so a box's rank is a bound for all that is in it. */
  private rank(): void {
    const { best, share, margin, ranking } = this
    best.rank = Math.sqrt(this.squared)
    if (ranking !== PLAIN) best.rank = best.rank * share - margin
    if (ranking === RESTORED) best.rank = (best.rank + margin) / share
  }

  private updateReach(): void {
    const { threshold } = this.best
    const distance = this.ranking === FAVOURED ? (threshold + this.margin) / this.share : threshold
    const slack = (Math.abs(distance) + this.margin) * 1e-12
    const outer = distance + slack
    // A distance whose square overflows counts as nowhere.
    this.reach = Math.min(outer * Math.abs(outer), Number.MAX_VALUE)
    this.edge = (distance - slack) * Math.abs(distance - slack)
  }
}

/** A gap, or 0 if it is negative. It has no branch, since a search would mispredict one. */
function positive(gap: number): number {
  return gap / 2 + Math.abs(gap / 2)
}
