import { expect, test } from 'vitest'
import { liveTree } from '../../src/formats/index.js'
import * as p from '../../src/index.js'
import { setup } from '../support/harness.js'
import { collectWarnings } from '../support/walls.js'

const sourceOf = (seconds) => JSON.stringify({ version: 1, root: { type: 'wait', params: { seconds } } })
const treeOf = (seconds) => p.defineTree('guard', p.wait({ seconds }))

/** Saves an agent, which then leaves its tree. */
function savedAndGone({ behavior, spawn }, tree) {
  const agent = spawn(tree)
  const save = p.takeSnapshot(behavior)
  behavior.detach(agent)
  return { agent, save }
}

test.each([true, false])('a migration takes a live tree that was reloaded with no agents (in trees: %s)', (isGiven) => {
  const game = setup()
  const live = liveTree(game.behavior, { file: 'g.json', source: sourceOf(1) })
  const { agent, save } = savedAndGone(game, live.tree)
  live.reload(sourceOf(2))
  p.restoreSnapshot(game.behavior, save, { migrate: true, trees: isGiven ? [live.tree] : [] })
  expect(game.behavior.treeOf(agent)).toBe(live.tree)
})

test('a given tree wins over a remembered one in a migration; otherwise the saved one returns, with a warning', () => {
  const warnings = collectWarnings()
  const [game, old, next] = [setup(), treeOf(1), treeOf(2)]
  const { behavior } = game
  const { agent, save } = savedAndGone(game, old)
  p.restoreSnapshot(behavior, save, { trees: [next] })
  expect(behavior.treeOf(agent)).toBe(old)
  behavior.detach(agent)
  p.restoreSnapshot(behavior, save, { trees: [next], migrate: true })
  expect(behavior.treeOf(agent)).toBe(next)
  expect(warnings).toEqual([expect.stringContaining('old version of the tree "guard"')])
})

test("a migration keeps an edit that runs in a live tree's place", () => {
  const { behavior, spawn } = setup()
  const live = liveTree(behavior, { file: 'guard.json', source: sourceOf(1) })
  const [agent, edited] = [spawn(live.tree), treeOf(2)]
  const save = p.takeSnapshot(behavior)
  behavior.replace(live.tree, edited)
  p.restoreSnapshot(behavior, save, { migrate: true })
  expect(behavior.treeOf(agent)).toBe(edited)
})

test('two saved trees of one name stay apart in a migration', () => {
  const [game, slow, fast] = [setup(), treeOf(9), treeOf(1)]
  game.spawn(slow)
  const { agent, save } = savedAndGone(game, fast)
  p.restoreSnapshot(game.behavior, save, { trees: [slow], migrate: true })
  expect(game.behavior.treeOf(agent)).toBe(fast)
})

test('a restore finds a live tree that has had no agents, until it is disposed of', () => {
  const [first, next, ended] = [0, 1, 2].map(() => {
    const behavior = p.createBehaviorEngine({ blackboard: {} })
    return { behavior, live: liveTree(behavior, { file: 'g.json', source: sourceOf(1) }) }
  })
  first.behavior.attach(1, first.live.tree)
  const save = p.takeSnapshot(first.behavior)
  p.restoreSnapshot(next.behavior, save)
  expect(next.behavior.treeOf(1)).toBe(next.live.tree)
  ended.live.dispose()
  expect(() => p.restoreSnapshot(ended.behavior, save)).toThrow('needs a tree named "g"; pass it in the option "trees"')
})
