import { Point } from '../../spatial/point.js'
import type { Bounds } from '../../spatial/shapes.js'
import { Lists } from './lists.js'
import type { Polygon } from './polygons.js'

const BUCKETS_PER_POLYGON = 8
const MAX_BUCKETS_ACROSS = 2048

/** A size of bucket that suits so many polygons in an area. */
export function bucketSizeFor(polygons: number, { left, top, right, bottom }: Bounds): number {
  const idealSize = Math.sqrt(((right - left) * (bottom - top)) / (BUCKETS_PER_POLYGON * polygons + 1))
  return Math.max(idealSize, Math.max(right - left, bottom - top) / MAX_BUCKETS_ACROSS) || 1
}

/** A uniform grid that lists the polygons over each bucket. Points outside it map to its outermost buckets. */
export class Buckets {
  readonly columns: number
  readonly size: number = Number.NaN
  /** By bucket, row after row: the ids of its polygons. */
  readonly lists: Lists<Int32Array>
  private readonly rows: number
  private readonly left: number
  private readonly top: number
  private readonly scale: number
  private readonly corner = new Point()

  constructor(whole: Bounds, size: number) {
    this.size = size
    this.scale = 1 / size
    this.left = whole.left
    this.top = whole.top
    this.columns = Math.floor((whole.right - whole.left) * this.scale) + 1
    this.rows = Math.floor((whole.bottom - whole.top) * this.scale) + 1
    this.lists = new Lists(Int32Array, this.columns * this.rows)
  }

  at(point: Point): number {
    const column = Math.max(0, Math.min(this.columns - 1, (point.x - this.left) * this.scale)) | 0
    const row = Math.max(0, Math.min(this.rows - 1, (point.y - this.top) * this.scale)) | 0
    return row * this.columns + column
  }

  /**
   * Writes the buckets under an area afresh. `polygons` has all that reach them, in the order that breaks ties. The
   * area and the polygons' bounds count as `margin` larger all round.
   */
  fill(area: Bounds, polygons: readonly Pick<Polygon, 'id' | 'bounds'>[], margin: number): void {
    const { columns, lists } = this
    const { left, top, right, bottom } = this.spanOf(area, margin)
    const width = right - left + 1
    const eachEntry = (visit: (local: number, bucket: number, id: number) => void): void => {
      for (const { bounds, id } of polygons) {
        const span = this.spanOf(bounds, margin)
        for (let y = Math.max(top, span.top); y <= Math.min(bottom, span.bottom); y++) {
          for (let x = Math.max(left, span.left); x <= Math.min(right, span.right); x++) {
            visit((y - top) * width + x - left, y * columns + x, id)
          }
        }
      }
    }
    const counts = new Int32Array(width * (bottom - top + 1))
    eachEntry((local) => counts[local]!++)
    for (let y = top, local = 0; y <= bottom; y++) {
      for (let x = left; x <= right; x++) lists.resize(y * columns + x, counts[local++]!)
    }
    eachEntry((local, bucket, id) => {
      lists.values[lists.ranges[2 * bucket + 1]! - counts[local]!--] = id
    })
  }

  /** The first and last column and row under a box and its margin. */
  private spanOf({ left, top, right, bottom }: Bounds, margin: number): Bounds {
    const { corner, columns } = this
    corner.x = left - margin
    corner.y = top - margin
    const first = this.at(corner)
    corner.x = right + margin
    corner.y = bottom + margin
    const last = this.at(corner)
    return { left: first % columns, top: (first / columns) | 0, right: last % columns, bottom: (last / columns) | 0 }
  }
}
