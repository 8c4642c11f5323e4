import { expect, test } from 'vitest'
import { parseOptions } from '../../bench/options.js'
import { loadBaseline, saveBaseline } from '../../bench/output/baseline.js'
import { chart } from '../../bench/output/chart.js'
import { comparison } from '../../bench/output/comparison.js'
import { report } from '../../bench/output/report.js'
import { scratchFile } from '../support/command.js'

const row = (subject, nsPerAgentTick, more = {}) => ({ case: 'lab', subject, agents: 10_000, nsPerAgentTick, ...more })
const baseline = { machine: 'old', rows: [row('picket', 40), row('hand-written', 20), row('yuka', 400)] }

test('a baseline is read as it was saved', () => {
  const file = scratchFile('base.json', '')
  saveBaseline(file, baseline)
  expect(loadBaseline(file)).toEqual(baseline)
})

test('a missing baseline is named', () => {
  expect(() => loadBaseline('none.json')).toThrow('none.json: there is no such file')
})

const saved = (fields) => JSON.stringify({ format: 'picket-bench', version: 1, ...baseline, ...fields })

test.each([
  ['{', 'it is not JSON'],
  ['null', 'it is not a baseline'],
  [JSON.stringify(baseline.rows), 'it is not a baseline'],
  [saved({ version: 2 }), 'it has version 2'],
  [saved({ rows: {} }), '"rows" must be a list'],
  [saved({ rows: [null] }), '"case" of row 1'],
  [saved({ rows: [row('picket', 1), row('yuka', '3')] }), '"nsPerAgentTick" of row 2'],
])('a bad baseline is refused with its fault (%#)', (content, fault) => {
  expect(() => loadBaseline(scratchFile('base.json', content))).toThrow(`base.json: ${fault}`)
})

test('a slower machine is no change, and a slower ratio is one', () => {
  const against = (ours) => comparison([row('picket', ours), row('hand-written', 60)], baseline)
  expect(against(120)).toMatch(/hand-written, 10,000 \| +2\.00× \| 2\.00× \| +\+0% \|$/)
  expect(against(180)).toMatch(/3\.00× \| +\+50% \|$/)
  expect(comparison([row('picket', 120), row('closures', 60)], baseline)).toContain('no ratio in common')
})

test('the chart has the lab on one thread at 10,000, fastest first and to scale', () => {
  const others = [row('picket-2-threads', 5), row('picket', 1, { agents: 1000 }), row('picket', 1, { case: 'large' })]
  const svg = chart([...baseline.rows, ...others], 'R&D <1>')
  expect([...svg.matchAll(/<rect[^>]* width="(\d+)"/g)].map(([, width]) => Number(width))).toEqual([390, 195, 20])
  expect(svg).toContain('R&#38;D &#60;1&#62;')
})

test('each distinct mix is printed once', () => {
  const figures = {
    p99NsPerAgentTick: 1,
    worstNsPerAgentTick: 1,
    bytesPerAgent: 1,
    attachNsPerAgent: 1,
    allocatedBytesPerTick: 0,
  }
  const played = (variant, Patrol) =>
    row('picket', 1, { ...figures, variant, mix: { Patrol }, stateChangesPerAgentSecond: 0 })
  const mixes = (...rows) => report({ sizes: [], targets: () => [] }, rows, 10_000).match(/^10,000 agents.*%/gm)
  expect(mixes(played('a', 1), played('b', 1))).toEqual(['10,000 agents: Patrol 100.0%'])
  expect(mixes(played('a', 1), played('b', 0.5), played('c', 1))).toEqual([
    '10,000 agents (a; c): Patrol 100.0%',
    '10,000 agents (b): Patrol 50.0%',
  ])
})

test.each([
  ['large --chart a.svg', '--chart needs a run of lab'],
  ['lab --agents 50 --chart a.svg', '--chart needs a run of lab'],
  ['--save no-such-folder/a.json', 'there is no folder'],
  ['--save bench', '--save takes a file'],
])('%s is refused before anything runs', (line, fault) => {
  expect(() => parseOptions(line.split(' '))).toThrow(fault)
})
