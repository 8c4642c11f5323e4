import { type ChildProcess, fork } from 'node:child_process'
import { type Case, labelOf, type Result } from './case.js'
import type { Request } from './child.js'

const ROUNDS = 20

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
  readonly child: ChildProcess
}

/**
 * Each subject and size gets a process, so that none pays for another's garbage or type feedback. They take turns, one
 * at a time, so that a slow spell of the machine falls on all alike.
 */
export async function runCase(bench: Case, options: RunOptions, progress: (line: string) => void): Promise<Result[]> {
  const players: Player[] = []
  try {
    for (const agents of options.agents ? [options.agents] : bench.sizes) {
      for (const [index, { name, variant, slow = false, maxAgents = Infinity }] of bench.subjects.entries()) {
        if (agents > maxAgents || (options.subjects.length > 0 && !options.subjects.includes(name))) continue
        const player = { label: `${bench.name}: ${labelOf(name, variant)}, ${agents} agents`, slow, child: forkChild() }
        players.push(player)
        progress(player.label)
        await ask(player, {
          do: 'start',
          case: bench.name,
          subject: index,
          agents,
          earlierWorlds: options.earlierWorlds,
        })
      }
    }
    for (let round = 1; round <= ROUNDS; round++) {
      if (round % 5 === 1) progress(`${bench.name}: round ${round} of ${ROUNDS}`)
      // Every other round runs backwards, so that nobody always follows the same neighbour.
      for (const player of round % 2 ? players : players.toReversed()) {
        if (!player.slow || round % 3 === 1) await ask(player, { do: 'turn' })
      }
    }
    const results: Result[] = []
    for (const player of players) results.push((await ask(player, { do: 'finish' })) as Result)
    return results
  } finally {
    for (const { child } of players) child.kill()
  }
}

function forkChild(): ChildProcess {
  return fork(new URL('./child.js', import.meta.url), {
    // Dropping the warm-up's old bytecode would count as memory that the subject gave back.
    execArgv: [...process.execArgv, '--expose-gc', '--no-flush-bytecode'],
    stdio: ['ignore', process.stderr, 'inherit', 'ipc'],
  })
}

function ask({ label, child }: Player, request: Request): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const died = (): void => reject(new Error(`${label}: its process ended early`))
    child.once('exit', died)
    child.once('message', (answer) => {
      child.off('exit', died)
      resolve(answer)
    })
    child.send(request, (error) => error && died())
  })
}
