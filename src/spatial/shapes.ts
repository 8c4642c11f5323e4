import { checkOptions } from '../core/errors.js'
import type { Axes } from './axes.js'
import type { Point } from './point.js'

interface Painted {
  /** As 0xRRGGBB. */
  readonly color: number
  /** Default 1. */
  readonly alpha?: number
}

interface At extends Painted {
  readonly x: number
  readonly y: number
  /** In 3D. Default 0. */
  readonly height?: number
}

interface Through extends Painted {
  /** x, y, x, y and so on. */
  readonly points: readonly number[]
  /** In 3D: one for each point. Default all 0. */
  readonly heights?: readonly number[]
}

/** A piece of a system's debug drawing, in world units, for any renderer. Its x and y lie on the ground, whatever is up. */
export type Shape =
  | (Through & { readonly kind: 'line' })
  | (Through & { readonly kind: 'polygon'; readonly filled?: boolean })
  | (At & { readonly kind: 'circle'; readonly radius: number; readonly filled?: boolean })
  /** Of one size on the screen, whatever the zoom. */
  | (At & { readonly kind: 'point' })
  | (At & { readonly kind: 'text'; readonly text: string })

/** The part of the world that a drawing has to cover. */
export interface Bounds {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

/** What to draw. By default, everything. */
export interface ShapeFilter {
  readonly entity?: number
  readonly within?: Bounds
}

/** The place of a point, circle or text. A flat game's shapes have no height. */
export function shapeAt({ up }: Axes, { x, y, height }: Point): Pick<At, 'x' | 'y' | 'height'> {
  return up ? { x, y, height } : { x, y }
}

/** The course of a line or polygon. */
export function shapeThrough({ up }: Axes, through: readonly Point[]): Pick<Through, 'points' | 'heights'> {
  const points = through.flatMap(({ x, y }) => [x, y])
  return up ? { points, heights: through.map(({ height }) => height) } : { points }
}

export function checkFilter(filter: ShapeFilter): void {
  checkOptions('shapes', filter, ['entity', 'within'])
}

/** Whether a place lies in the bounds, or within `margin` of them. */
export function isWithin(bounds: Bounds | undefined, x: number, y: number, margin = 0): boolean {
  if (!bounds) return Number.isFinite(x + y)
  const { left, top, right, bottom } = bounds
  return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin
}
