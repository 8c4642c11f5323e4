import type { Pool } from 'picket-ai/threads'
import type { Brain, Case, Game, Result, Subject } from './case.js'
import { Match } from './match.js'
import { addOneTag, bytesAllocatedBy, bytesHeld, type Heap, nanosecondsOf, quantile } from './meters.js'
import { warmUp } from './warm-up.js'

/** One subject at one size. It settles, takes its turns and finishes. Only starting and the turns are timed. */
export interface Trial {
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

  const first = populate(entry)
  const match = new Match(first.game, first.brain)
  // Tick counts depend on the size alone, so that every subject plays the same game.
  const ticksPerTurn = clamp(120_000 / agents, 4, 30)
  const times: number[] = []
  const workerShares: number[] = []
  let pool: Pool | undefined
  return {
    async settle() {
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
      for (let i = 0; i < ticksPerTurn; i++) {
        times.push(match.measure(nanosecondsOf))
        if (pool) workerShares.push(pool.workerShare)
      }
      match.checkpoint()
    },
    finish() {
      const allocations = Array.from({ length: 5 }, () => match.measure((tick) => bytesAllocatedBy(heap, tick)))
      const row = {
        case: bench.name,
        subject: subject.name,
        variant: subject.variant,
        agents,
        nsPerAgentTick: quantile(times, 0.5) / agents,
        p99NsPerAgentTick: quantile(times, 0.99) / agents,
        bytesPerAgent: (agents >= HUGE_WORLD ? first.bytes : settledBytes(entry)) / agents,
        attachNsPerAgent: first.nanoseconds / agents,
        allocatedBytesPerTick: quantile(allocations, 0.5),
        timedTicks: times.length,
        ...(pool && { workerShare: quantile(workerShares, 0.5) }),
        ...match.record(subject.states ?? bench.states),
      }
      return { row, work: match.work }
    },
  }
}

interface Populated {
  readonly game: Game
  readonly brain: Brain
  /** What attaching every agent cost. */
  readonly nanoseconds: number
  readonly bytes: number
}

function populate({ bench, subject, agents, heap }: Entry): Populated {
  const game = (subject.createGame ?? bench.createGame)(agents)
  const empty = bytesHeld(heap)
  const brain = subject.start(game)
  const nanoseconds = nanosecondsOf(() => attachAll(game, brain))
  const full = bytesHeld(heap)
  if (!subject.backend) return { game, brain, nanoseconds, bytes: full - empty }
  addOneTag(game)
  const ofBitecs = bytesHeld(heap) - full
  return { game, brain, nanoseconds, bytes: full - empty - ofBitecs }
}

/** The median of further worlds. One is enough where it is large, or where agents are heavy. */
function settledBytes(entry: Entry): number {
  // All stay alive, or one would be collected while the next is measured.
  const worlds = [populate(entry)]
  while (worlds.length < 3 && worlds[0]!.bytes < 2e6) worlds.push(populate(entry))
  return quantile(
    worlds.map(({ bytes }) => bytes),
    0.5,
  )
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
