import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { liveTree, loadTree, toOutline, writeTree } from '../../src/formats/index.js'
import * as picket from '../../src/index.js'
import { Drafts } from '../../src/inspector/editor/model/drafts.js'
import { itemAt, pathsIn } from '../../src/inspector/editor/model/item.js'
import { NodeEditor } from '../../src/inspector/editor/model/node-editor.js'
import { parse } from '../../src/inspector/editor/model/parse.js'
import { print } from '../../src/inspector/editor/model/print.js'
import { Workspace } from '../../src/inspector/editor/model/workspace.js'
import * as navigation from '../../src/navigation/index.js'
import { state, stateTree } from '../../src/state-tree/index.js'
import { backend } from '../support/harness.js'
import { seeded } from '../support/property.js'

const { action, condition, defineTree, key, param, selector, sequence, Status, subtree, wait } = picket
const IsNear = condition('IsNear', { params: { range: param.number({ min: 0 }) }, check: () => true })
const [Chase, Patrol] = ['Chase', 'Patrol'].map((name) => action(name, () => Status.Running))
const nodes = [IsNear, Chase, Patrol]
const nap = defineTree('nap', { seconds: param.number({ default: 1 }) }, (p) => wait({ seconds: p.seconds }))
const guard = (range = 60) =>
  defineTree('guard', selector(sequence(IsNear({ range }), Chase()), Patrol(), subtree(nap)))

function memory() {
  const items = new Map<string, string>()
  return {
    items,
    getItem: (k) => items.get(k) ?? null,
    setItem: (k, v) => items.set(k, v),
    removeItem: (k) => items.delete(k),
  }
}

const createGame = () =>
  picket.createBehaviorEngine({ blackboard: { sight: key.f32(), target: key.entity() }, backend })

function setUp({ tree = guard(), store = memory(), behavior = createGame(), ...options } = {}) {
  behavior.attach(1, tree)
  const workspace = new Workspace(behavior, options, new Drafts('work', () => store))
  workspace.sync()
  const session = workspace.open(tree)
  const editor = new NodeEditor(session, workspace.runtime.blackboard.keys)
  const type = (from: string, to: string) => {
    session.write({ text: session.version.text.replace(from, to) })
    return session.check()
  }
  const offer = (name: string) => session.catalog.entries(editor.file).find((one) => one.name === name)
  const running = () => toOutline(behavior.treeOf(1))
  return { tree, store, behavior, workspace, session, editor, type, offer, running }
}

describe('edits', () => {
  test('after any run of edits, text, nodes and agents agree, and as many undos give the original', () => {
    const step = fc.tuple(fc.nat(9), fc.nat(), fc.nat())
    const property = fc.property(fc.array(step, { maxLength: 14, size: 'max' }), (steps) => {
      const { tree, store, behavior, session, editor } = setUp()
      const texts = [session.version.text]
      const count = () => pathsIn(editor.file).length
      for (const [kind, a, b] of steps) {
        const pick = (list, n = b) => list[n % list.length]
        const paths = pathsIn(editor.file)
        const from = pick(paths, a)
        editor.selected = from
        const [before, { item }, ran] = [count(), editor, behavior.treeOf(1)]
        const offer = pick(session.catalog.entries(editor.file))
        const to =
          from.length > 1
            ? editor.placement.forDrop(pick(paths), pick(['before', 'inside', 'after'], a + b), from)
            : undefined
        const name = pick(Object.keys(editor.type?.params ?? {}))
        const [command, growth] = [
          [editor.add(offer), 1],
          [editor.wrap(offer), 1],
          [editor.remove(), -1 - pathsIn(item).length],
          [editor.extract(), 2],
          [editor.rename(`name${b}`), 0],
          [name && (() => editor.setParam(name, pick([b, 'sight', { key: 'sight' }, undefined], a))), 0],
          [editor.step(pick(['up', 'down', 'in', 'out'])), 0],
        ][kind] ?? [editor.move(from, to), 0]
        if (!command) continue
        command()
        session.check()
        const { text } = session.version
        expect(count()).toBe(before + growth)
        if (kind >= 6) expect(editor.item).toEqual(item)
        expect(print(editor.file)).toBe(text)
        if (session.faults.length > 0) expect(behavior.treeOf(1)).toBe(ran)
        else expect(toOutline(behavior.treeOf(1))).toBe(toOutline(loadTree(text, { nodes })))
        for (const { path } of session.faults) expect(itemAt(editor.file, path)).toBeDefined()
        if (text !== texts.at(-1)) texts.push(text)
      }
      for (const text of texts.toReversed().slice(1)) {
        session.step('undo')
        expect(session.version.text).toBe(text)
      }
      session.check()
      expect([behavior.treeOf(1) === tree, session.history.canUndo, store.items.size]).toEqual([true, false, 0])
      for (const _ of texts) session.step('redo')
      expect(session.version.text).toBe(texts.at(-1))
    })
    fc.assert(property, seeded(8, 60))
  })

  test.each([
    [[0], [1], 'after', 'Patrol sequence(IsNear Chase) subtree'],
    [[2], [0, 1], 'before', 'sequence(IsNear subtree Chase) Patrol'],
    [[0, 0], [2], 'before', 'sequence(Chase) Patrol IsNear subtree'],
    [[1], [0], 'inside', 'sequence(IsNear Chase Patrol) subtree'],
    [[0], [0, 1], 'after', 'sequence(IsNear Chase) Patrol subtree'],
    [[2], [1], 'inside', 'sequence(IsNear Chase) Patrol subtree'],
  ])('%j dropped on %j, %s, gives %s', (source, target, side, wanted) => {
    const { editor } = setUp()
    const from = [0, 0, ...source]
    editor.move(from, editor.placement.forDrop([0, 0, ...target], side, from))?.()
    const shape = ({ fields, children }) => fields.type + (children.length ? `(${children.map(shape).join(' ')})` : '')
    expect(shape(itemAt(editor.file, [0, 0]))).toBe(`selector(${wanted})`)
  })

  test('the layout is that of writeTree, and comments move with their nodes', () => {
    expect(print(parse(writeTree(guard())).file)).toBe(writeTree(guard()))
    const { session, editor } = setUp()
    session.write({
      text: `// top\n{ "version": 1, "root": { "type": "selector", "children": [
        { "type": "Chase" }, // eager\n /* idle */ { "type": "Patrol" } ] } }`,
    })
    editor.selected = [0, 0, 0]
    editor.step('down')()
    expect(session.version.text).toMatch(
      /^\/\/ top\n.*idle \*\/\s+\{ "type": "Patrol" \},\s+\/\/ eager\s+\{ "type": "Chase"/s,
    )
  })

  test.each(['{', '[]', '{"version":1,"version":1}', '{"version":1,"root":{"type":"a","children":[3]}}'])(
    'nodes are not offered for %s, which they could not hold',
    (text) => expect(parse(text)).toBeUndefined(),
  )

  test("a game's own composite and decorator are offered, and take children", async () => {
    const own = [
      picket.composite('last', (_, all) => all.tick(all.count - 1)),
      picket.decorator('pass', (_, one) => one.tick()),
    ]
    const { session, editor, offer, running } = setUp({ nodes: own })
    editor.selected = [0, 0, 1]
    editor.wrap(offer('pass'))()
    editor.wrap(offer('last'))()
    editor.add(offer('Chase'))()
    await session.check()
    expect(running()).toMatch(/last\n\W+pass\n\W+Patrol\n\W+Chase/)
  })

  test('a condition goes before the wrapped body, and a subtree is renamed with its uses', async () => {
    const { session, editor, offer, running } = setUp()
    editor.selected = [0, 0, 1]
    editor.wrap(offer('when'))()
    editor.add(offer('IsNear'))()
    editor.setParam('range', { key: 'sight' })
    editor.selected = [0, 0, 1]
    editor.extract()()
    expect(editor.rename('nap')).toBeUndefined()
    editor.rename('watch')()
    await session.check()
    expect(running()).toMatch(/subtree\(watch\)\n.*when.*\n.*IsNear\(\$sight\)\n.*Patrol/)
  })

  test('a file that lists its keys gains the one chosen', async () => {
    const { session, editor, type } = setUp()
    await type('"version": 1,', '"version": 1, "keys": {},')
    editor.selected = [0, 0, 0, 0]
    editor.setParam('range', { key: 'sight' })
    await session.check()
    expect(session.running.keys).toEqual({ sight: 'number' })
  })

  test("a state's bindings are offered as keys below it", () => {
    const tree = defineTree('s', stateTree(state({ name: 'A', bindings: { rest: 'number' } }, Patrol())))
    const { editor } = setUp({ tree })
    editor.selected = [0, 0, 0, 0]
    expect([...editor.keys.keys()]).toEqual(['sight', 'target', 'rest'])
  })

  test('two nodes of one name stay apart', async () => {
    const calls: number[] = []
    const [first, second] = [1, 2].map((n) => picket.effect('Say', () => void calls.push(n)))
    const tree = defineTree('t', sequence(first(), second(), wait({ seconds: 5 })))
    const { behavior, type } = setUp({ tree })
    await type('5', '6')
    behavior.tick(0)
    expect([calls, toOutline(behavior.treeOf(1)).includes('Say#2')]).toEqual([[1, 2], true])
    const other = setUp({ tree })
    await other.type('Say#2', 'Say')
    other.behavior.tick(0)
    expect(calls).toEqual([1, 2, 1, 1])
  })
})

describe('reaching agents', () => {
  test.each([
    ['60', '-1', [0, 0, 0, 0], 'range', 'at least 0'],
    ['60', '{ "key": "target" }', [0, 0, 0, 0], 'range', 'holds an entity'],
    ['{ "param": "seconds" }', '{ "key": "sihgt" }', [1, 0], 'seconds', 'did you mean "sight"'],
    ['"Patrol"', '"Petrol"', [0, 0, 1], undefined, 'did you mean "Patrol"'],
  ])('%s typed as %s is refused at its place', async (from, to, path, name, cause) => {
    const { tree, behavior, session, type } = setUp()
    await type(from, to)
    const [fault] = session.faults
    expect([fault.path, fault.param, fault.cause]).toEqual([path, name, expect.stringContaining(cause)])
    expect(session.version.text.startsWith(to, fault.offset)).toBe(true)
    expect(behavior.treeOf(1)).toBe(tree)
  })

  test("a system's module adds its nodes", () => {
    expect([setUp().offer('moveTo'), setUp({ nodes: [Chase, navigation] }).offer('moveTo')?.name]).toEqual([
      undefined,
      'moveTo',
    ])
  })

  test('the game is told, latecomers follow, and a comment aborts nobody', async () => {
    const onReplace = vi.fn()
    const { tree, behavior, workspace, session, type } = setUp({ onReplace })
    await type('60', '70')
    await type('{', '// note\n{')
    expect(onReplace.mock.calls).toEqual([[tree, behavior.treeOf(1)]])
    behavior.attach(2, tree)
    workspace.sync()
    expect(behavior.treeOf(2)).toBe(session.running)
    expect(workspace.open(session.running)).toBe(session)
  })

  test('a hot reload wins, and the work is still offered', async () => {
    const behavior = createGame()
    const live = liveTree(behavior, { file: 'guard.json', source: `// first\n${writeTree(guard())}` }, { nodes })
    const { workspace, session, type } = setUp({ behavior, tree: live.tree })
    expect(session.version.text).toContain('// first')
    await type('60', '70')
    live.reload(new TextEncoder().encode(`// second\n${writeTree(guard(80))}`))
    workspace.sync()
    expect(behavior.treeOf(1)).toBe(live.tree)
    expect(workspace.open(live.tree).version.text).toContain('// second')
    expect(workspace.open(live.tree).outdated.latest.text).toContain('70')
  })

  test("a file's misspelt option is refused", () => {
    expect(() => setUp({ files: [{ file: 'a.js', text: '', tree: guard(), global: {} }] })).toThrow(
      'did you mean "globals"',
    )
  })
})

describe('work in progress', () => {
  test('comes back with its last valid version running, but not over a changed tree', async () => {
    const { store, type } = setUp()
    await type('60', '70')
    await type('Chase"', 'Cha')
    const changed = setUp({ store, tree: guard(80) })
    expect([changed.running().includes('80'), changed.session.isEdited]).toEqual([true, false])
    await changed.type('80', '90')

    const again = setUp({ store })
    expect(again.running()).toContain('IsNear(70)')
    expect([again.session.version.text.includes('"Cha '), again.session.faults.length]).toEqual([true, 1])
    again.session.resolveOutdated('discard')
    again.session.revert()
    await again.session.check()
    expect([again.behavior.treeOf(1) === again.tree, store.items.size]).toEqual([true, 0])
  })

  test('a script that never finished loading is not run again by itself', async () => {
    const ran = vi.fn()
    const game = (store?) => {
      const tree = defineTree('actor', Patrol())
      return setUp({ store, tree, files: [{ file: 'actor.js', text: '', tree, globals: { ran } }] })
    }
    const first = game()
    first.session.write({ text: 'ran()' })
    const { session } = game(first.store)
    await vi.waitFor(() => expect(session.faults[0].cause).toContain('did not run last time'))
    expect(ran).not.toHaveBeenCalled()
  })

  test('full, forbidden or damaged storage does no harm', async () => {
    const refuse = () => {
      throw new Error('no')
    }
    for (const [flaw, isUnsaved] of [
      [{ setItem: refuse }, true],
      [{ setItem: refuse, getItem: refuse, removeItem: refuse }, true],
      [{ getItem: () => '[{"base":7},null]' }, false],
      [{ getItem: () => '{' }, false],
    ]) {
      const { session, type, running } = setUp({ store: { ...memory(), ...flaw } })
      await type('60', '70')
      expect([session.isUnsaved, running().includes('70')]).toEqual([isUnsaved, true])
    }
  })
})
