import { removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { Drafts } from '../../src/inspector/editor/model/drafts.js'
import { Workspace } from '../../src/inspector/editor/model/workspace.js'
import { EditorTarget } from '../../src/inspector/model/editor-target.js'
import { InspectorSession } from '../../src/inspector/model/session.js'
import { memoryStorage } from '../support/memory-storage.js'
import { chase, guard, patrol, sentry } from './sentry.js'

function start(store, tree = guard) {
  const game = sentry({}, tree)
  const drafts = new Drafts('game', () => store)
  const endStart = drafts.beginStart()
  const workspace = new Workspace(game.behavior, {}, drafts)
  workspace.sync()
  const type = (from, to) => {
    const session = workspace.open(tree)
    session.write({ text: session.version.text.replace(from, to) })
    return session.check()
  }
  return {
    ...game,
    drafts,
    workspace,
    type,
    endStart,
    counts: () => [workspace.edited.length, workspace.unapplied.length],
  }
}

test("only a game's own drafts count as its stored work", async () => {
  const store = memoryStorage()
  const { drafts, type } = start(store)
  store.setItem('game:damaged', '{')
  expect(drafts.isEmpty).toBe(true)
  await type('220', '230')
  expect([drafts.isEmpty, new Drafts('gam', () => store).isEmpty]).toEqual([false, true])
})

test('stored work is listed as running, or as not applied if its tree has changed', async () => {
  const store = memoryStorage()
  const first = start(store)
  await first.type('220', '230')
  first.endStart()
  const second = start(store)
  second.endStart()
  expect(second.counts()).toEqual([1, 0])
  expect(start(store, p.defineTree('guard', patrol())).counts()).toEqual([0, 1])
})

test('after a start that never ended, stored work is kept but not applied', async () => {
  const store = memoryStorage()
  await start(store).type('220', '230')
  const { counts, workspace, behavior, agent, type } = start(store)
  expect([counts(), behavior.treeOf(agent)]).toEqual([[0, 1], guard])
  expect(workspace.open(guard).faults[0].cause).toContain('hung')
  await type('230', '240')
  expect(counts()).toEqual([1, 0])
})

test('the editor stays on its tree when the agent dies or changes trees, and follows a selection or a new version', () => {
  const { behavior, recorder, world, agent: melee, spawn } = sentry()
  const [archer, reloaded] = [patrol, chase].map((leaf) => p.defineTree('archer', leaf()))
  const [first, second, third] = [spawn(), spawn(), spawn()]
  for (const entity of [first, second, third]) behavior.attach(entity, archer)
  const session = new InspectorSession(recorder, {})
  const target = new EditorTarget()
  const after = (act, isEditing = true) => {
    act()
    return target.follow(session, isEditing)
  }
  expect(after(() => session.select(first), false)).toBe(archer)
  expect(after(() => removeEntity(world, first), false)).toBe(archer)
  expect(after(() => session.select(second))).toBe(archer)
  expect(after(() => removeEntity(world, second))).toBe(archer)
  expect(after(() => session.select(melee))).toBe(guard)
  expect(after(() => session.select(third))).toBe(archer)
  expect(after(() => behavior.replace(archer, reloaded))).toBe(reloaded)
  expect(after(() => behavior.attach(third, guard))).toBe(reloaded)
})
