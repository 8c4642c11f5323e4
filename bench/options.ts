import { parseArgs } from 'node:util'
import { CASES } from './all-cases.js'
import type { Case } from './harness/case.js'
import type { RunOptions } from './harness/run.js'

export const HELP: string = `Usage: npm run bench -- [CASE] [options]

Times the built library and its peers on the same work. With no CASE, runs them all.

Cases:
${CASES.map(({ name, summary }) => `  ${name.padEnd(20)}${summary}`).join('\n')}

Options:
  --agents N          run this one size only
  --subject NAME      run this subject only; may be repeated
  --earlier-worlds N  first run the same leaves in N other worlds, as a game does that changes level
  --json              print an array of rows in place of the tables
  -h, --help          print this

Exits 1 if subjects did different work, and 2 on bad usage. A missed target is printed, and is no failure.`

export interface Options extends RunOptions {
  readonly cases: readonly Case[]
  readonly json: boolean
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
      json: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h' },
    },
  })
  if (values.help) return 'help'
  if (positionals.length > 1) throw new Error(`give one case at most, got ${positionals.join(' and ')}`)

  const [asked] = positionals
  const named = CASES.filter(({ name }) => asked === undefined || name === asked)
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

  return {
    cases: named.filter((bench) => subjects.length === 0 || bench.subjects.some(({ name }) => subjects.includes(name))),
    agents,
    subjects,
    earlierWorlds: wholeNumber('--earlier-worlds', values['earlier-worlds'], 0, 100),
    json: values.json,
  }
}

function namesOf(things: readonly { name: string }[]): string {
  return [...new Set(things.map(({ name }) => name))].join(', ')
}

function wholeNumber(option: string, text: string, least: number, most: number): number {
  const value = /^\d+$/.test(text) ? Number(text) : Number.NaN
  if (value >= least && value <= most) return value
  throw new Error(`${option} takes a whole number from ${least} to ${most}, got "${text}"`)
}
