import type { World } from 'bitecs'
import type { Backend } from 'picket-ai'
import type { ThreadPool } from 'picket-ai/threads'

export const DT: number = 1 / 60

/** A bitecs world with its entities and columns, but no AI. Equal counts give equal games. */
export interface Game {
  readonly world: World
  readonly agents: readonly number[]
  /** Each agent's index in the case's `states`. */
  readonly state: Uint8Array
  /** Every column that the AI writes. Subjects that did the same work leave the same bytes here. */
  readonly written: readonly NodeJS.TypedArray[]
  /** Moves whatever the AI does not control. */
  advance(time: number): void
}

/** One subject's AI for one game. */
export interface Brain {
  attach(entity: number): void
  /** Takes in what `advance` changed. Not timed. */
  sense?(): void
  tick(): void
  isAsleep?(entity: number): boolean
  /** Whatever else the case measures. Called after the last turn. */
  figures?(): Record<string, number>
  /** Called once all are attached. The pool lasts until it is disposed of, or the process ends. */
  startPool?(): Promise<ThreadPool>
}

export interface Subject<G extends Game = Game> {
  readonly name: string
  /** Subjects of different variants do different work on purpose. */
  readonly variant?: string
  /** Beyond this it needs more memory or time than a run has. */
  readonly maxAgents?: number
  /** The case's sizes that it runs at unless one is asked for. Default all. */
  readonly sizes?: readonly number[]
  /** It takes a turn in every fourth round only, or it would fill most of a run. Its p99 may then be its worst tick. */
  readonly slow?: boolean
  /** In place of the case's. */
  readonly states?: readonly string[]
  /** Set for Picket alone. */
  readonly backend?: Backend
  /** In place of the case's, for the same game in other columns. */
  createGame?(agents: number): G
  /** Awaited before anything else. */
  load?(): Promise<void>
  start(game: G): Brain
}

export interface Row {
  readonly case: string
  readonly subject: string
  readonly variant?: string
  readonly agents: number
  /** The median tick, divided by the agents. */
  readonly nsPerAgentTick: number
  readonly p99NsPerAgentTick: number
  readonly worstNsPerAgentTick: number
  readonly bytesPerAgent: number
  readonly attachNsPerAgent: number
  readonly allocatedBytesPerTick: number
  readonly timedTicks: number
  /** With a pool, the share of the median tick that workers did. */
  readonly workerShare?: number
  /** The share of agent ticks in each state. */
  readonly mix: Readonly<Record<string, number>>
  readonly stateChangesPerAgentSecond: number
  readonly figures?: Readonly<Record<string, number>>
}

export interface Result {
  readonly row: Row
  /** A digest of the written columns after each turn. */
  readonly work: readonly string[]
}

/** Finds a row of the case. By default it is at the size that targets are set for. */
export type FindRow = (subject: string, where?: { agents?: number; variant?: string }) => Row | undefined

export interface Figure {
  readonly what: string
  /** NaN where the run lacks a row that it needs. */
  readonly value: number
}

export interface Target extends Figure {
  readonly is: 'at most' | 'at least'
  readonly bound: number
}

export interface Case<G extends Game = Game> {
  readonly name: string
  readonly summary: string
  readonly states: readonly string[]
  readonly sizes: readonly number[]
  /** How many ticks the game takes to reach its usual mix of states. */
  readonly settlingTicks: number
  readonly subjects: readonly Subject<G>[]
  createGame(agents: number): G
  targets(find: FindRow): (Target | Figure)[]
}

export function timeRatio(a: Row | undefined, b: Row | undefined): number {
  return a && b ? a.nsPerAgentTick / b.nsPerAgentTick : Number.NaN
}

export const FEW = 5000
export const MANY = 50_000

/** What every system must reach at constant density, in a case with the sizes `FEW` and `MANY`. */
export function scalingTargets(find: FindRow): Target[] {
  const [few, many] = [find('picket', { agents: FEW }), find('picket', { agents: MANY })]
  return [
    { what: 'cost per agent at 50,000 over that at 5,000', value: timeRatio(many, few), is: 'at most', bound: 2 },
    noAllocation(many),
  ]
}

export function noAllocation(row: Row | undefined): Target {
  const value = row?.allocatedBytesPerTick ?? Number.NaN
  return { what: 'bytes allocated in a steady tick', value, is: 'at most', bound: 0 }
}

/** What a scene must reach, so that its slow ticks are not felt. */
export function steadyTicks(row: Row | undefined, of: string): Target {
  const value = row ? row.p99NsPerAgentTick / row.nsPerAgentTick : Number.NaN
  return { what: `p99 over the median, ${of}`, value, is: 'at most', bound: 2 }
}

export function labelOf(name: string, variant: string | undefined): string {
  return variant ? `${name} (${variant})` : name
}

export function picketOn(backend: Backend): Pick<Subject, 'name' | 'backend'> {
  return { name: backend === 'compiled' ? 'picket' : 'picket-interpreted', backend }
}
