import { isRecord, type Json } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'
import { lookUp } from '../core/settings.js'
import type { EntityRefs } from '../runtime/entity-refs.js'
import { pack, unpack } from '../runtime/snapshot/packing.js'
import type { Job } from './job.js'
import type { Environment } from './linker.js'
import { isIndex, loadPlaces } from './places.js'
import type { Plan } from './plan.js'
import { RUN_MODES, type RunMode } from './query.js'
import type { Requests } from './requests.js'

/** All that decides later answers. */
export interface State {
  readonly environment: Environment
  readonly plans: ReadonlyMap<string, Plan>
  readonly requests: Requests
  /** The work on `requests.next`, if it has begun. */
  readonly job: Job
}

type Renumber = (number: number) => number

export function saveState({ environment, requests, job }: State, numberOf: Renumber): Json {
  return {
    stream: environment.stream[0]!,
    requests: requests.all().map(({ querier, ticket, plan, mode, isAnswered, answer }) => ({
      querier: numberOf(querier),
      ticket,
      query: plan!.name,
      mode,
      answer: isAnswered ? answer.save(numberOf) : null,
    })),
    job: job.plan ? saveJob(job, job.plan, numberOf) : null,
  }
}

function saveJob({ contexts, items, judged, fates, values }: Job, plan: Plan, numberOf: Renumber): Json {
  return {
    fingerprint: plan.fingerprint,
    contexts: plan.contexts.map((_, i) => contexts[i]!.save(numberOf)),
    items: items.save(numberOf),
    judged,
    fates: pack(Int8Array, judged, (i) => fates[i]!),
    values: pack(Float64Array, judged * plan.tests.length, (i) => values[i]!),
  }
}

/** Checks the data and changes nothing. What it returns applies it. */
export function loadState({ environment, plans, requests, job }: State, data: Json, entityOf: Renumber): () => void {
  const { hub, stream } = environment
  if (!isRecord(data) || !Number.isInteger(data.stream) || !Array.isArray(data.requests)) unreadable('requests')
  const saved = data.requests.map((request: unknown) => {
    if (!isRecord(request) || !isIndex(request.ticket, 2 ** 30) || !RUN_MODES.includes(request.mode as RunMode)) {
      unreadable('requests')
    }
    return {
      querier: entityOf(request.querier as number),
      ticket: request.ticket,
      plan: lookUp('query', request.query as string, plans),
      mode: request.mode as RunMode,
      answer: request.answer === null ? undefined : loadPlaces(request.answer, entityOf),
    }
  })
  const next = saved.find(({ answer }) => !answer)
  if (next && saved.slice(saved.indexOf(next)).some(({ answer }) => answer)) unreadable('requests')
  const resume = data.job === null ? undefined : loadJob(data.job, next?.plan, entityOf, hub.refs)

  return () => {
    stream[0] = data.stream as number
    job.plan = undefined
    for (const request of requests.all()) requests.close(request)
    for (const one of saved) {
      // An exit hook may have removed it since it was checked.
      if (!hub.agents?.roster.groupOf(one.querier)) continue
      const request = requests.open(one.querier, one.plan, one.mode)
      request.ticket = one.ticket
      one.answer?.restore(request.answer, hub.refs)
      if (one.answer) requests.advance()
      if (one === next) resume?.(job, one.querier)
    }
  }
}

function loadJob(
  data: unknown,
  plan: Plan | undefined,
  entityOf: Renumber,
  refs: EntityRefs,
): (job: Job, querier: number) => void {
  if (!isRecord(data) || !plan) unreadable('work in hand')
  if (data.fingerprint !== plan.fingerprint) {
    throw new PicketError(`it was made in the middle of another version of the query ${describe(plan.name)}`)
  }
  const { judged } = data
  const items = loadPlaces(data.items, entityOf)
  if (!isIndex(judged, items.count) || !Array.isArray(data.contexts)) unreadable('work in hand')
  const contexts = plan.contexts.map((_, i) => loadPlaces((data.contexts as unknown[])[i], entityOf))
  const fates = unpack('its work in hand', data.fates, Int8Array, judged)
  const values = unpack('its work in hand', data.values, Float64Array, judged * plan.tests.length)
  return (job, querier) => {
    job.plan = plan
    job.querier = querier
    job.judged = judged
    job.fates.set(fates)
    job.values.set(values)
    items.restore(job.items, refs)
    for (const [i, places] of contexts.entries()) places.restore(job.contexts[i]!, refs)
  }
}

function unreadable(what: string): never {
  throw new PicketError(`its ${what} cannot be read`)
}
