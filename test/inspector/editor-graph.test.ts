import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import * as picket from '../../src/index.js'
import { Drafts } from '../../src/inspector/editor/model/drafts.js'
import { dropInGraph } from '../../src/inspector/editor/model/graph-drop.js'
import { mapToRunning } from '../../src/inspector/editor/model/live-map.js'
import { NodeEditor } from '../../src/inspector/editor/model/node-editor.js'
import { impliedValue, transitionTargets } from '../../src/inspector/editor/model/roles.js'
import { Workspace } from '../../src/inspector/editor/model/workspace.js'
import { captureTree } from '../../src/inspector/model/capture.js'
import { Folds } from '../../src/inspector/model/folds.js'
import { childrenOf, commonShift, layOut, NODE_HEIGHT, rootsOf } from '../../src/inspector/model/graph-layout.js'
import { matchNodes } from '../../src/inspector/model/match-nodes.js'
import { enterIf, state, stateTree, transition } from '../../src/state-tree/index.js'
import { backend } from '../support/harness.js'

const { action, condition, defineTree, invert, selector, sequence, Status, subtree, wait } = picket
const IsNear = condition('IsNear', () => true)
const [Chase, Patrol] = ['Chase', 'Patrol'].map((name) => action(name, () => Status.Running))
const nap = defineTree('nap', sequence(wait({ seconds: 1 }), Patrol()))
const guard = defineTree('guard', selector(sequence(invert(IsNear()), Chase()), subtree(nap), subtree(nap)))
const states = defineTree(
  'folk',
  stateTree(
    state({ name: 'Idle' }, enterIf(IsNear()), Patrol(), transition({ to: 'Run' })),
    state({ name: 'Run' }, Chase()),
  ),
)

function setUp(tree = guard) {
  const behavior = picket.createBehaviorEngine({ blackboard: {}, backend })
  behavior.attach(1, tree)
  const store = { getItem: () => null, setItem() {}, removeItem() {} }
  const workspace = new Workspace(behavior, {}, new Drafts('work', () => store))
  const session = workspace.open(tree)
  const editor = new NodeEditor(session, workspace.runtime.blackboard.keys)
  const idOf = (label: string) => editor.diagram.nodes.findIndex((node) => node.label === label)
  const pathOf = (label: string) => editor.diagram.nodes[idOf(label)].path
  const offer = (name: string) => session.catalog.entries(editor.file).find((one) => one.name === name)
  const boxes = () =>
    layOut(childrenOf(editor.diagram.nodes), new Set(), () => 100, rootsOf(editor.diagram.nodes)).boxes
  return {
    session,
    editor,
    idOf,
    pathOf,
    offer,
    boxes,
    sources: () => mapToRunning(editor.diagram, captureTree(workspace.runtime, session.running).info.nodes),
    /** `what` is a node of the tree, or with a plus one of the palette. `down` is how far down the target it is let go. */
    drop(what: string, target: string, down: number) {
      const from = what.startsWith('+') ? undefined : pathOf(what)
      const type = from ? editor.typeOf(editor.diagram.nodes[idOf(what)].item) : offer(what.slice(1)).type
      const { x, y } = boxes()[idOf(target)]
      const point = { x: x + 50, y: y + down * NODE_HEIGHT }
      const drop = dropInGraph(point, boxes(), editor.diagram, editor.placement, { type, from })
      return drop?.refusal ?? drop?.to.join()
    },
  }
}

/** From `a[b c[d]]`. */
function nodesOf(text: string) {
  const [nodes, parents] = [[], [-1]]
  for (const token of text.match(/[[\]]|[^[\] ]+/g)) {
    if (token === '[') parents.push(nodes.length - 1)
    else if (token === ']') parents.pop()
    else nodes.push({ label: token, kind: 'action', parent: parents.at(-1) })
  }
  return nodes
}

describe('nodes are known again after an edit', () => {
  test.each([
    ['a parameter', 's[w(1) w(1) w(1)]', 's[w(1) w(2) w(1)]', [0, 1, 2, 3]],
    ['a reorder', 's[q[a b] q[c d]]', 's[q[c d] q[a b]]', [0, 4, 5, 6, 1, 2, 3]],
    ['a move', 's[q[a b] q[c]]', 's[q[a] q[c b]]', [0, 1, 2, 4, 5, 3]],
    ['a wrap in its own type', 's[q[a] q[a]]', 's[q[a] q[q[a]]]', [0, 1, 2, -1, 3, 4]],
    ['an unwrap', 's[i[q[a]] b]', 's[q[a] b]', [0, 2, 3, 4]],
    ['a new node before a changed one', 's[q[a b]]', 's[q q[a c]]', [0, -1, 1, 2, 3]],
    ['a rename', 'one[a] two[b]', 'one[a] three[b]', [0, 1, 2, 3]],
  ])('%s', (_, before, after, origins) => {
    expect(matchNodes(nodesOf(before), nodesOf(after))).toEqual(origins)
  })

  test('a tree matches itself, and no node is matched twice', () => {
    const { tree } = fc.letrec<{ tree: string }>((tie) => ({
      tree: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('a', 'w(1)', 'w(2)'),
        fc.array(tie('tree'), { minLength: 1, maxLength: 3 }).map((children) => `q[${children.join(' ')}]`),
      ),
    }))
    const property = fc.property(tree.map(nodesOf), tree.map(nodesOf), (before, after) => {
      expect(matchNodes(before, before)).toEqual([...before.keys()])
      const matched = matchNodes(before, after).filter((id) => id >= 0)
      expect(new Set(matched).size).toBe(matched.length)
    })
    fc.assert(property, { seed: 3 })
  })

  test('folds and the view stay with their nodes', () => {
    const [before, after] = [nodesOf('s[q[a] r[b]]'), nodesOf('s[n q[a] r[b]]')]
    const origins = matchNodes(before, after)
    const folds = new Folds(childrenOf(before))
    folds.toggle(3)
    expect([...folds.carriedTo(childrenOf(after), [0], origins).nodes]).toEqual([4])
    const [old, now] = [before, after].map((nodes) => layOut(childrenOf(nodes), new Set(), () => 50).boxes)
    expect(now[4].y + commonShift(old.slice(3), now, origins)).toBe(old[3].y)
  })

  test('the selection follows its node through undo and redo', () => {
    const { editor, session, pathOf } = setUp()
    editor.move(pathOf('Chase'), [0, 0, 0])()
    session.step('undo')
    expect(editor.selected).toEqual([0, 0, 0, 1])
    session.step('redo')
    expect(editor.selected).toEqual([0, 0, 0])
  })
})

describe('the live path', () => {
  test('a node of a subtree stands for each of its uses', () => {
    expect(setUp().sources()).toEqual([[0], [0], [1], [2], [3], [4], [5], [9], [6, 10], [6, 10], [7, 11], [8, 12]])
  })

  test('an invalid draft shows the last valid version on the nodes that it shares with it', async () => {
    const { editor, session, offer, sources, idOf } = setUp()
    editor.add(offer('sequence'), [0, 0, 0])()
    editor.move([0, 0, 1, 1], [0, 0, 4])()
    await session.check()
    expect(session.faults).toHaveLength(1)
    expect([sources()[2], sources()[3], sources()[idOf('Chase')]]).toEqual([[], [1], [4]])
  })

  test('a subtree that uses itself is mapped only as far as the running tree goes', () => {
    const { editor, offer, sources, idOf } = setUp()
    editor.add(offer('subtree(nap)'), [1, 0, 0])()
    expect(sources()[idOf('Patrol')]).toEqual([8, 12])
  })
})

describe('drops', () => {
  test("a node's edges mean beside it, and its middle inside it", () => {
    const { drop } = setUp()
    expect([0.1, 0.5, 0.9].map((down) => drop('+wait', 'sequence', down))).toEqual(['0,0,0', '0,0,0,2', '0,0,1'])
    expect([0.4, 0.6].map((down) => drop('Patrol', 'Chase', down))).toEqual(['0,0,0,1', '0,0,0,2'])
    expect([drop('Chase', 'Chase', 0.5), drop('Chase', 'guard', -9)]).toEqual([undefined, undefined])
  })

  test('an impossible one says why', () => {
    const { drop } = setUp()
    expect(drop('sequence', 'invert', 0.5)).toBe('A branch cannot go inside itself')
    expect(drop('Chase', 'invert', 0.5)).toBe('invert has no room for another child')
    expect(drop('Chase', 'guard', 0.5)).toBe('A tree has one root')
    expect(drop('+transition', 'selector', 0.5)).toBe('transition belongs in state or stateTree')
  })

  test('one that changes nothing, or comes after another edit, is no edit', () => {
    const { editor, pathOf } = setUp()
    const mover = editor.mover(pathOf('Chase'))
    expect([mover([0, 0, 0, 1]), mover([0, 0, 0, 2])]).toEqual([undefined, undefined])
    mover([0, 0, 0, 0])()
    expect(mover([0, 0, 0, 0])).toBeUndefined()
  })

  test('the parts of a state tree go only where they can work', () => {
    const { editor, drop, offer, pathOf } = setUp(states)
    expect(drop('Chase', 'enterIf', 0.5)).toBe('enterIf takes only conditions')
    expect(drop('+evaluator', 'state(Run)', 0.5)).toBe('evaluator belongs in stateTree')
    expect(drop('enterIf', 'state(Run)', 0.5)).toBe('0,0,1,1')
    editor.selected = pathOf('state(Run)')
    expect([editor.wrap(offer('sequence')), typeof editor.wrap(offer('state'))]).toEqual([undefined, 'function'])
    editor.selected = pathOf('IsNear')
    editor.add(offer('transition'))()
    expect(editor.selected).toEqual([0, 0, 0, 1])
    expect(['on', 'reenter'].map((param) => impliedValue(editor.item, editor.type, param))).toEqual(['completed', true])
    expect(transitionTargets(editor.file).slice(0, 3)).toEqual(['Idle', 'Run', 'next'])
  })
})

test("a file's trees are laid out one below another", () => {
  const { boxes, idOf } = setUp()
  const [main, sub] = [boxes().slice(0, idOf('nap')), boxes().slice(idOf('nap'))]
  expect(Math.min(...sub.map(({ y }) => y))).toBeGreaterThan(Math.max(...main.map(({ y }) => y)) + NODE_HEIGHT)
})
