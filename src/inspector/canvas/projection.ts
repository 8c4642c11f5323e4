import type { Vec2 } from '../../core/math.js'
import type { Bounds } from '../../spatial/shapes.js'

/** Converts between world units and CSS pixels from the canvas's top left corner. */
type Mapping = (x: number, y: number) => Readonly<Vec2>

const EVERYWHERE: Bounds = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }

/** How the game's canvas shows the world. By default a world unit is a pixel of its bitmap. */
export class Projection {
  readonly canvas: HTMLCanvasElement
  private readonly forward: Mapping | undefined
  private readonly backward: Mapping | undefined
  private scale = 1

  constructor(canvas: HTMLCanvasElement, toScreen: Mapping | undefined, toWorld: Mapping | undefined) {
    this.canvas = canvas
    this.forward = toScreen
    this.backward = toWorld
  }

  /** Where the canvas is in the window. Call it before a batch of `toScreen`. */
  measure(): DOMRect {
    const box = this.canvas.getBoundingClientRect()
    this.scale = box.width / this.canvas.width
    return box
  }

  /** The result may be reused by the next call. */
  toScreen(x: number, y: number): Readonly<Vec2> {
    return this.forward?.(x, y) ?? { x: x * this.scale, y: y * this.scale }
  }

  /** The part of the world in view, or all of it if the game gave only `toScreen`. */
  boundsOf({ width, height }: DOMRect): Bounds {
    const { backward, forward, scale } = this
    if (forward && !backward) return EVERYWHERE
    const toWorld = backward ?? ((x: number, y: number) => ({ x: x / scale, y: y / scale }))
    const corners = [0, width].flatMap((x) => [0, height].map((y) => ({ x: toWorld(x, y).x, y: toWorld(x, y).y })))
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)]
    return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) }
  }
}
