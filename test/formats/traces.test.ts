import { describe, expect, test } from 'vitest'
import { loadTree, writeTree } from '../../src/formats/index.js'
import { loadScript } from '../../src/formats/script/index.js'
import { action, condition } from '../../src/index.js'
import { STATUS_OF, setup } from '../support/harness.js'
import { traceCases } from '../support/tree-files.js'

/** Plays a case on the tree that `load` makes from its leaves, which it gets both as functions and as nodes. */
function replay({ leaves, ticks }, load) {
  let now: { calls: string[]; aborts: string[] }
  let tick = 0
  const functions = {}
  const nodes = Object.entries(leaves).map(([name, { kind, script }]) => {
    let position = 0
    functions[name] = () => {
      if (kind !== 'fact') now.calls.push(name)
      const letter = script[(kind === 'fact' ? tick : position++) % script.length]
      return kind === 'action' ? STATUS_OF[letter] : letter === 'S'
    }
    const exit = (_, cause) => cause === 'aborted' && now.aborts.push(name)
    return kind === 'action' ? action(name, { tick: functions[name], exit }) : condition(name, functions[name])
  })
  const { spawn, run } = setup()
  const agent = spawn(load({ functions, nodes }))
  return ticks.map((_, index) => {
    tick = index
    now = { calls: [], aborts: [] }
    return { status: run(agent), calls: now.calls, aborts: now.aborts.sort() }
  })
}

describe('mistreevous traces', () => {
  test.each(traceCases('mdsl'))('$id', (trace) => {
    const expected = trace.ticks.map((tick) => ({ ...tick, aborts: tick.aborts.toSorted() }))
    expect(replay(trace, ({ nodes }) => loadTree(trace.mdsl, { nodes }))).toEqual(expected)

    // A plain function is not told of an abort.
    const viaJson = ({ functions }) => loadTree(writeTree(loadTree(trace.mdsl, { functions })), { functions })
    expect(replay(trace, viaJson)).toEqual(expected.map((tick) => ({ ...tick, aborts: [] })))
  })
})

describe('script traces', () => {
  test.each(traceCases('script'))('$id', (trace) => {
    const ticks = replay(trace, ({ functions }) => {
      const tree = loadScript(trace.script, { globals: functions })
      expect(tree.size).toBe(trace.nodeCount)
      return tree
    })
    expect(ticks).toEqual(trace.ticks)
  })
})
