import {
  type Block,
  below,
  block,
  divide,
  type Expr,
  equal,
  helper,
  iff,
  minus,
  plus,
  type Slot,
  set,
  times,
  value,
} from '../compiler/ops.js'
import type { Param } from '../core/params.js'

const SHAPES = {
  linear: (x: Expr) => x,
  inverse: (x: Expr) => minus(1, x),
  square: (x: Expr) => times(x, x),
  squareRoot: (x: Expr) => helper(Math.sqrt, x),
  smooth: (x: Expr) => times(times(x, x), minus(3, times(2, x))),
}

type Points = readonly (readonly [value: number, score: number])[]

/** A shape over `from`..`to`, or points in the value's own units, joined by straight lines. */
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

/** Turns the value in a slot into a score in 0..1, and NaN into 0. Inlined, since a call would box the floats. */
export function applyCurve(x: Slot, curve: Curve, from: number, to: number): Block {
  const shaped = typeof curve === 'string' ? alongShape(x, SHAPES[curve], from, to) : alongPoints(x, curve)
  return iff(equal(x, x), shaped, set(x, 0))
}

function alongShape(x: Slot, shape: (x: Expr) => Expr, from: number, to: number): Block {
  return [set(x, inverseLerp(x, from, to)), iff(below(x, 0), set(x, 0)), iff(below(1, x), set(x, 1)), set(x, shape(x))]
}

function alongPoints(x: Slot, points: Points): Block {
  return block((leave) => [
    points.map(([at, score], i) => {
      const [start, base] = points[i - 1] ?? [at, score]
      const line = plus(value(base), times(inverseLerp(x, start, at), value(score - base)))
      return iff(below(x, value(at)), [set(x, i === 0 ? value(score) : line), leave])
    }),
    set(x, value(points.at(-1)![1])),
  ])
}

const inverseLerp = (x: Slot, from: number, to: number): Expr => divide(minus(x, value(from)), value(to - from))
