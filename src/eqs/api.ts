import type { PicketError } from '../core/errors.js'
import type { Vec2 } from '../core/math.js'
import type { ParamSpecs, Received } from '../core/params.js'
import type { CustomNavMap, NavMap } from '../navigation/nav-map.js'
import type { Up } from '../spatial/axes.js'
import type { EntitySets } from '../spatial/entity-sets.js'
import type { Columns } from '../spatial/plane.js'
import type { Shape, ShapeFilter } from '../spatial/shapes.js'
import type { SightTest } from '../spatial/sight-ray.js'
import type { System } from '../system/index.js'
import type { Query, RunMode } from './query.js'

/** A point or an entity that a query has generated. With `up`, `P` is `Vec3`. */
export type QueryItem<P extends Vec2 = Vec2> = Readonly<P> & {
  /** Null for a point. */
  readonly entity: number | null
}

/** An item that passed every filter. */
export type ScoredItem<P extends Vec2 = Vec2> = QueryItem<P> & {
  readonly score: number
}

/** An item, and how it fared in each test. */
export type ExplainedItem<P extends Vec2 = Vec2> = QueryItem<P> & {
  /** Undefined for an item that was dropped. */
  readonly score: number | undefined
  /** The index of the test that dropped it, or what else did. */
  readonly droppedBy: number | 'map' | 'despawn' | undefined
  /** In the query's order. `value` is undefined where the test did not run, and the shares add up to the score. */
  readonly tests: readonly { readonly type: string; readonly value: number | undefined; readonly share: number }[]
}

/** A game's own measure. The item is reused, so do not keep it. A value that is not finite drops the item. */
export type CustomTest<P extends Vec2 = Vec2> = (item: QueryItem<P>, querier: number) => number | boolean

/** A game's own test that takes parameters. `customTest` makes one. */
export interface ParameterizedTest<S extends ParamSpecs = ParamSpecs, P extends Vec2 = Vec2> {
  readonly params: S
  /** As a `CustomTest`, with the values that the query gives, or their defaults. */
  measure(item: QueryItem<P>, querier: number, params: Readonly<Received<S>>): number | boolean
}

/** The settings of `createQueries`. */
export interface QueriesOptions<Name extends string = string, P extends Vec2 = Vec2> {
  readonly position: Columns
  /** For a 3D game. Items then have three axes, and distances are in space. */
  readonly up?: Up
  /** A direction for each entity, of any length. */
  readonly facing?: Columns
  /** For `trace` tests. The viewer is the context's entity, or null; the target is the item's, or else the querier. */
  readonly lineOfSight?: SightTest<P, number | null>
  /** With `up`: how far above the context a `trace` starts. Default 0. */
  readonly eyeHeight?: number
  /** With `up`: how far above the item a `trace` ends. Default 0. */
  readonly targetHeight?: number
  /** For the path tests, and to keep points where an agent can stand. */
  readonly map?: NavMap | CustomNavMap
  readonly sets?: EntitySets
  /** For `custom` tests, by name. */
  readonly tests?: Readonly<Record<string, CustomTest<P> | ParameterizedTest<ParamSpecs, P>>>
  readonly queries: Readonly<Record<Name, Query>>
  /** Items a tick, over all queriers. Each 4 cells that a path test searches count as one more. Default 2,000. */
  readonly budget?: number
  /** For `random` tests and the random modes. Default 0. */
  readonly seed?: number
  /** Called for each query that an error ended during `tick`. Default `console.error`. */
  readonly onError?: (error: PicketError) => void
}

/** Answers named queries: for trees a few items at a time, and for the game at once. */
export interface Queries<Name extends string = string, P extends Vec2 = Vec2> extends System {
  /** How many of the trees' queries wait for an answer. */
  readonly pending: number
  /** Works through the budget, oldest query first. The budget is the same for any `dt`. */
  tick(dt: number): void
  /** Changes to another level's map. A query under way tests its remaining items on that. */
  setMap(map: NavMap | CustomNavMap): void
  /** Answers at once, outside the budget: one item or none, or for `all` every match, best first. */
  run(query: Name, querier: number, options?: { readonly mode?: RunMode }): ScoredItem<P>[]
  /** Runs a query and reports on every item generated. It changes no state. */
  explain(query: Name, querier: number): ExplainedItem<P>[]
  /** The latest results, as points coloured by score. */
  shapes(filter?: ShapeFilter): Shape[]
}
