import type { Param } from '../core/params.js'

const SHAPES = {
  linear: (x: number) => x,
  inverse: (x: number) => 1 - x,
  square: (x: number) => x * x,
  squareRoot: (x: number) => Math.sqrt(x),
  smooth: (x: number) => x * x * (3 - 2 * x),
}

type Points = readonly (readonly [value: number, score: number])[]

/** A shape over `from`..`to`, or points in the value's own units that straight lines join. */
export type Curve = 'linear' | 'inverse' | 'square' | 'squareRoot' | 'smooth' | Points

const isPoint = (point: unknown, i: number, points: Points): boolean =>
  Array.isArray(point) &&
  point.length === 2 &&
  point.every(Number.isFinite) &&
  point[1] >= 0 &&
  point[1] <= 1 &&
  (i === 0 || point[0] >= points[i - 1]![0])

export const CURVE: Param = {
  expects: `one of ${Object.keys(SHAPES).join(', ')}, or a list of [value, score] in order of value, with scores from 0 to 1`,
  schema: {
    anyOf: [
      { enum: Object.keys(SHAPES) },
      { type: 'array', minItems: 1, items: { type: 'array', items: { type: 'number' }, minItems: 2, maxItems: 2 } },
    ],
  },
  accepts: (curve) =>
    typeof curve === 'string'
      ? Object.hasOwn(SHAPES, curve)
      : Array.isArray(curve) && curve.length > 0 && curve.every(isPoint),
  keyKinds: [],
  optional: true,
  default: 'linear',
}

/** From a value to a score in 0..1. NaN scores 0. */
export function scoring(curve: Curve, from: number, to: number): (value: number) => number {
  if (typeof curve === 'string') {
    const shape = SHAPES[curve]
    return (value) => (Number.isNaN(+value) ? 0 : shape(Math.max(0, Math.min(1, (value - from) / (to - from)))))
  }
  const values = Float64Array.from(curve, ([value]) => value)
  const scores = Float64Array.from(curve, ([, score]) => score)
  return (value) => {
    if (Number.isNaN(+value)) return 0
    let next = 0
    while (next < values.length && values[next]! <= value) next++
    if (next === 0 || next === values.length) return scores[Math.max(0, next - 1)]!
    const share = (value - values[next - 1]!) / (values[next]! - values[next - 1]!)
    return scores[next - 1]! + share * (scores[next]! - scores[next - 1]!)
  }
}
