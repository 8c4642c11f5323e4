// Converts version 1, in which each stock system had a layout of its own. The names here must never change.
import { type Json, mapValues } from '../core/data.js'
import { messageOf } from '../core/errors.js'
import { hashOf } from '../core/hash.js'
import {
  damaged,
  type Packed,
  type SavedRows,
  type SavedState,
  type SavedSystem,
  type SavedTree,
  SnapshotError,
} from './format.js'
import { pack, unpack } from './packing.js'

export function fromVersion1(state: SavedState, systems: ReadonlyMap<string, unknown>): SavedState {
  // A game's own part may have the name of a stock system that the game does not use.
  const convert = (part: Json, name: string): Json =>
    systems.has(name) ? (SYSTEMS.get(name)?.(part as never) ?? part) : part
  try {
    return { ...state, trees: state.trees.map(convertTree), parts: mapValues(state.parts, convert) }
  } catch (error) {
    if (error instanceof SnapshotError) throw error
    return damaged(`its systems cannot be read (${messageOf(error)})`)
  }
}

/** A system's action now has a `running` flag, and keeps its numbers under `memory`. */
function convertTree(tree: SavedTree): SavedTree {
  const slots = new Map(Object.entries(tree.slots))
  const rename = (from: string, to: string): Packed[] => {
    const packed = slots.get(from)
    return slots.delete(from) && slots.set(to, packed!) ? [packed!] : []
  }
  for (const name of Object.keys(tree.slots)) {
    const [, node, slot] = /^(\d+)\.(ticket|turning)$/.exec(name) ?? []
    if (slot === 'turning') rename(name, `${node}.running`)
    if (slot !== 'ticket') continue
    const memory = ['ticket', 'leg', 'until']
      .flatMap((field) => rename(`${node}.${field}`, `${node}.memory.${field}`))
      .map((packed) => unpack(`slot ${name}`, packed, Float64Array, tree.agents))
    slots.set(
      `${node}.running`,
      pack(Uint8Array, tree.agents, (row) => Number(memory.some((values) => values[row] !== 0))),
    )
  }
  return { ...tree, slots: Object.fromEntries(slots) }
}

interface Rows {
  readonly count: number
  readonly entities?: Packed
  readonly rows?: Packed
  readonly records?: Packed
  readonly data?: Packed
}

/** `fields` are separated by spaces. */
function table(fields: string, { count, entities, rows, records, data }: Rows): SavedRows {
  return { count, fields: fields.match(/\S+/g) ?? [], rows: (rows ?? records ?? data)!, ...(entities && { entities }) }
}

function list(fields: string, values: readonly number[]): SavedRows {
  return table(fields, {
    count: values.length / fields.split(' ').length,
    rows: pack(Float64Array, values.length, (i) => values[i]!),
  })
}

function repeated(group: string, count: number, fields: string): string {
  return Array.from({ length: count }, (_, i) => fields.replace(/\S+/g, `${group}.${i}.$&`)).join(' ')
}

function valuesOf({ count, fields, rows }: SavedRows): number[] {
  return [...unpack('a system', rows, Float64Array, count * fields.length)]
}

function system(
  state: SavedSystem['state'],
  settings: SavedSystem['settings'] = {},
  parts: SavedSystem['parts'] = {},
): SavedSystem {
  return { settings, state: Object.fromEntries(Object.entries(state).filter(([, rows]) => rows.count !== 0)), parts }
}

function perception(
  saved: Record<'perceivers' | 'targets' | 'noises' | 'reports' | 'events', Rows> & {
    profiles: string[]
    senses: string[]
    memory: number
    tags: string[]
    rota: { next: number; advance: number }
  },
): SavedSystem {
  const { profiles, senses, memory, tags, rota } = saved
  // A tag was stored as a hash of its text.
  const hashes = [0, ...tags.map((tag) => Number.parseInt(hashOf(tag).slice(0, 13), 16) + 1)]
  const withTags = (rows: SavedRows): SavedRows => {
    const isTag = rows.fields.map((field) => field.endsWith('tag'))
    const values = valuesOf(rows).map((value, i) => (isTag[i % isTag.length] ? hashes.indexOf(value) : value))
    return { ...rows, rows: list('value', values).rows, names: ['', ...tags.map((tag) => `#${tag}`)] }
  }
  const memories = repeated('memories', Math.min(memory, 256), 'source sense visible age x y strength tag')
  const state = {
    perceivers: withTags(table(`profile count target nextCandidate ${memories}`, saved.perceivers)),
    targets: table('', saved.targets),
    schedule: list('next advance', [rota.next, rota.advance]),
    noises: withTags(table('perceiver source sense x y strength tag', saved.noises)),
    reports: withTags(table('perceiver source sense x y strength tag', saved.reports)),
    events: table('perceiver source sense kind', saved.events),
  }
  return system(state, { profiles, senses, memory })
}

function director(
  saved: Record<'targets' | 'enemies' | 'claims', Rows> & {
    settings: { aggressive: number | null; pools: [string, number | null][] }
    cooling: [number, number, number][]
  },
): SavedSystem {
  const { aggressive, pools } = saved.settings
  const state = {
    limits: list('aggressive', [aggressive ?? Infinity]),
    counts: list(
      'Float64Array',
      pools.map(([, count]) => count ?? Infinity),
    ),
    targets: table('', saved.targets),
    enemies: table('target', saved.enemies),
    claims: table(
      repeated('pools', pools.length, 'state target waited age owner isThief followsTarget branch'),
      saved.claims,
    ),
    cooling: list(
      'target pool left',
      saved.cooling.flatMap(([target, pool, left]) => [target + 1, pool, left]),
    ),
  }
  return system(state, { pools: pools.map(([name]) => name) })
}

function lod(saved: { members: Rows; viewers: number[]; next: number; isEnabled: boolean }): SavedSystem {
  return system({
    members: table('level', saved.members),
    viewers: list('x y', saved.viewers),
    sweep: list('next isDisabled', [saved.next, Number(!saved.isEnabled)]),
  })
}

function navigation({
  tickets,
  routing: { walkers, cruising, ...search },
}: {
  tickets: number
  routing: { walkers: Rows; cruising: Rows }
}): SavedSystem {
  const fields = `phase speed acceptance target goalX goalY plannedX plannedY headingX headingY waiting whole looking
    lastX lastY leg cornerCount ${repeated('corners', 6, 'x y')} lookX lookY ticket`
  const state = {
    requests: list('lastTicket', [tickets]),
    walkers: table(fields, walkers),
    straightLine: table('distanceLeft speed headingX headingY x y', cruising),
  }
  return system(state, {}, { search })
}

function queries({
  stream,
  requests,
  job,
}: {
  stream: number
  requests: { querier: number; ticket: number; query: string; mode: string; answer: Rows | null }[]
  job: { fingerprint: string; contexts: Rows[]; items: Rows; judged: number; fates: Packed; values: Packed } | null
}): SavedSystem {
  const ITEM = 'x y entity score'
  const names = [...new Set(requests.flatMap(({ query, mode }) => [query, mode]))]
  const rows = requests.flatMap(({ querier, ticket, query, mode, answer }) => [
    querier + 1,
    ticket,
    names.indexOf(query),
    names.indexOf(mode),
    answer ? 1 : 0,
    answer?.count ?? 0,
  ])
  const state: Record<string, SavedRows> = {
    stream: table('Int32Array', { count: 1, rows: pack(Int32Array, 1, () => stream) }),
    requests: { ...list('querier ticket query mode state answerCount', rows), names },
    answers: list(
      ITEM,
      requests.flatMap(({ answer }) => (answer ? valuesOf(table(ITEM, answer)) : [])),
    ),
  }
  if (job) {
    const { query } = requests.find(({ answer }) => !answer)!
    state.running = { ...list('query', [0]), names: [`${query}, version ${job.fingerprint}`] }
    state.items = table(ITEM, job.items)
    state.outcomes = list('outcome', [...unpack('a query', job.fates, Int8Array, job.judged)])
    state.values = table('value', { count: atob(job.values).length / 8, rows: job.values })
    for (const [i, members] of job.contexts.entries()) state[`context ${i}`] = table(ITEM, members)
  }
  return system(state)
}

const SYSTEMS = new Map<string, (saved: never) => SavedSystem>(
  Object.entries({ perception, director, 'level of detail': lod, navigation, queries }),
)
