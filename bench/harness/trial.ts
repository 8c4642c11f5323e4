import type { ThreadPool } from 'picket-ai/threads'
import type { Brain, Case, Game, Result, Subject } from './case.js'
import { Match } from './match.js'
import { addOneTag, bytesAllocatedBy, bytesHeld, type Heap, nanosecondsOf, quantile } from './meters.js'
import { ticksPerTurn } from './schedule.js'
import { warmUp } from './warm-up.js'

/** One subject at one size. Its steps come in this order, and only `attach` and the turns are timed. */
export interface Trial {
  attach(): void
  settle(): Promise<void>
  takeTurn(): void
  finish(): Result
}

interface Entry {
  readonly bench: Case
  readonly subject: Subject
  readonly agents: number
  readonly earlierWorlds: number
  readonly heap: Heap
}

/** The first world also pays for the JIT's code, which only one this large can overlook. */
const HUGE_WORLD = 100_000
const WORKER_START_MS = 200

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, Math.round(value)))

export function startTrial(entry: Entry): Trial {
  const { bench, subject, agents, heap } = entry
  warmUp(subject.backend)
  for (let i = 0; i < entry.earlierWorlds; i++) playEarlierWorld(entry)

  const empty = createEmpty(entry)
  let first: Populated
  let firstBytes: number
  let match: Match
  const times: number[] = []
  const workerShares: number[] = []
  let pool: ThreadPool | undefined
  return {
    attach() {
      first = populate(subject, empty)
      match = new Match(first.game, first.brain)
    },
    async settle() {
      if (agents >= HUGE_WORLD) firstBytes = weigh(entry, first)
      pool = await first.brain.startPool?.()
      if (pool?.reason) throw new Error(pool.reason)
      // The first tick sends the workers their arrays, and they then compile the tree.
      match.play(1)
      if (pool) await new Promise((resolve) => setTimeout(resolve, WORKER_START_MS))
      match.play(Math.max(bench.settlingTicks, clamp(300_000 / agents, 10, 300)))
    },
    takeTurn() {
      // The untimed tick comes first, because another process has just had the caches.
      match.sample()
      for (let i = 0; i < ticksPerTurn(agents); i++) {
        times.push(match.measure(nanosecondsOf))
        if (pool) workerShares.push(pool.workerShare)
      }
      match.checkpoint()
    },
    finish() {
      const allocations = Array.from({ length: 5 }, () => match.measure((tick) => bytesAllocatedBy(heap, tick)))
      // Second, since it may play other worlds, which sends V8 back to slower code for a while.
      const figures = first.brain.figures?.()
      const row = {
        case: bench.name,
        subject: subject.name,
        variant: subject.variant,
        agents,
        nsPerAgentTick: quantile(times, 0.5) / agents,
        p99NsPerAgentTick: quantile(times, 0.99) / agents,
        worstNsPerAgentTick: quantile(times, 1) / agents,
        bytesPerAgent: (agents >= HUGE_WORLD ? firstBytes : settledBytes(entry)) / agents,
        attachNsPerAgent: first.nanoseconds / agents,
        allocatedBytesPerTick: quantile(allocations, 0.5),
        timedTicks: times.length,
        ...(pool && { workerShare: quantile(workerShares, 0.5) }),
        ...match.record(subject.states ?? bench.states),
        ...(figures && { figures }),
      }
      return { row, work: match.work }
    },
  }
}

interface Empty {
  readonly game: Game
  readonly bytesBefore: number
}

interface Populated extends Empty {
  readonly brain: Brain
  /** What attaching every agent cost. */
  readonly nanoseconds: number
}

function createEmpty({ bench, subject, agents, heap }: Entry): Empty {
  const game = (subject.createGame ?? bench.createGame)(agents)
  return { game, bytesBefore: bytesHeld(heap) }
}

function populate(subject: Subject, empty: Empty): Populated {
  const brain = subject.start(empty.game)
  return { ...empty, brain, nanoseconds: nanosecondsOf(() => attachAll(empty.game, brain)) }
}

/** What the AI of the latest world holds, less bitecs's share. */
function weigh({ subject, heap }: Entry, { game, bytesBefore }: Populated): number {
  const full = bytesHeld(heap)
  if (!subject.backend) return full - bytesBefore
  addOneTag(game)
  return full - bytesBefore - (bytesHeld(heap) - full)
}

/** The median of further worlds. One is enough where it is large, or where agents are heavy. */
function settledBytes(entry: Entry): number {
  // All stay alive, or one would be collected while the next is measured.
  const worlds: Populated[] = []
  const weights: number[] = []
  do {
    worlds.push(populate(entry.subject, createEmpty(entry)))
    weights.push(weigh(entry, worlds.at(-1)!))
  } while (worlds.length < 3 && weights[0]! < 2e6)
  return quantile(weights, 0.5)
}

function attachAll({ agents }: Game, brain: Brain): void {
  for (const entity of agents) brain.attach(entity)
}

/** As after a change of level: the same leaves have already run against other columns. */
function playEarlierWorld({ bench, subject }: Entry): void {
  const game = (subject.createGame ?? bench.createGame)(500)
  const brain = subject.start(game)
  attachAll(game, brain)
  new Match(game, brain).play(200)
}
