import { parseArgs } from 'node:util'
import { getHeapCodeStatistics, setFlagsFromString } from 'node:v8'
import { namesOf, runCommand, wholeNumber } from '../command.js'
import { labelOf } from '../harness/case.js'
import { bytesHeld } from '../harness/meters.js'
import { nodeHeap } from '../node/heap.js'
import { Progress } from '../output/progress.js'
import { type Column, figure, table } from '../output/table.js'
import { SCENE_SOAKS } from './scenes.js'
import { SKIRMISH_SOAKS } from './skirmish.js'
import { ALLOWED_GROWTH, type Outcome, READINGS, runSoak, type Soak } from './soak.js'

const SOAKS = [...SCENE_SOAKS, ...SKIRMISH_SOAKS]
const DEFAULT_TICKS = 100_000
const SHOWN_PERCENTS = [5, 20, 40, 60, 80, 100]

const kilobytes = (bytes: number): string => figure(Math.round(bytes / 1024) || 0)

const HELP = `Usage: npm run soak -- [SCENE] [--ticks N]

Plays every scene and variant with a few agents, which are detached, attached, reloaded and restored all the way.
In skirmish, entities are added and removed under every system at once.

Scenes: ${namesOf(SOAKS)}

  --ticks N   default ${DEFAULT_TICKS}; in a short run, the JIT's own growth can pass for a leak
  -h, --help  print this

Exits 1 if memory after collection grows by more than ${kilobytes(ALLOWED_GROWTH)} KB from a run's second quarter to its last.`

interface Options {
  readonly soaks: readonly Soak[]
  readonly ticks: number
}

type Row = Outcome & { readonly label: string }

const COLUMNS: readonly Column<Row>[] = [
  ['Scene', ({ label }) => label],
  ...SHOWN_PERCENTS.map(
    (percent): Column<Row> => [`${percent}%`, ({ readings }) => kilobytes(readings[(percent * READINGS) / 100 - 1]!)],
  ),
  ['Growth', ({ growth }) => kilobytes(growth)],
  ['Result', ({ isFlat }) => (isFlat ? 'flat' : 'GROWS')],
]

function parse(args: string[]): Options | 'help' {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ticks: { type: 'string', default: `${DEFAULT_TICKS}` }, help: { type: 'boolean', short: 'h' } },
  })
  if (values.help) return 'help'
  if (positionals.length > 1) throw new Error(`give one scene at most, got ${positionals.join(' and ')}`)
  const [asked] = positionals
  const soaks = SOAKS.filter(({ name }) => asked === undefined || name === asked)
  if (soaks.length === 0) throw new Error(`unknown scene "${asked}"; there are ${namesOf(SOAKS)}`)
  return { soaks, ticks: wholeNumber('--ticks', values.ticks, READINGS, 100_000_000) }
}

/** Less V8's code, which comes and goes by megabytes. A program that leaks still shows, by the objects that hold it. */
function dataHeld(): number {
  const bytes = bytesHeld(nodeHeap)
  const code = getHeapCodeStatistics()
  return bytes - code.code_and_metadata_size - code.bytecode_and_metadata_size
}

function run({ soaks, ticks }: Options): void {
  // V8 keeps the source of each compiled tree until memory runs short, and a forced collection does not count.
  setFlagsFromString('--no-compilation-cache')
  const progress = new Progress()
  const rows = soaks.map((soak, index) => {
    const label = labelOf(soak.name, soak.variant)
    const show = (tick: number): void => progress.show(`[${index + 1}/${soaks.length}] ${label}: tick ${figure(tick)}`)
    return { label, ...runSoak(soak, ticks, dataHeld, show) }
  })
  progress.clear()
  console.log(`KB of data held after collection, over ${figure(ticks)} ticks.\n\n${table(COLUMNS, rows)}`)
  const growing = rows.filter(({ isFlat }) => !isFlat).map(({ label }) => label)
  if (growing.length > 0) throw new Error(`memory grows in ${growing.join(', ')}`)
}

await runCommand({ name: 'soak', help: HELP, parse, run })
