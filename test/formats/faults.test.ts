import { describe, expect, test } from 'vitest'
import { loadTree } from '../../src/formats/index.js'
import { action, PicketError, Status } from '../../src/index.js'
import { faultsIn, fileOf, node } from '../support/tree-files.js'

const nodes = [action('Patrol', () => Status.Running)]
const withoutPlaces = (faults) => faults.map((fault) => fault.replace(/^\S+ /, ''))

describe('JSON', () => {
  const FAULTY = `{ "version": 1, "root": { "type": "selector", "children": [
  { "type": "Patorl" },
  { "type": "wait", "params": { "seconds": 1, "deviaton": 2 } },
  { "type": "wait", "params": { "seconds": "1" } },
  { "type": "Patrol", "type": "Patrol" },
  { "type": "invert" },
  { "type": "subtree", "tree": "ping" }
] }, "subtrees": {
  "ping": { "root": { "type": "subtree", "tree": "pong" } },
  "pong": { "root": { "type": "subtree", "tree": "ping" } }
} }`

  test.each(['\n', '\r\n', '\r'])('all faults come at once, in order, with lines ending in %j', (end) => {
    expect(faultsIn(FAULTY.replaceAll('\n', end), { nodes })).toEqual([
      '2:13 unknown node "Patorl"; did you mean "Patrol"?',
      '3:47 wait: unknown parameter "deviaton"; did you mean "deviation"?',
      '4:44 wait: "seconds" must be a number, at least 0, got "1"',
      '5:23 duplicate key "type"',
      '6:13 invert: needs one child, got 0',
      '10:31 subtrees form a cycle: ping > pong > ping',
    ])
  })

  test('the message has a line for each, which starts with the file', () => {
    const load = () => loadTree(FAULTY, { nodes, file: 'ai/guard.json' })
    expect(load).toThrow(/^ai\/guard\.json:2:13: unknown node.*(\nai\/guard\.json:\d+:\d+: .+){5}$/)
    expect(load).toThrow(PicketError)
  })

  test.each([
    ['', '1:1 the file is empty'],
    ['// only this', '1:13 expected a value'],
    ['7', '1:1 a tree file holds an object with "version" and "root"'],
    ['{ "version": 1 }', '1:1 "root" is missing'],
    ['{ "version": 2, "graph": [] }', '1:14 the file has version 2, and this Picket reads up to 1; upgrade Picket'],
    ['{ "version": "1", "root": { "type": "Patrol" } }', '1:14 "version" must be 1, got "1"'],
    ['{ "version": 1, "root": "Patrol" }', '1:25 a node must be an object, got "Patrol"'],
    ['{ "version": 1, "root": { "type": "invert", "children": {} } }', '1:57 "children" must be a list, got an object'],
    ['{ "version": 1\n  "root": {} }', '2:3 expected ","'],
    ["{ 'version': 1 }", '1:3 unexpected text; names and strings need double quotes'],
    ['{ "version": 1, "root": {', '1:26 expected "}"'],
  ])('%j', (text, fault) => {
    expect(faultsIn(text, { nodes, file: 'tree.json' })).toContain(fault)
  })

  test('a misspelt node brings no faults of its relatives with it', () => {
    const observer = node('when', { aborts: 'both' }, node('IsHurt'), node('Patrol'))
    expect(withoutPlaces(faultsIn(fileOf(node('selectr', {}, observer)), { nodes }))).toEqual([
      'unknown node "selectr"; did you mean "selector"?',
      `unknown node "IsHurt"; if it is the game's, pass it in "nodes"`,
    ])
  })

  test("a node's own rules apply, also in a subtree that nothing uses", () => {
    const observer = node('when', { aborts: 'lowerPriority' }, node('isSet', { key: 'a' }), node('Patrol'))
    const file = fileOf(node('Patrol'), { subtrees: { spare: { root: node('sequence', {}, observer) } } })
    expect(faultsIn(file, { nodes })).toEqual([expect.stringContaining('needs a selector above it')])
  })
})

describe('mistreevous trees', () => {
  test('all faults come at once', () => {
    const mdsl = `root { sequence {
  acton [Patrol]
  action [Patorl]
  wait [5, 1] while(Awak)
  flip { }
  lotto [1] { wait wait }
  branch [Rest]
  wait whlie(Awake)
} }
root [Rests] { action [Patrol] }`
    expect(faultsIn(mdsl, { nodes, functions: { Awake: () => true } })).toEqual([
      '2:3 unknown node "acton"; did you mean "action"?',
      '3:11 mdsl.action: unknown function "Patorl"; did you mean "Patrol"?',
      expect.stringMatching(/^4:9 mdsl.wait: "duration" must be/),
      '4:21 mdsl.condition: unknown function "Awak"; did you mean "Awake"?',
      '5:3 flip needs a child',
      expect.stringMatching(/^6:3 mdsl.lotto: .*weight/),
      '7:11 unknown subtree "Rest"; did you mean "Rests"?',
      '8:8 unknown node "whlie"; did you mean "while"?',
    ])
  })

  test.each([
    ['root { wait', '1:6 this "{" is never closed'],
    ['root { wait } }', '1:15 expected a node, got "}"'],
    ['root { wait wait }', '1:13 root takes one child; put them in a sequence'],
    ['root { wait [1) }', '1:15 expected "," or "]", got ")"'],
    ['root { action [A, "b] }', '1:19 this string never ends'],
    ['root { /* wait }', '1:8 this comment never ends'],
    ['root { // rest\n wait }', '1:8 MDSL has only /* */ comments'],
    ['root { action ["A"] }', "1:16 expected a function's name in brackets, without quotes"],
    ['root { action [A, b] }', '1:19 "b" is no argument; put text in double quotes, and $ before a key'],
    ['root { wait while(A) while(A) }', '1:22 this node has "while" already'],
    ['root { wait while(A) then stop }', '1:27 expected "succeed" or "fail", got "stop"'],
    ['root { while(A) wait }', `1:8 "while" belongs after a node's name and arguments`],
    ['sequence { wait }', '1:1 expected a root at the top, got sequence'],
    ['root { root { wait } }', '1:8 a root cannot be inside another node'],
    ['root [A] { wait }', '1:1 there is no root without a name to be the main tree'],
    ['root { wait } root { wait }', '1:15 only one root may be without a name'],
    ['root { branch [A] } root [A] { branch [A] }', '1:40 subtrees form a cycle: A > A'],
    [
      '{ "type": "root", "child": { "type": "action" } }',
      `1:38 mdsl.action: missing parameter "call", a function's name`,
    ],
    ['[{ "type": "root", "child": { "type": "flop" } }]', '1:39 unknown node "flop"; did you mean "flip"?'],
  ])('%j', (text, fault) => {
    expect(faultsIn(text, { agent: 'self' })).toEqual([fault])
  })

  test('a fault in a registered subtree names that subtree', () => {
    const subtrees = { A: 'root { branch [B] }', B: 'root {\n branch [A] }' }
    expect(() => loadTree('root { branch [A] }', { subtrees })).toThrow(
      'subtrees[B]:2:10: subtrees form a cycle: A > B > A',
    )
  })
})

test.each([
  [() => loadTree(undefined), 'takes text, bytes or parsed JSON'],
  [() => loadTree('trees/gull.json'), 'contents, not its path; got "trees/gull.json"'],
  [() => loadTree(Promise.resolve('')), 'got a promise'],
  [() => loadTree('root { wait }', { node: nodes }), 'did you mean "nodes"?'],
  [() => loadTree('root { wait }', { nodes: [() => {}] }), 'nodes[0] must come from a definer'],
  [() => loadTree('root { wait }', { nodes: [action('wait', () => 1)] }), 'two nodes are named "wait"'],
  [() => loadTree('BT.AddSelector()', { file: 'actor.js' }), 'loadScript'],
])('a mistake in the call is named: %#', (load, message) => {
  expect(load).toThrow(message)
})

test('"tree" on another node points to "subtree"', () => {
  const text = '{"version": 1, "root": {"type": "Subtree", "tree": "a"}}'
  expect(faultsIn(text, { allowUnknownLeaves: true })).toEqual(['1:44 only a node of type "subtree" has "tree"'])
})
