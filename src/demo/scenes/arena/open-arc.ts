import type { Vec2 } from 'picket-ai'
import { type Bodies, MARGIN } from './bodies.js'
import { angleFrom, directionTo, rotated } from './vectors.js'

/** The directions within `halfAngle` radians of `middle`. */
export interface Arc {
  readonly middle: Vec2
  readonly halfAngle: number
}

const [ORIGIN, EAST] = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
]

/** How far one can go from a point before the arena's edge. */
export function roomAlong({ width, height }: Bodies, from: Vec2, dir: Vec2): number {
  const onAxis = (at: number, by: number, size: number): number =>
    by === 0 ? Infinity : ((by > 0 ? size - MARGIN : MARGIN) - at) / by
  return Math.min(onAxis(from.x, dir.x, width), onAxis(from.y, dir.y, height))
}

/**
 * The directions from `eye` that have so much `room`, which must be under half the arena. It leaves out a pocket between
 * two edges. With no edge near, it is the whole circle about `forward`.
 */
export function openArc({ width, height }: Bodies, eye: Vec2, forward: Vec2, room: number): Arc {
  const edges = [
    { normal: { x: 1, y: 0 }, gap: eye.x - MARGIN },
    { normal: { x: -1, y: 0 }, gap: width - MARGIN - eye.x },
    { normal: { x: 0, y: 1 }, gap: eye.y - MARGIN },
    { normal: { x: 0, y: -1 }, gap: height - MARGIN - eye.y },
  ].filter(({ gap }) => gap < room)
  if (edges.length === 0) return { middle: forward, halfAngle: Math.PI }

  const sum = edges.reduce(({ x, y }, { normal }) => ({ x: x + normal.x, y: y + normal.y }), ORIGIN)
  const inward = directionTo(ORIGIN, sum)
  let [from, to] = [-Math.PI, Math.PI]
  for (const { normal, gap } of edges) {
    const share = Math.max(0, gap) / room
    const halfAngle = angleFrom(EAST, { x: -share, y: Math.sqrt(1 - share * share) })
    const middle = angleFrom(inward, normal)
    from = Math.max(from, middle - halfAngle)
    to = Math.min(to, middle + halfAngle)
  }
  return { middle: rotated(inward, (from + to) / 2), halfAngle: (to - from) / 2 }
}

/**
 * Spreads `count` angles evenly over the `span` radians of an arc that are nearest to `forward`. They are measured from
 * its middle, and ascend. If `forward` points straight out of the arc, half lie at each end.
 */
export function spreadOver({ middle, halfAngle }: Arc, forward: Vec2, span: number, count: number): number[] {
  const half = Math.min(span / 2, halfAngle)
  const ahead = angleFrom(middle, forward)
  // What the near end cannot take goes to the far end, once that is as near to `forward`.
  const overflow = half < halfAngle ? Math.max(0, half - (Math.PI - Math.abs(ahead))) : 0
  const centre = Math.min(Math.abs(ahead), halfAngle - half) + overflow
  const angles = Array.from({ length: count }, (_, index) => {
    const angle = centre + ((2 * index + 1) / count - 1) * half
    return (ahead < 0 ? -1 : 1) * (angle > halfAngle ? angle - 2 * halfAngle : angle)
  })
  return angles.sort((a, b) => a - b)
}
