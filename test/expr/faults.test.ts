import { expect, test } from 'vitest'
import { act, check, expr } from '../../src/expr/index.js'
import { defineTree, key, PicketError, param, sequence, shared, subtree, wait } from '../../src/index.js'
import { setup } from '../support/harness.js'

const blackboard = {
  health: key.f32(),
  flag: key.boolean(),
  mood: key.enum(['calm', 'angry']),
  at: key.vec2(),
  high: key.vec3(),
  target: key.entity(),
  bag: key.object(),
  alarm: shared(key.f32()),
}

function messageOf(node) {
  const { spawn } = setup(blackboard)
  try {
    spawn(node)
  } catch (error) {
    expect(error).toBeInstanceOf(PicketError)
    return error.message
  }
  throw new Error('it was accepted')
}

/** `§` marks where the fault is. */
function expectFault(leaf, marked, cause) {
  const lines = marked.split('§')[0].split('\n')
  const message = messageOf(leaf(marked.replace('§', '')))
  expect(message).toContain(`line ${lines.length}, column ${lines.at(-1).length + 1} of `)
  expect(message).toContain(cause)
}

test('a fault has the path, the position and the nearest name', () => {
  expect(messageOf(sequence(check('flag && helth < 3', 'IsHurt')))).toBe(
    'test > sequence > IsHurt: line 1, column 9 of "flag && helth < 3": unknown name "helth"; did you mean "health"?',
  )
})

test.each([
  ['§', 'the code is empty'],
  ['health <§', 'expected a value, got the end'],
  ['(health < 3§', 'expected ")"'],
  ['health §= 3', 'to compare, write "=="'],
  ['health §+= 3', 'only an act can assign'],
  ['§return flag', 'can only start a statement of an act'],
  ['flag §and flag', 'expected an operator or the end, got "and"'],
  ['flag §& flag', 'did you mean "&&"?'],
  ['health §** 2 > 1', 'there is no "**"'],
  ["mood == §'calm", 'this string must end'],
  ['flag §/* why', 'this comment never ends'],
  ['§“calm”', 'unexpected "“"'],
  ['§Math.abs(health) < 1', 'write abs(…)'],
  ['health < §Math.PI', 'leave out "Math."'],
  ['§sqr(health) < 1', 'unknown function "sqr"; did you mean "sqrt"?'],
  ['§random < 1', 'write random(…)'],
  ['§clamp(health, 1) < 1', 'clamp takes 3 arguments, got 2'],
  ['dot(at, §1) < 1', 'dot needs a vector here, got a number'],
  ['mood == §angry', 'for a value of "mood", write it in quotes'],
  ["mood == §'angy'", 'did you mean "angry"?'],
  ["§'sleepy' == mood", 'the names are "calm", "angry"'],
  ['mood == §1', 'cannot compare an enum with a number'],
  ['0 < health §< 3', '"<" needs numbers, got a boolean'],
  ['at §< 3', 'compare its length'],
  ['§at', 'expected true or false, got a vector { x, y }'],
  ['at.§z > 0', 'the vector has x, y'],
  ['length(at §+ high) > 0', 'a vector { x, y, z } does not fit a vector { x, y }'],
  ['health.§x > 0', 'a number has no "x"'],
  ['target.§helth > 0', 'unknown key "helth"; did you mean "health"?'],
  ['target.§alarm > 0', 'shared by all agents'],
  ['§bag', 'holds an object'],
  ['flag §? 1 : at', 'one side gives a number, and the other a vector'],
  ['§countNear("foes", 3) > 1', 'call createNavigation'],
  ['§constructor', 'unknown name "constructor"'],
  ['§globalThis.process', 'unknown name "globalThis"'],
  ['§eval("1")', 'unknown function "eval"'],
  ['target.§__proto__', 'unknown key "__proto__"'],
  ['at.§length > 0', 'unknown axis "length"'],
])('check(%j)', (marked, cause) => expectFault(check, marked, cause))

test.each([
  ['health = 1\n  §helth = 2', 'did you mean "health"?'],
  ['health = 1 §health = 2', 'expected ";" or a new line'],
  ['§while (flag) health++', 'there are no loops'],
  ['§var a = 1', 'write "let"'],
  ['if (health §= 1) return', 'to compare, write "=="'],
  ['health §== 1', 'to assign, write "="'],
  ['§else return', 'has no "if"'],
  ['if (flag) { return§', 'expected "}"'],
  ['§normalize(at)', 'the result of normalize is not used'],
  ['return; health §= 1', 'this never runs'],
  ['return §1', 'return takes Success, Failure, Running, true or false'],
  ['return §Runing', 'did you mean "Running"?'],
  ['health §= flag', '"health" holds a number, not a boolean'],
  ['health = health §|| 5', 'to choose a number'],
  ["mood §= 'sad'", 'unknown enum name "sad"'],
  ['target §= 3', 'holds an entity, not a number'],
  ['target.health §= 0', 'can be read, but not written'],
  ['§time = 0', 'only a key or a variable can be assigned'],
  ['const a = 1; §a = 2', 'is a const'],
  ['let a = 1; let §a = 2', 'declared already'],
  ['let a = 1; a §= at', '"a" holds a number, not a vector'],
  ['if (flag) { let speed = 1 } health = §speed', 'unknown name "speed"'],
])('act(%j)', (marked, cause) => expectFault(act, marked, cause))

test('defineTree finds faults of syntax, before there is a blackboard', () => {
  expect(() => defineTree('t', check('1 +'))).toThrow('t > check(1 +): line 1, column 4')
  expect(() => defineTree('t', wait({ seconds: expr('1 +') }))).toThrow('line 1, column 4')
  expect(() =>
    defineTree(
      't',
      check(() => true),
    ),
  ).toThrow('"code" must be text, or a list of lines, got a function')
  expect(() => defineTree('t', act('a = 1', 5))).toThrow('"name" must be')
})

test.each([
  ['long', `flag${' '.repeat(5_000_000)}`, 'longer than 4096 characters'],
  ['bracketed', `${'('.repeat(2000)}flag${')'.repeat(2000)}`, 'more than 128 levels deep'],
  ['negated', `${'!'.repeat(4000)}flag`, 'more than 128 levels deep'],
  ['chained', `1${'+1'.repeat(2000)}`, 'more than 128 levels deep'],
  ['dotted', `target${'.target'.repeat(500)}`, 'more than 128 levels deep'],
])('code that is too %s is refused', (_, code, cause) => expect(messageOf(check(code))).toContain(cause))

test('expressions that double at each subtree are refused', () => {
  let tree = defineTree('leaf', { n: param.number() }, () => check('n > 0'))
  for (let level = 0; level < 60; level++) {
    const inner = tree
    tree = defineTree(`level${level}`, { n: param.number() }, () => subtree(inner, { n: expr('n + n') }))
  }
  expect(messageOf(subtree(tree, { n: expr('health') }))).toMatch(/more than 8000 operations|too deep/)
})

test("a tree's expressions are limited as a whole", () => {
  const heavy = act(Array(40).fill('high = sin(high)'))
  expect(messageOf(sequence(...Array(200).fill(heavy)))).toContain('more than 200000 operations')
})

test('a refused tree leaves the system as it was', () => {
  const { spawn, run } = setup(blackboard)
  expect(() => spawn(check('helth'))).toThrow('helth')
  expect(run(spawn(check('health == 0')))).toBe('S')
})
