import { Point } from '../../spatial/point.js'
import type { Bounds } from '../../spatial/shapes.js'

const BUCKETS_PER_BOX = 8
const MAX_BUCKETS_ACROSS = 2048

/** A uniform grid that lists the boxes overlapping each bucket. Points outside it map to its outermost buckets. */
export class Buckets {
  readonly columns: number
  /** Bucket `b` lists `boxes` from `starts[b]` up to `starts[b + 1]`. */
  readonly starts: Int32Array
  readonly boxes: Int32Array
  private readonly rows: number
  private readonly left: number
  private readonly top: number
  private readonly scale: number

  /** Each box counts as `margin` larger all round. */
  constructor(boxes: readonly Bounds[], whole: Bounds, margin: number) {
    const width = whole.right - whole.left
    const height = whole.bottom - whole.top
    const idealSize = Math.sqrt((width * height) / (BUCKETS_PER_BOX * boxes.length + 1))
    this.scale = 1 / (Math.max(idealSize, Math.max(width, height) / MAX_BUCKETS_ACROSS) || 1)
    this.left = whole.left
    this.top = whole.top
    this.columns = Math.floor(width * this.scale) + 1
    this.rows = Math.floor(height * this.scale) + 1

    const corner = new Point()
    const bucketAt = (x: number, y: number): number => {
      corner.x = x
      corner.y = y
      return this.at(corner)
    }
    const eachEntry = (visit: (bucket: number, box: number) => void): void =>
      boxes.forEach(({ left, top, right, bottom }, box) => {
        const first = bucketAt(left - margin, top - margin)
        const last = bucketAt(right + margin, bottom + margin)
        const across = (last - first) % this.columns
        for (let row = first; row <= last; row += this.columns) {
          for (let bucket = row; bucket <= row + across; bucket++) visit(bucket, box)
        }
      })
    const starts = new Int32Array(this.columns * this.rows + 2)
    eachEntry((bucket) => starts[bucket + 2]!++)
    for (let i = 2; i < starts.length; i++) starts[i]! += starts[i - 1]!
    this.starts = starts
    this.boxes = new Int32Array(starts.at(-1)!)
    eachEntry((bucket, box) => {
      this.boxes[starts[bucket + 1]!++] = box
    })
  }

  at(point: Point): number {
    const column = Math.max(0, Math.min(this.columns - 1, (point.x - this.left) * this.scale)) | 0
    const row = Math.max(0, Math.min(this.rows - 1, (point.y - this.top) * this.scale)) | 0
    return row * this.columns + column
  }
}
