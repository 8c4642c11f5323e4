/** Keeps the k items with the lowest ranks, in a max-heap once there are k. A tie goes to the lower item. */
export class TopK {
  size = 0
  items: Int32Array = new Int32Array(0)
  ranks: Float64Array = new Float64Array(0)
  /** The rank of the next `offer`, which would be boxed as an argument. */
  rank: number = Number.NaN
  /** No rank above this can get in. A caller that knows of a limit may set it after `start`. */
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

  get isFull(): boolean {
    return this.size === this.limit
  }

  offer(item: number): void {
    if (this.rank > this.threshold) return
    if (this.size < this.limit) {
      this.items[this.size] = item
      this.ranks[this.size++] = this.rank
      if (this.size < this.limit) return
      this.heapify()
    } else if (this.size > 0 && this.beats(item, 0)) this.siftDown(item, 0)
    else return
    this.threshold = this.ranks[0]!
  }

  private heapify(): void {
    for (let at = (this.size >> 1) - 1; at >= 0; at--) {
      this.rank = this.ranks[at]!
      this.siftDown(this.items[at]!, at)
    }
  }

  private siftDown(item: number, at: number): void {
    const { items, ranks, size } = this
    for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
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
