import { checkOptions, PicketError } from '../core/errors.js'
import { checkedNumber } from '../core/settings.js'
import { checkedQuery } from './check.js'
import type { Context, PlaceContext, Query, QueryTest } from './query.js'

/** The settings of `coverQuery`. */
export interface CoverQueryOptions {
  /** The threat. */
  readonly from: PlaceContext
  /** How far from the querier to look. */
  readonly radius: number
  /** Points tried on each of three rings. Default 8. */
  readonly points?: number
  /** What has to be hidden, and to fit along the path. `height` is for 3D. By default, a point at `targetHeight`. */
  readonly body?: { readonly radius?: number; readonly height?: number }
}

/** The settings of `flankQuery`. */
export interface FlankQueryOptions {
  readonly target: PlaceContext
  /** How far from the target to stand. */
  readonly radius: number
  /** The name of a set, whose members it is better not to stand near. */
  readonly allies?: string
  /** Points tried round the target. Default 16. */
  readonly points?: number
}

/** A reachable place near the querier that the threat cannot see. It prefers a short path that leads away. */
export function coverQuery(options: CoverQueryOptions): Query {
  checkOptions('coverQuery', options, ['from', 'radius', 'points', 'body'])
  const { points = 8, body = {} } = options
  checkOptions('body', body, ['radius', 'height'])
  const threat = required('coverQuery', 'from', options.from)
  const radius = checkedNumber('radius', options.radius, { above: 0 })
  return checkedQuery('coverQuery', {
    version: 1,
    generator: { type: 'donut', innerRadius: radius / 3, radius, rings: 3, points, offMap: 'snap' },
    tests: [
      { type: 'trace', from: threat, filter: false, ...body },
      { type: 'pathLength', ...(body.radius !== undefined && { radius: body.radius }), score: { shape: 'inverse' } },
      { type: 'dot', toward: threat, score: { shape: 'inverse', weight: 0.75 } },
    ],
  } satisfies Query)
}

/** A reachable place in sight of the target, at least 45° off the line through it and the querier. */
export function flankQuery(options: FlankQueryOptions): Query {
  checkOptions('flankQuery', options, ['target', 'radius', 'allies', 'points'])
  const { allies, points = 16 } = options
  const target = required('flankQuery', 'target', options.target)
  const radius = checkedNumber('radius', options.radius, { above: 0 })
  const avoidAllies: QueryTest[] =
    allies === undefined ? [] : [{ type: 'overlap', set: allies, radius: radius / 3, score: { shape: 'inverse' } }]
  return checkedQuery('flankQuery', {
    version: 1,
    generator: { type: 'circle', around: target, radius, points },
    tests: [
      {
        type: 'dot',
        from: target,
        toward: 'querier',
        absolute: true,
        filter: { max: 0.7072 },
        score: { shape: 'inverse', weight: 0.75 },
      },
      { type: 'trace', from: target, filter: true },
      { type: 'pathExists', filter: true },
      { type: 'distance', score: { shape: 'inverse', weight: 0.25 } },
      ...avoidAllies,
    ],
  } satisfies Query)
}

/** A missing context would silently default to the querier. */
function required<C extends Context>(owner: string, name: string, context: C | undefined): C {
  if (context === undefined) throw new PicketError(`${owner}: "${name}" is missing; give it a key, as { key: 'enemy' }`)
  return context
}
