import type { Vec2 } from '../../core/math.js'
import type { Bounds } from '../../spatial/shapes.js'
import type { Place } from '../model/locate.js'

/** In CSS pixels from the canvas's top left corner. */
export interface ScreenPoint extends Readonly<Vec2> {
  /** Greater is further from the camera. Always 0 in a flat view. */
  readonly depth: number
}

/** How the game's canvas shows the world. */
export interface Projection {
  readonly canvas: HTMLCanvasElement
  /** Reads the camera, and returns where the canvas is in the window. Call it before a batch of the other calls. */
  measure(): DOMRect
  /** Numbers that change whenever the view does. */
  cameraState(): readonly number[]
  /** Undefined for a place behind the camera. */
  toScreen(place: Place): ScreenPoint | undefined
  /** The parts of a line that are in front of the camera. */
  lineToScreen(places: readonly Place[]): ScreenPoint[][]
  /** The part of a polygon that is in front of the camera. */
  polygonToScreen(places: readonly Place[]): ScreenPoint[]
  /** The ground that is in view, up to `reach` each way from `centre()`. */
  bounds(reach: number): Bounds
  /** The middle of a flat view, or where a 3D camera is. */
  centre(): Place
}

export const EVERYWHERE: Bounds = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }

export function boundsAround(points: readonly Readonly<Vec2>[]): Bounds {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)]
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) }
}

export function clampedTo({ left, top, right, bottom }: Bounds, { x, y }: Place, reach: number): Bounds {
  return {
    left: Math.max(left, x - reach),
    top: Math.max(top, y - reach),
    right: Math.min(right, x + reach),
    bottom: Math.min(bottom, y + reach),
  }
}
