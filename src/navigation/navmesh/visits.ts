import { withRoomFor } from './lists.js'

/** The polygons that one search has met. A polygon lies in many buckets, and needs only one look. */
export class Visits {
  private stamps: Int32Array = new Int32Array(0)
  private stamp = 0

  /** Forgets them all. Ids are below `count`. */
  start(count: number): void {
    this.stamps = withRoomFor(this.stamps, count)
    if (++this.stamp < 2 ** 30) return
    this.stamps.fill(0)
    this.stamp = 1
  }

  /** True only the first time. */
  add(polygon: number): boolean {
    if (this.stamps[polygon] === this.stamp) return false
    this.stamps[polygon] = this.stamp
    return true
  }
}
