import { availableParallelism } from 'node:os'
import { type Case, labelOf, type Result } from './case.js'
import type { Platform, Request, Seat } from './platform.js'

const ROUNDS = 16
const ROUNDS_A_SLOW_TURN = 4

export interface RunOptions {
  /** In place of the case's own sizes. */
  readonly agents?: number
  /** Names to keep. Empty keeps all. */
  readonly subjects: readonly string[]
  readonly earlierWorlds: number
}

interface Player {
  readonly label: string
  readonly slow: boolean
  readonly seat: Seat
}

/**
 * Each subject and size gets a process, so that none pays for another's garbage or type feedback. They take turns, one
 * at a time, so that a slow spell of the machine falls on all alike. Only what is not timed runs side by side.
 */
export async function runCase(
  bench: Case,
  options: RunOptions,
  platform: Platform,
  progress: (step: string) => void,
): Promise<Result[]> {
  const players: Player[] = []
  try {
    for (const { label, slow, subject, agents } of entrantsOf(bench, options)) {
      progress(`starting ${label}`)
      const player = { label, slow, seat: await platform.openSeat() }
      players.push(player)
      await ask(player, { do: 'start', case: bench.name, subject, agents, earlierWorlds: options.earlierWorlds })
    }
    await askAll(players, { do: 'settle' }, (label) => progress(`settling ${label}`))
    for (let round = 0; round < ROUNDS; round++) {
      progress(`round ${round + 1} of ${ROUNDS}`)
      // Every other round runs backwards, so that nobody always follows the same neighbour.
      for (const player of round % 2 ? players.toReversed() : players) {
        if (!player.slow || round % ROUNDS_A_SLOW_TURN === 1) await ask(player, { do: 'turn' })
      }
    }
    return (await askAll(players, { do: 'finish' }, (label) => progress(`weighing ${label}`))) as Result[]
  } finally {
    await Promise.all(players.map(({ seat }) => seat.close()))
  }
}

function entrantsOf(bench: Case, options: RunOptions) {
  return (options.agents ? [options.agents] : bench.sizes).flatMap((agents) =>
    bench.subjects.flatMap(({ name, variant, slow = false, maxAgents = Infinity, sizes }, subject) => {
      const isWanted = options.subjects.length === 0 || options.subjects.includes(name)
      const fits = agents <= maxAgents && (options.agents || !sizes || sizes.includes(agents))
      const label = `${labelOf(name, variant)}, ${agents.toLocaleString('en-US')} agents`
      return isWanted && fits ? [{ label, slow, subject, agents }] : []
    }),
  )
}

function ask({ label, seat }: Player, request: Request): Promise<Result | undefined> {
  return seat.ask(request).catch((error: Error) => {
    throw new Error(`${label}: ${error.message}`)
  })
}

/** One on each core, and the slow ones first. */
async function askAll(players: readonly Player[], request: Request, onStart: (label: string) => void) {
  const answers = new Map<Player, Result | undefined>()
  const queue = players.toSorted((a, b) => Number(b.slow) - Number(a.slow)).values()
  async function work(): Promise<void> {
    for (const player of queue) {
      onStart(player.label)
      answers.set(player, await ask(player, request))
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work))
  return players.map((player) => answers.get(player))
}
