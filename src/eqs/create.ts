import { isRecord } from '../core/data.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import type { Vec3 } from '../core/math.js'
import { streamStart } from '../core/random.js'
import { checkedFunction, checkedNumber } from '../core/settings.js'
import { mapSetOf } from '../navigation/custom-maps.js'
import { Pathfinder } from '../navigation/pathfinder.js'
import { checkedHeight, type Up } from '../spatial/axes.js'
import { indexedSets } from '../spatial/entity-sets.js'
import { positionPlane } from '../spatial/plane.js'
import { sightRayOf } from '../spatial/sight-ray.js'
import { defineSystem, type Owner, type SystemContext, type SystemType } from '../system/index.js'
import type { Queries, QueriesOptions } from './api.js'
import { checkedQuery } from './check.js'
import { checkedTest } from './custom-test.js'
import type { Environment } from './linker.js'
import { createPlan } from './plan.js'
import { QuerySystem } from './system.js'

const OPTIONS = [
  ...['position', 'up', 'facing', 'lineOfSight', 'eyeHeight', 'targetHeight'],
  ...['map', 'sets', 'tests', 'queries', 'budget', 'seed', 'onError'],
]
/** Far from the streams of agents and of `createRandom`, in case the seeds are the same. */
const STREAM = 2 ** 30
/** More than any tick can spend, and still a small integer. */
const UNLIMITED = 2 ** 30 - 1

/** Queries for a 3D game, whose items have three axes. */
export function createQueries<Name extends string>(
  owner: Owner,
  options: QueriesOptions<Name, Vec3> & { readonly up: Up },
): Queries<Name, Vec3>
/** Links named queries to a world. Call it before attaching a tree that runs them. */
export function createQueries<Name extends string>(owner: Owner, options: QueriesOptions<Name>): Queries<Name>
export function createQueries(owner: Owner, options: object): Queries {
  return querySystem.create(owner, options as QueriesOptions)
}

export const querySystem: SystemType<QuerySystem, QueriesOptions> = defineSystem('queries', {
  creator: 'createQueries',
  create,
})

function create(context: SystemContext, options: QueriesOptions): QuerySystem {
  checkOptions('createQueries', options, OPTIONS)
  const budget = checkedNumber('budget', options.budget ?? 2000, { integer: true, min: 1, unlimited: true })
  const onError = checkedFunction('onError', options.onError) ?? ((error) => console.error(error))
  const environment = environmentOf(context, options)
  const plans = entriesOf('queries', options.queries).map(([name, query], index) =>
    createPlan(name, index, checkedQuery(`queries.${name}`, query), environment),
  )
  return new QuerySystem(environment, plans, Math.min(budget, UNLIMITED), onError)
}

function environmentOf(context: SystemContext, options: QueriesOptions): Environment {
  const { facing, map, tests = {}, seed = 0 } = options
  const position = positionPlane(options)
  if (position.up) context.setting('up', position.up)
  return {
    context,
    position,
    facing: position.beside('facing', facing),
    ray: sightRayOf(position, options.lineOfSight),
    eyeHeight: checkedHeight(position, 'eyeHeight', options.eyeHeight),
    targetHeight: checkedHeight(position, 'targetHeight', options.targetHeight),
    pathfinder: map === undefined ? undefined : new Pathfinder(mapSetOf(map, position)),
    radii: new Set(),
    sets: indexedSets(context, position, options.sets),
    tests: new Map(entriesOf('tests', tests).map(([name, test]) => [name, checkedTest(`tests.${name}`, test)])),
    stream: context.array('stream', Int32Array.of(streamStart(checkedNumber('seed', seed, { integer: true }), STREAM))),
    calls: 0,
  }
}

function entriesOf<T>(option: string, record: Readonly<Record<string, T>>): [string, T][] {
  if (!isRecord(record)) throw new PicketError(`${option} must be an object, by name; got ${describe(record)}`)
  return Object.entries(record)
}
