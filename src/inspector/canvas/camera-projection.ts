import { refuseSetting } from '../../core/settings.js'
import type { Up } from '../../spatial/axes.js'
import type { Bounds } from '../../spatial/shapes.js'
import type { Place } from '../model/locate.js'
import { type ClipPoint, clipLine, clipPolygon, isInDepthRange } from './clipping.js'
import { boundsAround, clampedTo, EVERYWHERE, type Projection, type ScreenPoint } from './projection.js'

/** A row of the matrix, or a plane: the factors of a place's x, y and height, and a constant. */
type Row = readonly [number, number, number, number]

/** A view through a 3D camera's view-projection matrix. */
export class CameraProjection implements Projection {
  readonly canvas: HTMLCanvasElement
  private readonly readMatrix: () => ArrayLike<number>
  /** The matrix's columns for a place's x, y and height, and for the constant. */
  private readonly columns: Row
  private rows: readonly Row[] = []
  private size = { width: 0, height: 0 }

  constructor(canvas: HTMLCanvasElement, viewProjection: () => ArrayLike<number>, up: Up) {
    this.canvas = canvas
    this.readMatrix = viewProjection
    this.columns = up === 'y' ? [0, 2, 1, 3] : [0, 1, 2, 3]
  }

  measure(): DOMRect {
    const matrix = this.readMatrix()
    if (matrix?.length !== 16 || typeof matrix[0] !== 'number')
      refuseSetting('the result of viewProjection', 'a list of 16 numbers', matrix)
    this.rows = [0, 1, 2, 3].map((row) => rowOf((i) => matrix[4 * this.columns[i]! + row]!))
    const box = this.canvas.getBoundingClientRect()
    this.size = box
    return box
  }

  cameraState(): number[] {
    return this.rows.flat()
  }

  toScreen(place: Place): ScreenPoint | undefined {
    const point = this.toClip(place)
    return isInDepthRange(point) ? this.divide(point) : undefined
  }

  lineToScreen(places: readonly Place[]): ScreenPoint[][] {
    return clipLine(places.map((place) => this.toClip(place))).map((run) => run.map((point) => this.divide(point)))
  }

  polygonToScreen(places: readonly Place[]): ScreenPoint[] {
    return clipPolygon(places.map((place) => this.toClip(place))).map((point) => this.divide(point))
  }

  bounds(reach: number): Bounds {
    const sides = (axis: number): Row[] => [this.sideOf(axis, -1), this.sideOf(axis, 1)]
    const corners = sides(0).flatMap((x) => sides(1).flatMap((y) => sides(2).map((z) => meetingOf(x, y, z))))
    // With an infinite far plane or reversed depth, some corners are at infinity or behind the camera.
    const isBounded = corners.every((corner) => Number.isFinite(corner.x + corner.y) && this.toClip(corner)[3] > 0)
    return clampedTo(isBounded ? boundsAround(corners) : EVERYWHERE, this.centre(), reach)
  }

  centre(): Place {
    const [x, y, , w] = this.rows
    const eye = meetingOf(x!, y!, w!)
    // An orthographic camera has no eye point, so the middle of its near plane stands in.
    return Number.isFinite(eye.x + eye.y) ? eye : meetingOf(x!, y!, this.sideOf(2, -1))
  }

  private toClip({ x, y, height = 0 }: Place): ClipPoint {
    return rowOf((i) => {
      const row = this.rows[i]!
      return row[0] * x + row[1] * y + row[2] * height + row[3]
    })
  }

  private divide([x, y, z, w]: ClipPoint): ScreenPoint {
    const { width, height } = this.size
    // w grows with distance under perspective, and z does without it.
    return { x: ((1 + x / w) * width) / 2, y: ((1 - y / w) * height) / 2, depth: w + z }
  }

  /** The side of the frustum at which an axis of clip space is -1 or 1. */
  private sideOf(axis: number, sign: number): Row {
    return rowOf((i) => this.rows[3]![i]! - sign * this.rows[axis]![i]!)
  }
}

function rowOf(part: (i: number) => number): Row {
  return [part(0), part(1), part(2), part(3)]
}

/** Where three planes meet, by Cramer's rule. It is not finite if two are parallel. */
function meetingOf(a: Row, b: Row, c: Row): Place {
  const minor = (i: number, j: number): number => b[i]! * c[j]! - b[j]! * c[i]!
  const determinant = (i: number, j: number, k: number): number =>
    a[i]! * minor(j, k) - a[j]! * minor(i, k) + a[k]! * minor(i, j)
  const whole = -determinant(0, 1, 2)
  return { x: determinant(3, 1, 2) / whole, y: determinant(0, 3, 2) / whole, height: determinant(0, 1, 3) / whole }
}
