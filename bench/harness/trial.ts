import type { Case, Result, Subject } from './case.js'
import { Match } from './match.js'
import { bytesAllocatedBy, bytesHeld, bytesOfOneTag, nanosecondsOf, quantile } from './meters.js'
import { warmUp } from './warm-up.js'

/** One subject at one size. Turns are taken between `startTrial` and `finish`. */
export interface Trial {
  takeTurn(): void
  finish(): Result
}

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, Math.round(value)))

export function startTrial(bench: Case, subject: Subject, agents: number, earlierWorlds: number): Trial {
  warmUp(subject.backend)
  for (let i = 0; i < earlierWorlds; i++) playEarlierWorld(bench, subject)

  const game = bench.createGame(agents)
  const empty = bytesHeld()
  const brain = subject.start(game)
  const attaching = nanosecondsOf(() => {
    for (const entity of game.agents) brain.attach(entity)
  })
  const held = bytesHeld() - empty
  const heldByBitecs = subject.backend ? bytesOfOneTag(game) : 0

  // Tick counts depend on the size alone, so that every subject plays the same game.
  const ticksPerTurn = clamp(150_000 / agents, 5, 30)
  const match = new Match(game, brain)
  match.play(Math.max(bench.settlingTicks, clamp(300_000 / agents, 10, 300)))

  const times: number[] = []
  return {
    takeTurn() {
      // The untimed tick comes first, because another process has just had the caches.
      match.sample()
      for (let i = 0; i < ticksPerTurn; i++) times.push(match.measure(nanosecondsOf))
      match.checkpoint()
    },
    finish() {
      const allocations = Array.from({ length: 5 }, () => match.measure(bytesAllocatedBy))
      const row = {
        case: bench.name,
        subject: subject.name,
        variant: subject.variant,
        agents,
        nsPerAgentTick: quantile(times, 0.5) / agents,
        p99NsPerAgentTick: quantile(times, 0.99) / agents,
        bytesPerAgent: (held - heldByBitecs) / agents,
        attachNsPerAgent: attaching / agents,
        allocatedBytesPerTick: quantile(allocations, 0.5),
        timedTicks: times.length,
        ...match.record(bench.states),
      }
      return { row, work: match.work }
    },
  }
}

/** As after a change of level: the same leaves have already run against other columns. */
function playEarlierWorld(bench: Case, subject: Subject): void {
  const game = bench.createGame(500)
  const brain = subject.start(game)
  for (const entity of game.agents) brain.attach(entity)
  new Match(game, brain).play(200)
}
