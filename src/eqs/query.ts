import type { Json } from '../core/data.js'

export const VERSION = 1
/** Items in one run of a query, and members in one context. */
export const MAX_ITEMS = 4096
export const MAX_TESTS = 16

/** One place: the querier's, or that of a vector or entity key. */
export type PlaceContext = 'querier' | { readonly key: string }
/** Any number of places. A set leaves out the querier, and members further from it than `radius`. */
export type Context = PlaceContext | { readonly set: string; readonly radius?: number }
/** Where a direction points: at a place, or the way that the querier faces. */
export type Heading = PlaceContext | 'facing'

interface Pattern {
  /** Default the querier. A set repeats the pattern round each member. */
  readonly around?: Context
  readonly radius: number
  /** What becomes of a point where nobody can stand, if there is a map. Default `drop`. */
  readonly offMap?: 'drop' | 'snap' | 'keep'
}

/** What makes a query's items: a pattern of points, the members of a set, or a context's own places. */
export type QueryGenerator =
  | (Pattern & { readonly type: 'grid'; readonly spacing: number })
  | (Pattern & { readonly type: 'circle'; readonly points: number })
  | (Pattern & {
      readonly type: 'donut'
      readonly innerRadius: number
      readonly rings: number
      readonly points: number
    })
  | (Pattern & {
      readonly type: 'cone'
      readonly toward?: Heading
      /** In radians. */
      readonly halfAngle: number
      readonly rings: number
      readonly points: number
    })
  | { readonly type: 'entities'; readonly set: string; readonly around?: PlaceContext; readonly radius?: number }
  | { readonly type: 'current'; readonly of?: Context }

export type ScoreShape = 'linear' | 'inverse' | 'square' | 'squareRoot' | 'constant'

/** How a test's values become scores. They are clamped, scaled to 0..1, shaped and weighted. */
export interface Score {
  /** Default linear. */
  readonly shape?: ScoreShape
  /** Default 1. */
  readonly weight?: number
  /** Whether the scale starts at the least value among the items, which is the default, or at 0. */
  readonly normalization?: 'relative' | 'absolute'
  /** Fixes the bottom of the scale, and lower values count as this. `filter` takes the filter's `min`. */
  readonly clampMin?: number | 'filter'
  /** Fixes the top of the scale, and higher values count as this. `filter` takes the filter's `max`. */
  readonly clampMax?: number | 'filter'
  /** The value that scales to 1. Others fall off with their distance from it. */
  readonly preferred?: number
}

interface Uses {
  /** Inclusive limits. `true` keeps any value but 0, and `false` only 0. */
  readonly filter?: boolean | { readonly min?: number; readonly max?: number }
  /** By default linear, with a weight of 1. */
  readonly score?: Score
}

export type Combine = 'min' | 'max' | 'mean'

interface Against {
  /** Default the querier. */
  readonly from?: Context
  /** How the values for a set's members become one. */
  readonly combine?: Combine
}

/** A measure of each item, which filters them, scores them, or both. */
export type QueryTest = Uses &
  (
    | (Against & { readonly type: 'distance' })
    | (Against & { readonly type: 'dot'; readonly toward?: Heading; readonly absolute?: boolean })
    | (Against & { readonly type: 'trace'; readonly radius?: number; readonly height?: number })
    | (Against & { readonly type: 'pathExists'; readonly radius?: number })
    | (Against & { readonly type: 'pathLength'; readonly radius?: number })
    | { readonly type: 'overlap'; readonly set: string; readonly radius: number }
    | { readonly type: 'random' }
    | { readonly type: 'custom'; readonly name: string; readonly params?: Readonly<Record<string, Json>> }
  )

/** Items to generate, and the tests that filter and score them. It is plain data, for any number of worlds. */
export interface Query {
  readonly version: 1
  readonly generator: QueryGenerator
  readonly tests?: readonly QueryTest[]
}

export const RUN_MODES = ['best', 'random95', 'random75', 'all'] as const
/** Which items make the answer. `random95` draws among the items that score at least 95% of the best. */
export type RunMode = (typeof RUN_MODES)[number]

/** A test's clamps as numbers, with `filter` looked up. */
export function clampsOf({ filter, score }: Uses): { readonly min?: number; readonly max?: number } {
  const limits = typeof filter === 'object' ? filter : {}
  return {
    min: score?.clampMin === 'filter' ? limits.min : score?.clampMin,
    max: score?.clampMax === 'filter' ? limits.max : score?.clampMax,
  }
}
