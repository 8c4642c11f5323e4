import { writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { runCommand } from './command.js'
import type { Row } from './harness/case.js'
import type { Platform } from './harness/platform.js'
import { runCase } from './harness/run.js'
import { assertSameWork } from './harness/same-work.js'
import { node } from './node/platform.js'
import { HELP, type Options, parseOptions } from './options.js'
import { type Baseline, loadBaseline, saveBaseline } from './output/baseline.js'
import { chart } from './output/chart.js'
import { comparison } from './output/comparison.js'
import { Progress } from './output/progress.js'
import { report, TARGET_AGENTS } from './output/report.js'

async function run(options: Options): Promise<void> {
  const baseline = options.compare === undefined ? undefined : loadBaseline(options.compare)
  const platform = options.browser ? await (await import('./browser/platform.js')).launchBrowser() : node
  const machine = `${platform.name}, ${cpus().length} × ${cpus()[0]?.model ?? process.arch}`
  if (!options.json) console.log(machine)
  const rows = await runCases(options, platform, baseline).finally(platform.close)
  if (options.json) console.log(JSON.stringify(rows, null, 2))
  if (options.save) saveBaseline(options.save, { machine, rows })
  if (options.chart) writeFileSync(options.chart, chart(rows, machine))
}

async function runCases(options: Options, platform: Platform, baseline: Baseline | undefined): Promise<Row[]> {
  const { cases, json, agents = TARGET_AGENTS } = options
  const progress = new Progress()
  const all: Row[] = []
  for (const [index, bench] of cases.entries()) {
    const show = (step: string): void => progress.show(`[${index + 1}/${cases.length}] ${bench.name}: ${step}`)
    const results = await runCase(bench, options, platform, show).finally(() => progress.clear())
    assertSameWork(results)
    const rows = results.map(({ row }) => row)
    all.push(...rows)
    if (!json) console.log(`\n${report(bench, rows, agents)}`)
    if (baseline) console[json ? 'error' : 'log'](`\n${comparison(rows, baseline)}`)
  }
  console.error(`\nDone in ${progress.elapsed}.`)
  return all
}

await runCommand({ name: 'bench', help: HELP, parse: parseOptions, run })
