import { type Case, type Figure, type FindRow, labelOf, type Row, type Target } from './case.js'

/** The size that targets are set for. */
export const TARGET_AGENTS = 10_000

const COLUMNS: readonly (readonly [heading: string, cell: (row: Row) => string])[] = [
  ['Subject', (row) => labelOf(row.subject, row.variant)],
  ['Agents', (row) => figure(row.agents)],
  ['Median ns', (row) => figure(row.nsPerAgentTick)],
  ['p99 ns', (row) => figure(row.p99NsPerAgentTick)],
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
    table(rows),
    mixes(rows),
    [heading, ...bench.targets(find).map(verdict)].join('\n'),
  ].join('\n\n')
}

function figure(value: number, digits = Math.abs(value) < 100 && !Number.isInteger(value) ? 1 : 0): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits })
}

function table(rows: readonly Row[]): string {
  const columns = COLUMNS.map(([heading, cell], index) => {
    const cells = rows.map(cell)
    const width = Math.max(heading.length, ...cells.map(({ length }) => length))
    return index === 0
      ? [heading, '-'.repeat(width), ...cells].map((text) => text.padEnd(width))
      : [heading, `${'-'.repeat(width - 1)}:`, ...cells].map((text) => text.padStart(width))
  })
  return columns[0]!.map((_, line) => `| ${columns.map((column) => column[line]).join(' | ')} |`).join('\n')
}

/** One line for each group of subjects that did the same work. */
function mixes(rows: readonly Row[]): string {
  return rows
    .filter((row) => row === rows.find(({ agents, variant }) => agents === row.agents && variant === row.variant))
    .map(({ agents, variant, mix, stateChangesPerAgentSecond: changes }) => {
      const shares = Object.entries(mix).map(([state, share]) => `${state} ${figure(share * 100, 1)}%`)
      const group = labelOf(`${figure(agents)} agents`, variant)
      return `${group}: ${shares.join(', ')}; ${figure(changes, 2)} changes an agent a second`
    })
    .join('\n')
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
