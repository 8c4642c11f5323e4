/** Lists of numbers in one array. List `n` is `values` from `ranges[2n]` up to `ranges[2n + 1]`. */
export class Lists<T extends Float64Array | Int32Array> {
  ranges: Int32Array
  values: T
  private readonly Values: new (
    length: number,
  ) => T
  /** Where the unused end of `values` starts. */
  private used = 0

  constructor(Values: new (length: number) => T, count: number) {
    this.Values = Values
    this.ranges = new Int32Array(2 * count)
    this.values = new Values(0)
  }

  set(n: number, list: readonly number[]): void {
    this.resize(n, list.length)
    this.values.set(list, this.ranges[2 * n])
  }

  /** Gives a list a new length, and leaves its values for the caller to write. It may move the other lists. */
  resize(n: number, length: number): void {
    this.ranges = withRoomFor(this.ranges, 2 * n + 2)
    const { ranges } = this
    if (length > ranges[2 * n + 1]! - ranges[2 * n]!) {
      if (this.used + length > this.values.length) this.repack(length)
      ranges[2 * n] = this.used
      this.used += length
    }
    ranges[2 * n + 1] = ranges[2 * n]! + length
  }

  /** Closes the gaps that lists have left. The room to spare keeps that rare. */
  private repack(extra: number): void {
    const { ranges, values: old } = this
    let needed = extra
    for (let at = 0; at < ranges.length; at += 2) needed += ranges[at + 1]! - ranges[at]!
    const values = new this.Values(Math.max(2 * needed, ranges.length / 2))
    let used = 0
    for (let at = 0; at < ranges.length; at += 2) {
      const first = ranges[at]!
      ranges[at] = used
      for (let i = first; i < ranges[at + 1]!; i++) values[used++] = old[i]!
      ranges[at + 1] = used
    }
    this.values = values
    this.used = used
  }
}

/** The array itself if it is long enough, or else a longer copy. */
export function withRoomFor(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array
  const longer = new Int32Array(2 * length)
  longer.set(array)
  return longer
}
