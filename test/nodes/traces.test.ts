import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { action, condition } from '../../src/index.js'
import { build, STATUS_OF, setup } from '../support/harness.js'

function replay({ tree, leaves, ticks }, withHooks) {
  let now: { calls: string[]; aborts: string[] }
  let tick = 0
  const positions = {}
  const leaf = ({ type: name }) => {
    const { kind, script } = leaves[name]
    if (kind === 'fact') return condition(name, () => script[tick % script.length] === 'S')
    const next = () => {
      now.calls.push(name)
      positions[name] = (positions[name] ?? -1) + 1
      return STATUS_OF[script[positions[name] % script.length]]
    }
    if (kind === 'condition') return condition(name, next)
    const exit = (_, cause) => cause === 'aborted' && now.aborts.push(name)
    return action(name, withHooks ? { tick: next, exit } : next)
  }
  const { spawn, run } = setup()
  const agent = spawn(build(tree.root, leaf))
  return ticks.map((_, index) => {
    tick = index
    now = { calls: [], aborts: [] }
    return { status: run(agent), calls: now.calls, aborts: now.aborts.sort() }
  })
}

describe.each(['classic', 'observers', 'timers'])('%s traces', (file) => {
  const text = readFileSync(new URL(`../fixtures/traces/${file}.jsonl`, import.meta.url), 'utf8')
  const cases = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

  test.each(cases)('$id', (trace) => {
    expect(replay(trace, true)).toEqual(trace.ticks.map((tick) => ({ ...tick, aborts: tick.aborts.toSorted() })))
    // Without hooks the compiler drops bookkeeping, which must change nothing else.
    expect(replay(trace, false)).toEqual(trace.ticks.map((tick) => ({ ...tick, aborts: [] })))
  })
})
