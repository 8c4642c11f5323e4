import { cpus } from 'node:os'
import type { Row } from './harness/case.js'
import { report, TARGET_AGENTS } from './harness/report.js'
import { runCase } from './harness/run.js'
import { assertSameWork } from './harness/same-work.js'
import { HELP, type Options, parseOptions } from './options.js'

async function run(options: Options): Promise<void> {
  const machine = `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model ?? process.arch}`
  if (!options.json) console.log(machine)
  const all: Row[] = []
  for (const bench of options.cases) {
    const results = await runCase(bench, options, console.error)
    assertSameWork(results)
    const rows = results.map(({ row }) => row)
    all.push(...rows)
    if (!options.json) console.log(`\n${report(bench, rows, options.agents ?? TARGET_AGENTS)}`)
  }
  if (options.json) console.log(JSON.stringify(all, null, 2))
}

function fail(code: number, error: unknown, hint = ''): never {
  console.error(`bench: ${(error as Error).message}${hint}`)
  process.exit(code)
}

function optionsOrExit(): Options | 'help' {
  try {
    return parseOptions(process.argv.slice(2))
  } catch (error) {
    return fail(2, error, '\nSee npm run bench -- --help')
  }
}

const options = optionsOrExit()
if (options === 'help') console.log(HELP)
else await run(options).catch((error) => fail(1, error))
