import { type Place, raised } from '../model/locate.js'
import type { Projection, ScreenPoint } from './projection.js'

/** A body's radius, as a share of its height. */
const WIDTH_SHARE = 0.25

/** An agent on the screen: a capsule round the line from its feet to its head. In a flat view it is a point. */
export interface Body {
  readonly feet: ScreenPoint
  readonly head: ScreenPoint
  /** In CSS pixels. */
  readonly radius: number
}

/** Undefined for an agent behind the camera. */
export function bodyAt(projection: Projection, place: Place, height: number): Body | undefined {
  if (height === 0) {
    const feet = projection.toScreen(place)
    return feet && { feet, head: feet, radius: 0 }
  }
  const middle = raised(place, height / 2)
  const centre = projection.toScreen(middle)
  if (!centre) return undefined
  const radius = WIDTH_SHARE * height
  const [feet = centre, head = centre] = [-1, 1].map((way) => projection.toScreen(raised(middle, way * radius)))
  const widths = [
    { ...middle, x: middle.x + radius },
    { ...middle, y: middle.y + radius },
  ].map((side) => {
    const { x, y } = projection.toScreen(side) ?? centre
    return Math.hypot(x - centre.x, y - centre.y)
  })
  return { feet, head, radius: Math.max(...widths) }
}

/** From a point of the screen to the line through the body's middle. */
export function distanceTo({ feet, head }: Body, x: number, y: number): number {
  const [dx, dy] = [head.x - feet.x, head.y - feet.y]
  const share = Math.max(0, Math.min(1, ((x - feet.x) * dx + (y - feet.y) * dy) / (dx * dx + dy * dy) || 0))
  return Math.hypot(feet.x + share * dx - x, feet.y + share * dy - y)
}
