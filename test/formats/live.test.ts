import { expect, test } from 'vitest'
import { FileError, liveTree } from '../../src/formats/index.js'
import { action, key, restoreSnapshot, Status, takeSnapshot } from '../../src/index.js'
import { setup } from '../support/harness.js'
import { fileOf, node } from '../support/tree-files.js'

function start(file = { file: 'guard.json', source: fileOf(node('Walk')), listeners: new Set() }) {
  const [log, reloads] = [[], []]
  const nodes = ['Walk', 'Run'].map((name) =>
    action(name, {
      tick: (bb) => log.push(`${name} ${++bb.steps}`) && Status.Running,
      exit: (_, cause) => log.push(`${name} ${cause}`),
    }),
  )
  const { behavior, spawn } = setup({ steps: key.u8() })
  const live = liveTree(behavior, file, { nodes, onReload: (error) => reloads.push(error) })
  const agents = [0, 10].map((steps) => spawn(live.tree, { steps }))
  const tick = () => {
    behavior.tick(1)
    return log.splice(0).join(', ')
  }
  tick()
  return { behavior, live, file, agents, reloads, tick }
}

test('a reload aborts what runs, keeps the keys, and starts the new tree', () => {
  const { live, tick, reloads, behavior, agents } = start()
  expect(live.reload(fileOf(node('Run')))).toBeUndefined()
  expect(tick()).toBe('Walk aborted, Walk aborted, Run 2, Run 12')
  live.reload(fileOf(node('Walk')))
  expect(tick()).toBe('Run aborted, Run aborted, Walk 3, Walk 13')
  expect(behavior.treeOf(agents[0])).toBe(live.tree)
  expect(reloads).toEqual([undefined, undefined])
})

test.each([
  ['half saved', '{ "version": 1, "ro', /^guard\.json:1:17: /],
  ['misspelt', fileOf(node('Rum')), /^guard\.json:\d+:\d+: unknown node "Rum"/],
  ['for other keys', fileOf(node('isSet', { key: 'step' })), /^guard\.json:6:11: .*unknown key "step"/],
])('a file that is %s leaves the old tree running, and says why', (_, source, message) => {
  const { live, tick, reloads } = start()
  const { tree } = live
  const error = live.reload(source)
  expect(error.message).toMatch(message)
  expect(reloads).toEqual([error])
  expect(live.tree).toBe(tree)
  expect(tick()).toBe('Walk 2, Walk 12')
  live.reload(fileOf(node('Run')))
  expect(tick()).toContain('Run 3, Run 13')
})

test('it follows its file until it is disposed', () => {
  const { live, file, tick } = start()
  const save = (type) => {
    file.source = fileOf(node(type))
    for (const listener of file.listeners) listener()
  }
  save('Run')
  expect(tick()).toContain('Run 2')
  live.dispose()
  save('Walk')
  expect(tick()).toBe('Run 3, Run 13')
})

test('a script reloads too', () => {
  const adding =
    (amount) =>
    ({ BT, StateRunning }) =>
      BT.AddAction((bb) => {
        bb.steps += amount
        return StateRunning
      })
  const { live, tick, behavior, agents } = start({ file: 'walker.js', source: adding(1) })
  expect(live.reload(({ BT }) => BT.AddSelector())).toBeInstanceOf(FileError)
  live.reload(adding(5))
  tick()
  expect(behavior.get(agents[0], 'steps')).toBe(6)
})

test('a snapshot taken after reloads restores onto the latest tree', () => {
  const { live, tick, behavior, agents } = start()
  live.reload(fileOf(node('Run')))
  live.reload(fileOf(node('Walk')))
  tick()
  restoreSnapshot(behavior, takeSnapshot(behavior))
  expect(behavior.treeOf(agents[0])).toBe(live.tree)
  live.reload(fileOf(node('Run')))
  expect(tick()).toContain('Run 3, Run 13')
})

test('a faulty first version throws', () => {
  expect(() => start({ file: 'guard.mdsl', source: 'root {' })).toThrow(FileError)
})

test('bad arguments are refused by name', () => {
  const { behavior, file } = start()
  expect(() => liveTree(file)).toThrow('liveTree needs a behavior system first')
  expect(() => liveTree(behavior, file, { file: 'other.json' })).toThrow('unknown option "file"')
  expect(() => liveTree(behavior, file, { onReload: true })).toThrow('onReload must be a function')
  expect(() => liveTree(behavior, file, { subtrees: null })).toThrow('subtrees must be an object')
})

test('a first version that does not fit the blackboard is refused at once', () => {
  const source = fileOf({ type: 'isSet', params: { key: 'stepps' } })
  expect(() => start({ file: 'guard.json', source })).toThrow(/^guard\.json:6:11: .*did you mean "steps"/)
})
