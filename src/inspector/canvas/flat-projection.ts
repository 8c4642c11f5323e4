import type { Vec2 } from '../../core/math.js'
import type { Bounds } from '../../spatial/shapes.js'
import type { Place } from '../model/locate.js'
import { boundsAround, clampedTo, EVERYWHERE, type Projection, type ScreenPoint } from './projection.js'

/** Converts between world units and CSS pixels from the canvas's top left corner. It may reuse its result. */
type Mapping = (x: number, y: number) => Readonly<Vec2>

/** A view that ignores heights. By default a world unit is a pixel of the canvas's bitmap. */
export class FlatProjection implements Projection {
  readonly canvas: HTMLCanvasElement
  private readonly forward: Mapping | undefined
  private readonly backward: Mapping | undefined
  private scale = 1
  private box = new DOMRect()

  constructor(canvas: HTMLCanvasElement, toScreen: Mapping | undefined, toWorld: Mapping | undefined) {
    this.canvas = canvas
    this.forward = toScreen
    this.backward = toWorld
  }

  measure(): DOMRect {
    this.box = this.canvas.getBoundingClientRect()
    this.scale = this.box.width / this.canvas.width
    return this.box
  }

  cameraState(): number[] {
    return [0, 1000].map((far) => this.toScreen({ x: far, y: far })).flatMap(({ x, y }) => [x, y])
  }

  toScreen(place: Place): ScreenPoint {
    const { x, y } = this.forward?.(place.x, place.y) ?? { x: place.x * this.scale, y: place.y * this.scale }
    return { x, y, depth: 0 }
  }

  lineToScreen(places: readonly Place[]): ScreenPoint[][] {
    return [this.polygonToScreen(places)]
  }

  polygonToScreen(places: readonly Place[]): ScreenPoint[] {
    return places.map((place) => this.toScreen(place))
  }

  bounds(reach: number): Bounds {
    const view = this.view()
    return view === EVERYWHERE ? view : clampedTo(view, this.centre(), reach)
  }

  centre(): Place {
    const { left, top, right, bottom } = this.view()
    return { x: (left + right) / 2 || 0, y: (top + bottom) / 2 || 0 }
  }

  /** The part of the world in view, or all of it if the game gave only `toScreen`. */
  private view(): Bounds {
    const { backward, forward, scale, box } = this
    if (forward && !backward) return EVERYWHERE
    const toWorld = backward ?? ((x: number, y: number) => ({ x: x / scale, y: y / scale }))
    const corner = (x: number, y: number): Vec2 => ({ x: toWorld(x, y).x, y: toWorld(x, y).y })
    return boundsAround([0, box.width].flatMap((x) => [corner(x, 0), corner(x, box.height)]))
  }
}
