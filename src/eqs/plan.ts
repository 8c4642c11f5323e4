import { describe, messageOf, PicketError } from '../core/errors.js'
import { hashOf } from '../core/hash.js'
import { Point } from '../spatial/point.js'
import { withDefaults } from './fields.js'
import { GENERATORS, type GeneratorType } from './generators.js'
import { type ContextReader, type Environment, Linker, type QueryState } from './linker.js'
import { type Combine, type Context, clampsOf, type Query, type QueryTest, type ScoreShape } from './query.js'
import { type Measure, TESTS, type TestType } from './tests.js'

/** A test, linked to one world. */
export class LinkedTest {
  readonly type: string
  /** Its index in the query's `tests`. */
  readonly index: number
  /** Sorts filters before scores, and within each the cheaper tests first. */
  readonly rank: number
  readonly measure: Measure
  /** Which of the run's contexts it measures against, or -1. */
  readonly context: number
  readonly combine: Combine
  readonly min: number
  readonly max: number
  readonly refusesZero: boolean
  readonly shape: ScoreShape
  /** 0 for a test that only filters. */
  readonly weight: number
  readonly isAbsolute: boolean
  /** Infinite where that end of the scale follows the items. */
  readonly clampMin: number
  readonly clampMax: number
  /** NaN if there is none. */
  readonly preferred: number

  constructor(given: QueryTest, index: number, linker: Linker) {
    const type = TESTS[given.type] as TestType
    const test = withDefaults(type, given) as Required<QueryTest>
    const { filter, score } = given
    const limits = filter === false ? { min: 0, max: 0 } : filter === true ? undefined : filter
    this.type = test.type
    this.index = index
    this.rank = type.cost + (filter === undefined ? 100 : 0)
    this.measure = type.link(test, linker)
    this.context = 'from' in test ? linker.context(test.from) : -1
    this.combine = 'combine' in test ? test.combine : 'min'
    this.min = limits?.min ?? -Infinity
    this.max = limits?.max ?? Infinity
    this.refusesZero = filter === true
    this.shape = score?.shape ?? 'linear'
    this.weight = score ? (score.weight ?? 1) : 0
    const clamps = clampsOf(given)
    this.isAbsolute = score?.normalization === 'absolute'
    this.clampMin = clamps.min ?? -Infinity
    this.clampMax = clamps.max ?? Infinity
    this.preferred = score?.preferred ?? Number.NaN
  }
}

/** A query, linked to one world. */
export interface Plan {
  readonly name: string
  /** Among the system's queries. */
  readonly index: number
  readonly fingerprint: string
  readonly findsEntities: boolean
  readonly readsKeys: boolean
  readonly contexts: readonly ContextReader[]
  readonly generate: (run: QueryState) => void
  /** Gives the item being tested the height of its centre's floor. Only for a pattern, in 3D, with a map. */
  readonly project: ((run: QueryState) => void) | undefined
  /** Moves a point onto the map, or returns false to drop it. Undefined if items are left as generated. */
  readonly snap: ((point: Point) => boolean) | undefined
  /** In the query's order. */
  readonly tests: readonly LinkedTest[]
  /** In the order that they run. */
  readonly steps: readonly LinkedTest[]
}

export function createPlan(name: string, index: number, query: Query, environment: Environment): Plan {
  const linker = new Linker(environment)
  const type = GENERATORS[query.generator.type] as GeneratorType
  const generator = withDefaults(type, query.generator) as Required<Query['generator']>
  try {
    const generate = type.link(generator, linker)
    const tests = (query.tests ?? []).map((test, i) => new LinkedTest(test, i, linker))
    return {
      name,
      index,
      fingerprint: hashOf(query),
      findsEntities: generator.type === 'entities',
      readsKeys: linker.readsKeys,
      contexts: linker.contexts,
      generate,
      project: 'offMap' in generator ? floorProjector(generator.around, linker) : undefined,
      snap: 'offMap' in generator ? mapSnapper(generator.offMap, linker) : undefined,
      tests,
      steps: tests.toSorted((a, b) => a.rank - b.rank),
    }
  } catch (error) {
    throw new PicketError(`query ${describe(name)}: ${messageOf(error)}`)
  }
}

/** It runs as each item is tested, and not as the pattern is laid, so that the budget spreads the work over ticks. */
function floorProjector(around: Context, linker: Linker): Plan['project'] {
  const { position, pathfinder } = linker.environment
  if (!position.up || !pathfinder) return undefined
  const [context, centre] = [linker.context(around), new Point()]
  return ({ contexts, centres, items, item, itemIndex }) => {
    const { floors } = pathfinder.maps.base
    if (!floors) return
    floors.project(contexts[context]!.read(centres.data[itemIndex]! | 0, centre), item)
    items.move(itemIndex, item)
  }
}

/** Even `drop` moves a point that is just too close to a wall, as navigation does with a goal. */
function mapSnapper(offMap: 'drop' | 'snap' | 'keep', linker: Linker): Plan['snap'] {
  if (offMap === 'keep' || (offMap === 'drop' && !linker.environment.pathfinder)) return undefined
  const pathfinder = linker.pathfinder()
  const before = new Point()
  return (point) => {
    const map = pathfinder.maps.base
    const furthest = offMap === 'snap' ? Infinity : map.leeway
    before.copy(point)
    if (!map.snap(point)) return false
    const dx = point.x - before.x
    const dy = point.y - before.y
    return dx * dx + dy * dy <= furthest * furthest
  }
}
