import { availableParallelism } from 'node:os'
import { type Case, labelOf, type Result } from './case.js'
import type { Platform, Request, Seat } from './platform.js'
import { playsIn, ROUNDS } from './schedule.js'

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
  function ask({ label, seat }: Player, request: Request, doing?: string): Promise<Result | undefined> {
    if (doing) progress(`${doing} ${label}`)
    return seat.ask(request).catch((error: Error) => {
      throw new Error(`${label}: ${error.message}`)
    })
  }
  try {
    await sideBySide(entrantsOf(bench, options), async ({ label, slow, subject, agents }, index) => {
      players[index] = { label, slow, seat: await platform.openSeat() }
      await ask(
        players[index],
        { do: 'start', case: bench.name, subject, agents, earlierWorlds: options.earlierWorlds },
        'starting',
      )
    })
    for (const player of players) await ask(player, { do: 'attach' }, 'attaching')
    await sideBySide(players, (player) => ask(player, { do: 'settle' }, 'settling'))
    for (let round = 0; round < ROUNDS; round++) {
      progress(`round ${round + 1} of ${ROUNDS}`)
      // Every other round runs backwards, so that nobody always follows the same neighbour.
      for (const player of round % 2 ? players.toReversed() : players) {
        if (playsIn(round, player.slow)) await ask(player, { do: 'turn' })
      }
    }
    return (await sideBySide(players, (player) => ask(player, { do: 'finish' }, 'weighing'))) as Result[]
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

/** One on each core. The last go first, as the slow peers and the largest worlds are among them. */
async function sideBySide<T, R>(items: readonly T[], task: (item: T, index: number) => Promise<R>): Promise<R[]> {
  const results: R[] = []
  const queue = [...items.keys()].reverse().values()
  async function work(): Promise<void> {
    for (const index of queue) results[index] = await task(items[index]!, index)
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work))
  return results
}
