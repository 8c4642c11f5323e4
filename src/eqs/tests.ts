import { describe, PicketError } from '../core/errors.js'
import { param } from '../core/params.js'
import { draw } from '../core/random.js'
import { lookUp } from '../core/settings.js'
import { mapOf, optional } from '../core/validate.js'
import { NO_FLOOD } from '../navigation/pathfinder.js'
import { Point } from '../spatial/point.js'
import { argumentsFor } from './custom-test.js'
import { CONTEXT, HEADING, isSetContext, LENGTH, NAME, type ObjectSpec } from './fields.js'
import type { Linker, QueryState } from './linker.js'
import type { Combine, QueryTest } from './query.js'

/** Measures `run.item`, against `run.member` if the test has a context. It sets `run.value`, since returning would allocate. */
export type Measure = (run: QueryState) => void

export interface TestType<T = Required<QueryTest>> extends ObjectSpec<T> {
  /** Cheaper tests run first. */
  readonly cost: number
  link(test: T, linker: Linker): Measure
}

type TestTypes = { readonly [T in QueryTest as T['type']]: TestType<Required<T>> }

function against(combine: Combine): ObjectSpec['params'] {
  return { from: CONTEXT, combine: param.choice(['min', 'max', 'mean'], { default: combine }) }
}

export const TESTS: TestTypes = {
  distance: {
    cost: 1,
    params: against('min'),
    link: () => (run) => {
      const dx = run.item.x - run.member.x
      const dy = run.item.y - run.member.y
      run.value = Math.sqrt(dx * dx + dy * dy)
    },
  },
  dot: {
    cost: 1,
    params: { ...against('max'), toward: HEADING, absolute: param.boolean({ default: false }) },
    link({ toward, absolute }, linker) {
      const [readHeading, axis] = [linker.heading(toward), new Point()]
      return (run) => {
        readHeading(run, run.member, axis)
        const dx = run.item.x - run.member.x
        const dy = run.item.y - run.member.y
        const length = Math.sqrt(dx * dx + dy * dy)
        const cosine = length > 0 ? Math.max(-1, Math.min(1, (dx * axis.x + dy * axis.y) / length)) : 0
        run.value = absolute ? Math.abs(cosine) : cosine
      }
    },
  },
  random: {
    cost: 1,
    params: {},
    link:
      (_, { environment: { stream } }) =>
      (run) => {
        run.value = draw(stream, 0)
      },
  },
  overlap: {
    cost: 2,
    params: { set: NAME, radius: LENGTH },
    link({ set, radius }, linker) {
      const members = linker.neighbours(set, radius)
      return (run) => {
        run.value = members.count(run.item, run.querier, run.item.entity)
      }
    },
  },
  trace: {
    cost: 3,
    params: against('max'),
    link(_, linker) {
      const isClear = linker.lineOfSight()
      return (run) => {
        run.value = isClear(run.member, run.item) ? 1 : 0
      }
    },
  },
  pathExists: {
    cost: 4,
    params: { ...against('max'), radius: optional(LENGTH) },
    link({ radius }, linker) {
      const [pathfinder, mapOf] = [linker.pathfinder(), linker.pathMap(radius)]
      return (run) => {
        run.value = pathfinder.pathExists(mapOf(), run.member, run.item) ? 1 : 0
      }
    },
  },
  custom: {
    cost: 5,
    params: { name: NAME, params: optional(mapOf(() => optional(param.any()))) },
    link({ name, params = {} }, { environment }) {
      const { measure, params: specs } = lookUp('test', name, environment.tests)
      const values = argumentsFor(name, specs, params)
      return (run) => {
        const value = measure(run.item, run.querier, values)
        if (typeof value !== 'number' && typeof value !== 'boolean') {
          throw new PicketError(`test ${describe(name)} must give a number or a boolean, but gave ${describe(value)}`)
        }
        run.value = Number(value)
      }
    },
  },
  pathLength: {
    cost: 6,
    params: { ...against('min'), radius: optional(LENGTH) },
    link({ from, radius }, linker) {
      const [pathfinder, mapOf] = [linker.pathfinder(), linker.pathMap(radius)]
      // A set's members take turns for each item, so a flood from one would be replaced before it served another.
      const flood = isSetContext(from) ? NO_FLOOD : linker.floods++
      return (run) => {
        run.value = Infinity
        if (pathfinder.measure(mapOf(), run.member, run.item, flood)) run.value = pathfinder.meter.cost
      }
    },
  },
}
