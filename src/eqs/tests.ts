import { describe, PicketError } from '../core/errors.js'
import { param } from '../core/params.js'
import { draw } from '../core/random.js'
import { lookUp } from '../core/settings.js'
import { mapOf, NAME, optional } from '../core/validate.js'
import { NO_FLOOD } from '../navigation/pathfinder.js'
import { checkedHeight } from '../spatial/axes.js'
import { Point } from '../spatial/point.js'
import { Reused2, Reused3 } from '../spatial/sight-ray.js'
import { argumentsFor } from './custom-test.js'
import { CONTEXT, HEADING, isSetContext, LENGTH, type ObjectSpec } from './fields.js'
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

/** What a game's test is handed, on the game's axes. */
class ReusedItem2 extends Reused2 {
  entity: number | null = null
}

class ReusedItem3 extends Reused3 {
  entity: number | null = null
}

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
      const dh = run.item.height - run.member.height
      run.value = Math.sqrt(dx * dx + dy * dy + dh * dh)
    },
  },
  dot: {
    cost: 1,
    params: { ...against('max'), toward: HEADING, absolute: param.boolean({ default: false }) },
    link({ toward, absolute }, linker) {
      const [readHeading, axis] = [linker.heading(toward, 'space'), new Point()]
      return (run) => {
        readHeading(run, run.member, axis)
        const dx = run.item.x - run.member.x
        const dy = run.item.y - run.member.y
        const dh = run.item.height - run.member.height
        const length = Math.sqrt(dx * dx + dy * dy + dh * dh)
        const along = dx * axis.x + dy * axis.y + dh * axis.height
        const cosine = length > 0 ? Math.max(-1, Math.min(1, along / length)) : 0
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
        run.value = members.count(run.item, run.querier, run.itemEntity)
      }
    },
  },
  trace: {
    cost: 3,
    params: { ...against('max'), radius: optional(LENGTH), height: optional(param.number()) },
    link({ from, radius = 0, height }, linker) {
      const { environment, itemContext } = linker
      const [ray, viewerAt, targetAt] = [
        linker.ray(),
        linker.entityIn(from),
        itemContext && linker.entityIn(itemContext),
      ]
      const [eye, aim] = [new Point(), new Point()]
      const rise =
        height === undefined ? environment.targetHeight : checkedHeight(environment.position, '"height"', height)
      return (run) => {
        eye.copy(run.member).height += environment.eyeHeight
        aim.copy(run.item).height += rise
        // For a mere point, the question is whether the querier would be seen there.
        const target = run.itemEntity ?? targetAt?.(run, run.itemIndex) ?? run.querier
        const viewer = viewerAt(run, run.memberIndex)
        run.value = ray.isClear(eye, aim, viewer, target) ? 1 : 0
        // A body also shows if either of its sides does.
        for (let side = -1; side <= 1 && radius > 0 && run.value === 0 && eye.distanceTo(run.item) > 0; side += 2) {
          const share = (side * radius) / eye.distanceTo(run.item)
          aim.x = run.item.x + share * (run.item.y - eye.y)
          aim.y = run.item.y - share * (run.item.x - eye.x)
          if (ray.isClear(eye, aim, viewer, target)) run.value = 1
        }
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
      const { position } = environment
      const item = position.up ? new ReusedItem3() : new ReusedItem2()
      return (run) => {
        item.entity = run.itemEntity
        const value = measure(position.export(run.item, item), run.querier, values)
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
