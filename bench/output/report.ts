import { type Case, type Figure, type FindRow, labelOf, type Row, type Target } from '../harness/case.js'
import { type Column, figure, table } from './table.js'

/** The size that targets are set for. */
export const TARGET_AGENTS = 10_000

const COLUMNS: readonly Column<Row>[] = [
  ['Subject', (row) => labelOf(row.subject, row.variant)],
  ['Agents', (row) => figure(row.agents)],
  ['Median ns', (row) => figure(row.nsPerAgentTick)],
  ['p99 ns', (row) => figure(row.p99NsPerAgentTick)],
  ['Worst ns', (row) => figure(row.worstNsPerAgentTick)],
  ['Bytes', (row) => figure(row.bytesPerAgent)],
  ['Attach ns', (row) => figure(row.attachNsPerAgent)],
  ['Allocated B/tick', (row) => figure(row.allocatedBytesPerTick)],
]

/** A case's rows as Markdown, then its mix of states, then its targets as they stand at `agents`. */
export function report(bench: Case, rows: readonly Row[], agents: number): string {
  const find: FindRow = (subject, where = {}) =>
    rows.find(
      (row) => row.subject === subject && row.agents === (where.agents ?? agents) && row.variant === where.variant,
    )
  const proviso = agents === TARGET_AGENTS ? '' : ` (they are set for ${figure(TARGET_AGENTS)})`
  const heading = bench.sizes.includes(TARGET_AGENTS) ? `Targets at ${figure(agents)} agents${proviso}:` : 'Targets:'
  return [
    `${bench.name}: ${bench.summary}. Figures are per agent, except the last.`,
    table(COLUMNS, rows),
    mixes(rows),
    [heading, ...bench.targets(find).map(verdict)].join('\n'),
  ].join('\n\n')
}

/** One line for each distinct mix. It names its variants only where others of its size had another. */
function mixes(rows: readonly Row[]): string {
  // The first row speaks for all that did the same work.
  const games = rows.filter(
    (row) => row === rows.find(({ agents, variant }) => agents === row.agents && variant === row.variant),
  )
  const lines = games.map((game) => {
    const ofSize = games.filter(({ agents }) => agents === game.agents)
    const alike = ofSize.filter((other) => mixOf(other) === mixOf(game))
    const variants = alike.length < ofSize.length ? alike.map(({ variant }) => variant).join('; ') : undefined
    return `${labelOf(`${figure(game.agents)} agents`, variants)}: ${mixOf(game)}`
  })
  return [...new Set(lines)].join('\n')
}

function mixOf({ mix, stateChangesPerAgentSecond: changes }: Row): string {
  const shares = Object.entries(mix).map(([state, share]) => `${state} ${figure(share * 100, 1)}%`)
  return `${shares.join(', ')}; ${figure(changes, 2)} changes an agent a second`
}

function verdict(target: Target | Figure): string {
  if (!('bound' in target)) {
    return Number.isNaN(target.value)
      ? `  not run  ${target.what}`
      : `           ${target.what}: ${figure(target.value, target.value < 100 ? 2 : 0)}`
  }
  const { what, value, is, bound } = target
  if (Number.isNaN(value)) return `  not run  ${what} (${is} ${bound})`
  const met = is === 'at most' ? value <= bound : value >= bound
  return `  ${met ? 'met    ' : 'MISSED '}  ${what}: ${figure(value, Number.isInteger(value) ? 0 : 2)} (${is} ${bound})`
}
