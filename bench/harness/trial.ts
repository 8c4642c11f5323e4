import type { Brain, Case, Game, Result, Subject } from './case.js'
import { Match } from './match.js'
import { bytesAllocatedBy, bytesHeld, bytesOfOneTag, nanosecondsOf, quantile } from './meters.js'
import { warmUp } from './warm-up.js'

/** One subject at one size. Turns are taken between `startTrial` and `finish`. */
export interface Trial {
  takeTurn(): void
  finish(): Result
}

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, Math.round(value)))

export async function startTrial(bench: Case, subject: Subject, agents: number, earlierWorlds: number): Promise<Trial> {
  warmUp(subject.backend)
  for (let i = 0; i < earlierWorlds; i++) playEarlierWorld(bench, subject)

  const first = populate(bench, subject, agents)

  // Tick counts depend on the size alone, so that every subject plays the same game.
  const ticksPerTurn = clamp(150_000 / agents, 5, 30)
  const match = new Match(first.game, first.brain)
  const pool = await first.brain.startPool?.()
  if (pool?.reason) throw new Error(pool.reason)
  // The first tick sends the workers their arrays, and they need a moment to compile the tree.
  match.play(1)
  if (pool) await new Promise((resolve) => setTimeout(resolve, 200))
  match.play(Math.max(bench.settlingTicks, clamp(300_000 / agents, 10, 300)))

  const times: number[] = []
  const workerShares: number[] = []
  return {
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
      const allocations = Array.from({ length: 5 }, () => match.measure(bytesAllocatedBy))
      const bytes = agents > 100_000 ? first.bytes : settledBytes(bench, subject, agents)
      const row = {
        case: bench.name,
        subject: subject.name,
        variant: subject.variant,
        agents,
        nsPerAgentTick: quantile(times, 0.5) / agents,
        p99NsPerAgentTick: quantile(times, 0.99) / agents,
        bytesPerAgent: bytes / agents,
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

function populate(bench: Case, subject: Subject, agents: number): Populated {
  const game = (subject.createGame ?? bench.createGame)(agents)
  const empty = bytesHeld()
  const brain = subject.start(game)
  const nanoseconds = nanosecondsOf(() => attachAll(game, brain))
  const held = bytesHeld() - empty
  return { game, brain, nanoseconds, bytes: subject.backend ? held - bytesOfOneTag(game) : held }
}

/** Measures further worlds, because the first also pays for the JIT's code, which only a huge one can overlook. */
function settledBytes(bench: Case, subject: Subject, agents: number): number {
  // All stay alive, or one would be collected while the next is measured.
  const worlds = Array.from({ length: agents > 10_000 ? 1 : 5 }, () => populate(bench, subject, agents))
  return quantile(
    worlds.map(({ bytes }) => bytes),
    0.5,
  )
}

function attachAll({ agents }: Game, brain: Brain): void {
  for (const entity of agents) brain.attach(entity)
}

/** As after a change of level: the same leaves have already run against other columns. */
function playEarlierWorld(bench: Case, subject: Subject): void {
  const game = (subject.createGame ?? bench.createGame)(500)
  const brain = subject.start(game)
  attachAll(game, brain)
  new Match(game, brain).play(200)
}
