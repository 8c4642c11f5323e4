import { runInNewContext } from 'node:vm'
import { quote, wholeNumber } from '../demo/setup.js'
import { type NodeValues, watchValues } from '../expr/tools.js'
import { oneLine } from '../formats/source.js'
import { createBehaviorEngine } from '../index.js'
import { BAD_USAGE, type Command, CommandError, FAILED, parse, withExitCode } from './command.js'
import { openGame } from './game.js'
import { readKeyValue, setKeys } from './key-values.js'
import { quoteIfNeeded } from './leaves.js'
import { attachMocked, openMocked } from './mocked-tree.js'
import { ENTITY, LOOP_HINT, type Mock, readMocks } from './mocks.js'
import { readBytes, withFileErrors } from './tree-file.js'

const DEFAULT_TICKS = 20
const DEFAULT_DT = 0.125
const MAX_TICK_SECONDS = 2
/** Each timeout starts a thread, which costs more than a tick, so ticks share one for this long. */
const BATCH_MS = 50
const STATUS_NAMES = ['Failure', 'Success', 'Running']

export const trace: Command = {
  summary: 'dry-run a tree against mock leaves',
  help: `Usage: picket trace FILE [options]

Ticks a .json, .mdsl or .js tree for one agent, and prints what each tick did.
A leaf without a mock always succeeds, and keys start at 0 or empty.
Expressions run, and are shown with the values that they found.
A .js file is run, with the mocks as its globals.

  --mock FILE     JSON that maps leaf names to {"kind": "action" | "condition" | "fact",
                  "script": a repeating string of S, F and R}
  --set KEY=VALUE a key's first value, in JSON or as an enum's name; may be repeated.
                  target.health=5 sets a key of the entity in "target"
  --ticks N       default ${DEFAULT_TICKS}
  --dt SECONDS    default ${DEFAULT_DT}
  --seed K        default 0
  --json          one {status, calls, aborts} line a tick, with values if there are expressions
  --nodes MODULE  as for check; its subtrees are used, and its leaves are still mocked`,

  async run(args) {
    const { values, positionals } = parse(args, {
      mock: { type: 'string' },
      set: { type: 'string', multiple: true },
      ticks: { type: 'string' },
      dt: { type: 'string' },
      seed: { type: 'string' },
      json: { type: 'boolean' },
      nodes: { type: 'string' },
    })
    const [file] = positionals
    if (file === undefined || positionals.length > 1) throw new CommandError('name one file', BAD_USAGE)
    const ticks = withExitCode(BAD_USAGE, '', () => wholeNumber('ticks', values.ticks ?? DEFAULT_TICKS, 0, 10_000_000))
    const seed = withExitCode(BAD_USAGE, '', () => wholeNumber('seed', values.seed ?? 0, 0, Number.MAX_SAFE_INTEGER))
    const dt = values.dt?.trim() === '' ? Number.NaN : Number(values.dt ?? DEFAULT_DT)
    if (!(Number.isFinite(dt) && dt >= 0))
      throw new CommandError(`dt must be a number of seconds, 0 or more, got ${quote(values.dt)}`, BAD_USAGE)
    const { mock } = values
    const mocks =
      mock === undefined ? new Map<string, Mock>() : withFileErrors(mock, () => readMocks(readBytes(mock), mock))
    const keyValues = (values.set ?? []).map(readKeyValue)

    const mocked = openMocked(file, mocks, await openGame(values.nodes), keyValues)
    const { runner, keys } = mocked
    const behavior = createBehaviorEngine({
      blackboard: { ...keys, ...runner.facts },
      seed,
      onError(error) {
        throw new CommandError(`${file}: ${error.message}`, FAILED)
      },
    })
    withFileErrors(file, () => attachMocked(file, behavior, mocked))
    setKeys(behavior, keys, keyValues)
    const takeValues = mocked.code && watchValues(behavior, ENTITY)
    let tick = 0
    const runTick = (): string => {
      runner.startTick(tick)
      behavior.tick(dt)
      const status = STATUS_NAMES[behavior.statusOf(ENTITY)!]!
      const { calls, aborts } = runner
      const found = takeValues?.()
      if (values.json) return JSON.stringify({ status: status[0], calls, aborts, values: found })
      const aborted = aborts.length > 0 ? `  aborted: ${aborts.map(quoteIfNeeded).join(' ')}` : ''
      const line = `${String(tick).padStart(4)}  ${status}  ${calls.map(quoteIfNeeded).join(' ')}${aborted}`.trimEnd()
      return [line, ...(found ?? []).map(valuesLine)].join('\n')
    }
    while (tick < ticks) {
      const lines: string[] = []
      const end = performance.now() + BATCH_MS
      try {
        withTimeLimit(file, () => {
          do lines.push(runTick())
          while (++tick < ticks && performance.now() < end)
        })
      } finally {
        // Outside the time limit, since a slow reader can block the output.
        for (const line of lines) console.log(line)
      }
    }
  },
}

function valuesLine({ node, result = '', text }: NodeValues): string {
  return `        ${result.padEnd(7)}  ${quoteIfNeeded(node)}: ${oneLine(text.trim().replace(/\s*[\r\n]\s*/g, ' ⏎ '))}`
}

/** A loop of stock nodes calls no mock, so only a timeout can stop it. */
function withTimeLimit(file: string, work: () => void): void {
  try {
    runInNewContext('work()', { work }, { timeout: MAX_TICK_SECONDS * 1000 + BATCH_MS })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    throw new CommandError(`${file}: one tick took more than ${MAX_TICK_SECONDS} seconds; ${LOOP_HINT}`, FAILED)
  }
}
