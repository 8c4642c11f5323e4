import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import { parseArgs } from 'node:util'
import { CASES, TICK_CASES } from './cases.js'
import { namesOf, wholeNumber } from './command.js'
import type { Case, Subject } from './harness/case.js'
import type { RunOptions } from './harness/run.js'
import { TARGET_AGENTS } from './output/report.js'

export const HELP: string = `Usage: npm run bench -- [CASE] [options]

Times the built library and its peers on the same work. With no CASE, runs them all.

Cases:
${CASES.map(({ name, summary }) => `  ${name.padEnd(20)}${summary}`).join('\n')}

Options:
  --agents N          run this one size only
  --subject NAME      run this subject only; may be repeated
  --earlier-worlds N  first run the same leaves in N other worlds, as a game does that changes level
  --browser           run in Chromium; with no CASE, ${namesOf(TICK_CASES)}
  --save FILE         keep this run as a baseline
  --compare FILE      set this run's ratios beside a baseline's
  --chart FILE        draw lab at 10,000 agents as an SVG
  --json              print an array of rows in place of the tables
  -h, --help          print this

Exits 1 if subjects did different work, a baseline is bad or there is no browser, and 2 on bad usage.
A missed target is printed, and is no failure.`

export interface Options extends RunOptions {
  readonly cases: readonly Case[]
  readonly json: boolean
  readonly browser: boolean
  readonly save?: string
  readonly compare?: string
  readonly chart?: string
}

/** Throws on bad usage. */
export function parseOptions(args: string[]): Options | 'help' {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      agents: { type: 'string' },
      subject: { type: 'string', multiple: true, default: [] },
      'earlier-worlds': { type: 'string', default: '0' },
      browser: { type: 'boolean', default: false },
      save: { type: 'string' },
      compare: { type: 'string' },
      chart: { type: 'string' },
      json: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h' },
    },
  })
  if (values.help) return 'help'
  if (positionals.length > 1) throw new Error(`give one case at most, got ${positionals.join(' and ')}`)

  const [asked] = positionals
  const named = asked === undefined ? (values.browser ? TICK_CASES : CASES) : CASES.filter(({ name }) => name === asked)
  if (named.length === 0) throw new Error(`unknown case "${asked}"; there are ${namesOf(CASES)}`)

  const agents = values.agents === undefined ? undefined : wholeNumber('--agents', values.agents, 1, 1_000_000)
  const subjects = values.subject
  const known = named.flatMap((bench) => bench.subjects)
  for (const asked of subjects) {
    const matches = known.filter(({ name }) => name === asked)
    if (matches.length === 0) throw new Error(`unknown subject "${asked}"; there are ${namesOf(known)}`)
    const most = Math.max(...matches.map(({ maxAgents = Infinity }) => maxAgents))
    if (agents && agents > most) throw new Error(`${asked} runs with ${most} agents at most`)
  }

  const isWanted = ({ name, maxAgents = Infinity }: Subject): boolean =>
    (subjects.length === 0 || subjects.includes(name)) && (agents ?? 0) <= maxAgents
  const cases = named.filter((bench) => bench.subjects.some(isWanted))
  if (cases.length === 0) throw new Error(`${asked} cannot run with as many as ${agents} agents`)

  const { json, browser, save, compare, chart } = values
  checkWritable('--save', save)
  checkWritable('--chart', chart)
  if (chart && (!cases.some(({ name }) => name === 'lab') || (agents ?? TARGET_AGENTS) !== TARGET_AGENTS)) {
    throw new Error(`--chart needs a run of lab with ${TARGET_AGENTS} agents`)
  }

  return {
    cases,
    agents,
    subjects,
    earlierWorlds: wholeNumber('--earlier-worlds', values['earlier-worlds'], 0, 100),
    json,
    browser,
    save,
    compare,
    chart,
  }
}

/** Better said before a run than after it. */
function checkWritable(option: string, file: string | undefined): void {
  if (file === undefined) return
  const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false
  if (file === '' || isFolder(file)) throw new Error(`${option} takes a file, got "${file}"`)
  if (!isFolder(dirname(file))) throw new Error(`${option} ${file}: there is no folder ${dirname(file)}`)
}
