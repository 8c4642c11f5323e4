/** Lists of numbers, end to end. List `n` is `values` from `starts[n]` up to `starts[n + 1]`. */
export class Lists {
  readonly starts: Int32Array
  readonly values: Float64Array

  constructor(lists: readonly (readonly number[])[]) {
    this.starts = new Int32Array(lists.length + 1)
    for (let n = 0; n < lists.length; n++) this.starts[n + 1] = this.starts[n]! + lists[n]!.length
    this.values = new Float64Array(this.starts[lists.length]!)
    for (let n = 0; n < lists.length; n++) this.values.set(lists[n]!, this.starts[n])
  }
}
