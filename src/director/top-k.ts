/** Keeps the k items with the lowest ranks, in a max-heap. A tie goes to the lower item. */
export class TopK {
  size = 0
  items: Int32Array = new Int32Array(0)
  ranks: Float64Array = new Float64Array(0)
  /** The rank of the next `offer`, which would be boxed as an argument. */
  rank: number = Number.NaN
  /** No rank above this can get in. */
  threshold: number = Number.NaN
  private limit = 0

  start(limit: number): void {
    this.size = 0
    this.limit = limit
    this.threshold = limit > 0 ? Infinity : -Infinity
    if (limit <= this.items.length) return
    this.items = new Int32Array(2 * limit)
    this.ranks = new Float64Array(2 * limit)
  }

  offer(item: number): void {
    if (this.size < this.limit) this.siftUp(item, this.size++)
    else if (this.size > 0 && this.beats(item, 0)) this.siftDown(item)
    if (this.size === this.limit && this.size > 0) this.threshold = this.ranks[0]!
  }

  private siftUp(item: number, at: number): void {
    for (; at > 0 && !this.beats(item, (at - 1) >> 1); at = (at - 1) >> 1) this.move((at - 1) >> 1, at)
    this.items[at] = item
    this.ranks[at] = this.rank
  }

  private siftDown(item: number): void {
    const { items, ranks, size } = this
    let at = 0
    for (let child = 1; child < size; child = 2 * at + 1) {
      const next = child + 1
      if (
        next < size &&
        (ranks[next]! > ranks[child]! || (ranks[next] === ranks[child] && items[next]! > items[child]!))
      )
        child++
      if (!this.beats(item, child)) break
      this.move(child, at)
      at = child
    }
    items[at] = item
    ranks[at] = this.rank
  }

  private beats(item: number, at: number): boolean {
    return this.rank < this.ranks[at]! || (this.rank === this.ranks[at] && item < this.items[at]!)
  }

  private move(from: number, to: number): void {
    this.items[to] = this.items[from]!
    this.ranks[to] = this.ranks[from]!
  }
}
