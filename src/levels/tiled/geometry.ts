// Where an object lies in the world.
import { cos, sin, type Vec2 } from '../../core/math.js'
import { cornersOf, type Outline, type Rectangle } from '../model.js'
import type { Projection } from './projection.js'
import type { Tileset } from './tilesets.js'

/** The fields of an object that place and shape it. */
export interface Geometry {
  readonly x?: number
  readonly y?: number
  readonly width?: number
  readonly height?: number
  /** Degrees clockwise, around `x` and `y`. */
  readonly rotation?: number
  readonly gid?: number
  readonly point?: boolean
  readonly ellipse?: boolean
  readonly capsule?: boolean
  readonly text?: unknown
  readonly polygon?: Vec2[]
  readonly polyline?: Vec2[]
}

export interface Placement {
  readonly object: Geometry
  /** Set for a tile object. */
  readonly tileset: Tileset | undefined
  /** Of its layer and the groups around that. */
  readonly offset: Readonly<Vec2>
  readonly projection: Projection
}

const SEGMENTS_PER_QUARTER = 8

export function hasOutline(placement: Placement): boolean {
  const { point, text, polyline, polygon } = placement.object
  const line = polyline ?? polygon
  if (line) return line.length > 0
  const { width, height } = boxOf(placement)
  return !point && !text && (width !== 0 || height !== 0)
}

/** The object's centre, with its size. */
export function centreOf(placement: Placement): Rectangle {
  const { x, y, width, height } = boxOf(placement)
  return { ...place({ x: x + width / 2, y: y + height / 2 }, placement), width, height }
}

export function outlineOf(placement: Placement): Outline {
  const { polyline, polygon, ellipse, capsule } = placement.object
  const box = boxOf(placement)
  const radius = Math.min(box.width, box.height) / 2
  let points = polyline ?? polygon
  const closed = !polyline && (polygon !== undefined || radius !== 0)
  if (ellipse) points ??= rounded(box, box.width / 2, box.height / 2)
  if (capsule) points ??= rounded(box, radius, radius)
  return { points: (points ?? cornersOf(box)).map((point) => place(point, placement)), closed }
}

/** The object's rectangle before it is turned, measured from its own position. */
function boxOf({ object, tileset, projection }: Placement): Rectangle {
  if (!tileset) return { x: 0, y: 0, width: object.width ?? 0, height: object.height ?? 0 }
  // An isometric sprite stands upright at its position, so its picture's size says nothing of the ground.
  const side = projection.tileHeight
  if (projection.isIsometric) return { x: -side / 2, y: -side / 2, width: side, height: side }
  const width = object.width || tileset.tilewidth || projection.tileWidth
  const height = object.height || tileset.tileheight || projection.tileHeight
  const { objectalignment = 'unspecified' } = tileset
  const anchor = objectalignment === 'unspecified' ? 'bottomleft' : objectalignment
  const share = (low: string, high: string): number => (anchor.includes(low) ? 0 : anchor.includes(high) ? 1 : 0.5)
  return { x: -width * share('left', 'right'), y: -height * share('top', 'bottom'), width, height }
}

function place(point: Readonly<Vec2>, { object, offset, projection }: Placement): Vec2 {
  const { x, y } = projection.rotate(point, object.rotation ?? 0)
  return { x: offset.x + (object.x ?? 0) + x, y: offset.y + (object.y ?? 0) + y }
}

/** A box with rounded corners, clockwise from its right side. */
function rounded({ x, y, width, height }: Rectangle, radiusX: number, radiusY: number): Vec2[] {
  const inner = cornersOf({ x: x + radiusX, y: y + radiusY, width: width - 2 * radiusX, height: height - 2 * radiusY })
  return [2, 3, 0, 1].flatMap((corner, quarter) =>
    Array.from({ length: SEGMENTS_PER_QUARTER + 1 }, (_, step) => {
      const angle = ((quarter + step / SEGMENTS_PER_QUARTER) * Math.PI) / 2
      return { x: inner[corner]!.x + radiusX * cos(angle), y: inner[corner]!.y + radiusY * sin(angle) }
    }),
  )
}
