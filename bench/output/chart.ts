import type { Timing } from './baseline.js'
import { TARGET_AGENTS } from './report.js'
import { figure } from './table.js'

const NAMES: Readonly<Record<string, string>> = {
  'picket-simd': 'Picket, SIMD',
  'picket-expressions': 'Picket, expressions',
  picket: 'Picket, leaves in code',
  'picket-interpreted': 'Picket, interpreted',
  'hand-written': 'Hand-written loop',
  closures: 'A closure per node',
}
const SIDE_SUBJECTS = /-(threads|copied|single|double)$/
// Middle tones on no background, since an image cannot know whether its page is light or dark.
const [INK, PEER, OURS] = ['#737d89', '#8c96a3', '#2f81f7']
const FONT = 'system-ui, -apple-system, Segoe UI, Helvetica, Arial, sans-serif'
const [WIDTH, LEFT, LONGEST, TOP, PITCH, BAR] = [720, 170, 390, 58, 30, 20]

const escaped = (text: string): string => text.replace(/[<>&"]/g, (letter) => `&#${letter.charCodeAt(0)};`)
const perMillisecond = (row: Timing): number => Number((1e6 / row.nsPerAgentTick).toPrecision(3))

/** The lab on one thread as an SVG: a bar for each subject, fastest first, on a linear scale. */
export function chart(all: readonly Timing[], machine: string): string {
  const rows = all
    .filter((row) => row.case === 'lab' && row.agents === TARGET_AGENTS && !SIDE_SUBJECTS.test(row.subject))
    .sort((a, b) => a.nsPerAgentTick - b.nsPerAgentTick)
  const title = 'Guards ticked in a millisecond'
  const height = TOP + rows.length * PITCH
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="${FONT}" font-size="14" fill="${INK}">
  <title>${title}</title>
  <text y="18" font-size="17" font-weight="600">${title}</text>
  <text y="39" font-size="12">${figure(TARGET_AGENTS)} guards, one thread. ${escaped(machine)}</text>
${rows.map((row, index) => bar(row, TOP + index * PITCH, perMillisecond(rows[0]!))).join('\n')}
</svg>
`
}

function bar(row: Timing, top: number, most: number): string {
  const isOurs = row.subject.startsWith('picket')
  const length = Math.max(1, Math.round((LONGEST * perMillisecond(row)) / most))
  const baseline = top + 15
  return `  <g${isOurs ? ` fill="${OURS}" font-weight="600"` : ''}>
    <text x="${LEFT - 10}" y="${baseline}" text-anchor="end">${escaped(NAMES[row.subject] ?? row.subject)}</text>
    <rect x="${LEFT}" y="${top}" width="${length}" height="${BAR}" rx="2" fill="${isOurs ? OURS : PEER}"/>
    <text x="${LEFT + length + 8}" y="${baseline}">${figure(perMillisecond(row), 0)}<tspan dx="8" font-size="12" font-weight="400">${figure(row.nsPerAgentTick, 0)} ns each</tspan></text>
  </g>`
}
