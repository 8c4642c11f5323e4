import { expect, test, vi } from 'vitest'
import { hashOf } from '../../src/core/hash.js'
import { liveTree, toOutline } from '../../src/formats/index.js'
import * as p from '../../src/index.js'
import { Drafts } from '../../src/inspector/editor/model/drafts.js'
import { Workspace } from '../../src/inspector/editor/model/workspace.js'
import { backend } from '../support/harness.js'
import { memoryStorage } from '../support/memory-storage.js'
import { chase, patrol } from './sentry.js'

const TEXT = '{ "version": 1, "root": { "type": "wait", "params": { "seconds": 10 } } } // note'

/** A tab of a game. `disk` stands for the development server, and `reload` for its hot update. */
function openTab(disk = { text: TEXT }, store = memoryStorage(), name = 'guard.json', options = { nodes: [patrol] }) {
  const save = vi.fn(async (text, base) => {
    if (base !== hashOf(disk.text)) throw new Error('changed on disk')
    disk.text = text
  })
  const source = name.endsWith('.js') ? ({ BT }) => BT.AddAction(() => true) : disk.text
  const file = { file: name, source, dev: { saving: { save, globals: [], text: disk.text } } }
  const behavior = p.createBehaviorEngine({ blackboard: {}, backend })
  const live = liveTree(behavior, file, options)
  behavior.attach(1, live.tree)
  const workspace = new Workspace(behavior, { nodes: [chase] }, new Drafts('game', () => store))
  const session = workspace.open(live.tree)
  const type = (from, to) => session.write({ text: session.version.text.replace(from, to) })
  const reload = (text = disk.text) => {
    live.reload(text)
    workspace.sync()
  }
  const running = () => toOutline(behavior.treeOf(1))
  return { disk, store, save, behavior, live, workspace, session, type, reload, running }
}

test.each(['before', 'after'])(
  'a save whose reload comes %s its answer leaves a clean session with its undo',
  async (order) => {
    const { disk, store, save, behavior, live, workspace, session, type, reload, running } = openTab()
    if (order === 'before')
      save.mockImplementationOnce(async (text) => {
        disk.text = text
        reload()
      })
    type('10', '20')
    await session.saver.save()
    if (order === 'after') reload()
    expect([disk.text, session.isEdited, session.outdated, store.length]).toEqual([
      TEXT.replace('10', '20'),
      false,
      undefined,
      0,
    ])
    expect([workspace.open(live.tree) === session, behavior.treeOf(1) === live.tree, workspace.edited]).toEqual([
      true,
      true,
      [],
    ])

    session.step('undo')
    await session.check()
    expect([running(), session.isEdited]).toEqual([expect.stringContaining('10'), true])
    await session.saver.save()
    expect(disk.text).toBe(TEXT)
  },
)

test('an edit made during a save goes on, and is stored against the saved text', async () => {
  const { disk, store, session, type, reload, running } = openTab()
  type('10', '20')
  await session.check()
  const saving = session.saver.save()
  type('20', '30')
  await Promise.all([session.check(), saving])
  reload()
  expect([disk.text.includes('20'), running().includes('30'), session.outdated]).toEqual([true, true, undefined])
  expect(openTab(disk, store).running()).toContain('30')
})

test('two saves in a row work, though their reloads come late', async () => {
  const { disk, store, session, type, reload, running } = openTab()
  type('10', '20')
  await session.saver.save()
  const first = disk.text
  type('20', '30')
  await session.saver.save()
  reload(first)
  reload()
  expect([running().includes('30'), session.isEdited, session.isClosed, store.length]).toEqual([true, false, false, 0])
})

test('of two tabs the second is refused, and its work is offered after the reload', async () => {
  const first = openTab()
  const second = openTab(first.disk, first.store)
  second.type('10', '30')
  first.type('10', '20')
  await first.session.saver.save()
  await second.session.saver.save()
  expect([second.session.saver.outcome.refusal, first.disk.text.includes('20')]).toEqual(['changed on disk', true])
  second.reload()
  expect(second.workspace.open(second.live.tree).outdated.latest.text).toContain('30')
})

test.each([
  ['a faulty tree', { text: TEXT.replace('10', '-1') }, 'has faults'],
  ['a node that only the editor has', { text: '{ "version": 1, "root": { "type": "Chase" } }' }, "liveTree's nodes"],
  ['another format', { file: 'other.mdsl', text: 'root { action [Patrol] }' }, 'not in the format of guard.json'],
])('%s is not sent', async (_, change, reason) => {
  const { save, session } = openTab()
  session.write(change)
  await session.saver.save()
  expect([session.saver.outcome.refusal, save.mock.calls]).toEqual([expect.stringContaining(reason), []])
})

test('a script is not sent if it uses a global that the plugin would not pass', async () => {
  const { save, session } = openTab({ text: '' }, undefined, 'guard.js', { globals: { rest: () => true } })
  session.write({ text: 'BT.AddAction(rest)' })
  await session.saver.save()
  expect([session.saver.outcome.refusal, save.mock.calls]).toEqual([expect.stringContaining("plugin's globals"), []])
})
