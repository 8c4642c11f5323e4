// A level as either editor's reader gives it, before it is laid on a grid. Positions are in world units.
import type { Vec2 } from '../core/math.js'
import { number, type Rule } from '../core/validate.js'
import type { Level } from './api.js'

export const MAX_LAYERS = 10_000
/** Objects, with their points and properties. */
export const MAX_OBJECT_PARTS = 250_000

export const COST: Rule<number> = number({ min: 0.01, max: 1_000_000 })
/** A position or an offset. The bound keeps sums finite and exact to well under a pixel. */
export const COORDINATE: Rule<number> = number({ min: -1e9, max: 1e9 })

export interface Rectangle extends Readonly<Vec2> {
  readonly width: number
  readonly height: number
}

/** What a tile, an IntGrid value or a shape is made of. */
export interface Material {
  /** The names by which options can pick it. */
  readonly names: readonly string[]
  readonly cost?: number
}

export interface Outline {
  readonly points: readonly Readonly<Vec2>[]
  /** False for a line, which has no inside. */
  readonly closed: boolean
}

export interface LayerShape extends Material {
  outline(): Outline
}

interface Named {
  readonly name: string
  /** Its groups' names and its own, joined by slashes. */
  readonly path: string
}

interface Placed extends Named {
  /** The area that walls made from this layer cover. */
  bounds(): Rectangle
  readonly tileWidth: number
  readonly tileHeight: number
  /** For whatever has no cost of its own. */
  readonly cost?: number
}

export interface TileLayer extends Placed {
  readonly kind: 'tiles' | 'intGrid'
  /** By value. A value need not be listed. */
  readonly materials: ReadonlyMap<number, Material>
  /** How many places `forEachTile` has to look at. */
  readonly size: number
  /** Decodes the layer, and gives the corner and value of each tile in it. */
  forEachTile(visit: (x: number, y: number, value: number) => void): void
}

export interface ShapeLayer extends Placed {
  readonly kind: 'shapes'
  readonly shapes: readonly LayerShape[]
}

export type ContentLayer = TileLayer | ShapeLayer

export type Layer =
  | ContentLayer
  | (Named & { readonly kind: 'image' })
  | (Named & { readonly kind: 'group'; readonly layers: readonly Layer[] })

export interface LevelModel extends Pick<Level, 'spawns' | 'routes' | 'orientation'> {
  /** From the bottom up. */
  readonly layers: readonly Layer[]
  /** The paths of all the levels in an LDtk project. */
  readonly levels?: readonly string[]
  /** A tile's size on the screen, if that is not its size in the world. */
  readonly screenTile?: { readonly tileWidth: number; readonly tileHeight: number }
}

export function cornersOf({ x, y, width, height }: Rectangle): Vec2[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ]
}

/** The least rectangle around one or more others. */
export function unionOf(rectangles: readonly Rectangle[]): Rectangle {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const { x, y, width, height } of rectangles) {
    left = Math.min(left, x)
    top = Math.min(top, y)
    right = Math.max(right, x + width)
    bottom = Math.max(bottom, y + height)
  }
  return { x: left, y: top, width: right - left, height: bottom - top }
}
