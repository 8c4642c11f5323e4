import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import * as expressions from '../../src/expr/index.js'
import { loadTree, writeTree } from '../../src/formats/index.js'
import * as picket from '../../src/index.js'
import { suggest } from '../../src/inspector/editor/model/completion.js'
import { Drafts } from '../../src/inspector/editor/model/drafts.js'
import { NodeEditor } from '../../src/inspector/editor/model/node-editor.js'
import { Workspace } from '../../src/inspector/editor/model/workspace.js'
import { backend } from '../support/harness.js'

const { act, addFunctions, check, defineFunction } = expressions
const { action, defineTree, key, sequence, shared, Status } = picket

const TEXT = `{
  "version": 1,
  "keys": { "health": "number", "anger": "number" },
  "root": {
    "type": "sequence",
    "children": [
      { "type": "IsBelow", "params": { "limit": 30 } },
      { "type": "act", "params": { "code": "anger += 1" } },
      { "type": "wait", "params": { "seconds": 0 } }
    ]
  },
  "leaves": {
    // Low on health.
    "IsBelow": { "params": { "limit": { "type": "number" } }, "check": "health < limit" },
    "Calm": { "act": "anger = 0" }
  }
}`
const [USE, ACT, WAIT, IS_BELOW] = [[0, 0, 0], [0, 0, 1], [0, 0, 2], [1]]

function memory() {
  const items = new Map<string, string>()
  return {
    getItem: (k) => items.get(k) ?? null,
    setItem: (k, v) => items.set(k, v),
    removeItem: (k) => items.delete(k),
  }
}

/** Opens `text` as a file of the game's, or else `tree` as if it were built in code. */
function setUp({ text = TEXT, tree = undefined, nodes = expressions, store = memory() } = {}) {
  const blackboard = {
    health: key.f32(22),
    healthLimit: key.f32(10),
    anger: key.u8(),
    mood: key.enum(['calm', 'angry']),
    stance: key.enum(['low']),
    position: key.vec2(),
    target: key.entity(),
    bag: key.object(),
    alarm: shared(key.boolean()),
  }
  const behavior = picket.createBehaviorEngine({ blackboard, backend })
  const running = tree ?? loadTree(text, { nodes })
  behavior.attach(1, running)
  const options = tree ? { nodes } : { files: [{ file: 'a.json', text, tree: running, nodes }] }
  const workspace = new Workspace(behavior, options, new Drafts('work', () => store))
  const session = workspace.open(running)
  const editor = new NodeEditor(session, workspace.runtime.blackboard.keys)
  const angerAfterTick = () => {
    void session.check()
    behavior.set(1, 'anger', 0)
    behavior.tick(1)
    return behavior.get(1, 'anger')
  }
  const palette = () => session.catalog.entries(editor.file).map(({ name }) => name)
  return { behavior, workspace, session, editor, store, angerAfterTick, palette }
}

describe("a file's leaves", () => {
  test('are in the palette with their parameters, and their code is edited for every use', () => {
    const { editor, palette, angerAfterTick } = setUp()
    expect(palette().slice(0, 4)).toEqual(['Calm', 'IsBelow', 'act', 'check'])
    editor.selected = USE
    expect([editor.type.kind, Object.keys(editor.type.params), editor.definition]).toEqual([
      'condition',
      ['limit'],
      IS_BELOW,
    ])
    expect(angerAfterTick()).toBe(1)
    editor.setCode(IS_BELOW, 'check', 'health > limit')
    expect([angerAfterTick(), editor.selected]).toEqual([0, USE])
  })

  test('survive other edits with their comments, used or not, and a reload', () => {
    const { editor, session, store } = setUp()
    editor.selected = USE
    editor.extract()()
    expect(editor.item.id).toBe('subtree1')
    editor.rename('IsBelow')()
    void session.check()
    expect(session.faults).toEqual([])
    const { text } = setUp({ store }).session.version
    expect(text).toMatch(/"subtrees".*\/\/ Low on health\.\s+"IsBelow": \{ "params".*"Calm": \{ "act": "anger = 0" \}/s)
  })

  test('are made from an act, renamed with their uses, and take no children', () => {
    const { editor, session, angerAfterTick } = setUp()
    editor.selected = WAIT
    expect(editor.extractLeaf()).toBeUndefined()
    editor.selected = ACT
    editor.extractLeaf()()
    expect(['wait', 'check', 'Calm', ''].filter((name) => editor.rename(name))).toEqual([])
    editor.rename('Fume')()
    expect(editor.placement.forNew(editor.selected)).toBeUndefined()
    expect(session.version.text).toMatch(/\{ "type": "Fume" \}.*"Fume": \{ "act": "anger \+= 1" \}/s)
    expect([angerAfterTick(), session.faults]).toEqual([1, []])
  })

  test('are written out for a tree that came without its text, and are gone once deleted', () => {
    const { editor, session, palette } = setUp({ tree: loadTree(TEXT, { nodes: expressions }) })
    expect(palette().filter((name) => name.startsWith('IsBelow'))).toEqual(['IsBelow'])
    editor.selected = IS_BELOW
    editor.remove()()
    void session.check()
    expect(session.faults).toMatchObject([{ path: USE, cause: expect.stringContaining('unknown node "IsBelow"') }])
  })
})

describe('code', () => {
  test('becomes a list of lines or an expression, and declares the keys that it ends up with', () => {
    const { editor, session, angerAfterTick } = setUp()
    const typing = {}
    editor.setCode(ACT, 'code', 'anger = target', typing)
    editor.setCode(ACT, 'code', 'let mood = 2 // position\nanger = healthLimit * mood', typing)
    editor.setCode(WAIT, 'seconds', 'alarm ? 1 : 0')
    const { keys, root } = JSON.parse(session.version.text.replace('// Low on health.', ''))
    expect(Object.keys(keys)).toEqual(['health', 'anger', 'healthLimit', 'alarm'])
    expect(root.children[1].params.code).toHaveLength(2)
    expect(root.children[2].params).toEqual({ seconds: { expr: 'alarm ? 1 : 0' } })
    expect(angerAfterTick()).toBe(20)
  })

  // The mark § stands where the fault is. Only `attach` knows the axes and the names of an enum.
  test.each([
    [ACT, 'code', 'anger = §helth', 'act: unknown name "helth"'],
    [ACT, 'code', '// "a\\b"\te\u0301\nmood = "calm"\nanger = position.§z', 'act: unknown axis "z"'],
    [ACT, 'code', 'anger +=§', 'act: expected a value'],
    [WAIT, 'seconds', '1 + position.§z', 'wait: unknown axis "z"'],
    [WAIT, 'seconds', '§', 'wait: the code is empty'],
    [IS_BELOW, 'check', 'health < §limt', 'IsBelow: unknown name "limt"'],
    [IS_BELOW, 'check', 'limit > 1 &&\nmood == §"angy"', 'IsBelow: unknown'],
  ])('has its fault at the character, is kept, and reaches no agent: %j %s %j', (path, param, marked, cause) => {
    const { editor, session, store, angerAfterTick } = setUp()
    editor.setCode(path, param, marked.replace('§', ''))
    expect(angerAfterTick()).toBe(1)
    const fault = { path, param, codeOffset: marked.indexOf('§'), cause: expect.stringMatching(`^${cause}`) }
    expect(session.faults).toMatchObject([fault])
    expect(setUp({ store }).session.faults).toMatchObject([fault])
  })

  test("a game's own node keeps the name check", () => {
    const own = action('check', (bb) => {
      bb.anger += 5
      return Status.Success
    })
    const text = '{ "version": 1, "root": { "type": "check" }, "leaves": { "Calm": { "act": "anger = 0" } } }'
    const fromFile = setUp({ text, nodes: [check, own] })
    fromFile.editor.wrap(
      fromFile.session.catalog.entries(fromFile.editor.file).find(({ name }) => name === 'sequence'),
    )()
    expect([fromFile.angerAfterTick(), fromFile.session.faults]).toEqual([5, []])

    const fromCode = setUp({ tree: defineTree('both', sequence(check('health > 99'), own())), nodes: [] })
    expect(fromCode.editor.item.children.map(({ fields }) => fields.type)).toEqual(['check#2', 'check'])
    fromCode.editor.setCode(USE, 'code', 'health > 0')
    expect(fromCode.angerAfterTick()).toBe(5)
  })

  test('a tree built in code is edited with the language of its own nodes', () => {
    const tree = defineTree('code', sequence(act('anger = 1'), picket.wait({ seconds: expressions.expr('0') })))
    const { editor, behavior, angerAfterTick } = setUp({ tree, nodes: [] })
    editor.setCode(USE, 'code', 'anger = 7')
    expect(angerAfterTick()).toBe(7)
    expect(writeTree(behavior.treeOf(1))).toContain('{ "expr": "0" }')
  })

  test('the inspector does not import the language', () => {
    const files = readdirSync('src/inspector', { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('.ts'),
    )
    expect(files).toContain('mount.ts')
    expect(files.filter((name) => readFileSync(`src/inspector/${name}`, 'utf8').includes('/expr/'))).toEqual([])
  })
})

describe('completion', () => {
  /** What would be written at the mark §, of that which starts with what is typed. */
  function offered(marked: string, path = ACT): string[] {
    const { editor, session, workspace, behavior } = setUp()
    behavior.tick(1)
    addFunctions(
      behavior,
      defineFunction('shout', { params: ['string'], call: () => {} }),
      defineFunction('leader', { returns: 'entity', call: () => null }),
    )
    const words = session.catalog.language.vocabulary(workspace.runtime)
    const [code, caret] = [marked.replace('§', ''), marked.indexOf('§')]
    const found = suggest(code, caret, { names: editor.codeNames(path), words, hasStatements: path === ACT })
    const typed = code.slice(found?.from, caret)
    return (found?.options ?? [])
      .filter(({ label }) => label.startsWith(typed))
      .map(({ label, insert = label }) => insert)
  }
  const OF_ANOTHER = ['health', 'healthLimit', 'anger', 'mood', 'stance', 'position', 'target']

  test.each([
    ['anger = hea§', ['health', 'healthLimit']],
    ['let heat = 1\nanger = hea§ + 1', ['heat', 'health', 'healthLimit']],
    ['position.§', ['x', 'y']],
    ['target.position.§', ['x', 'y']],
    ['vec3(0, min(1, 2), 0).§', ['x', 'y', 'z']],
    ['target.§', OF_ANOTHER],
    ['leader().§', OF_ANOTHER],
    ['health.§', []],
    ['return Status.§', ['Success', 'Failure', 'Running']],
    ['mood = §', ["'calm'", "'angry'"]],
    ["if (target.mood != '§", ["calm'", "angry'"]],
    ['mood = "a§"', ['angry']],
    ["shout('§')", ['calm', 'angry', 'low']],
    ["mood = 'calm'§", []],
    ['sh§', ['shout(']],
    ['ra§', ['random()']],
    ['ret§', ['return']],
    ['ba§', []],
    ['canS§', []],
    ['lim§', []],
    ['// hea§', []],
    ['let hea§', []],
    ['anger = 1.§', []],
  ])('in an act: %j', (marked, expected) => {
    expect(offered(marked)).toEqual(expected)
  })

  test("a leaf's check has its parameters, and no statements", () => {
    expect(['lim§', 'ret§', 'sh§', 'Succ§'].flatMap((marked) => offered(marked, IS_BELOW))).toEqual(['limit'])
  })
})
