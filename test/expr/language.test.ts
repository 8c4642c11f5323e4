import { addEntity, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { act, check } from '../../src/expr/index.js'
import { defineTree, key, param, reactiveSequence, shared, subtree } from '../../src/index.js'
import { setup } from '../support/harness.js'

const { fround } = Math
const MOODS = ['calm', 'angry', 'afraid']
const keys = () => ({
  out: key.f64(),
  single: key.f32(0.1),
  double: key.f64(0.1),
  count: key.i32(16_777_217),
  byte: key.u8(200),
  flag: key.boolean(true),
  mood: key.enum(MOODS, 'angry'),
  other: key.enum(['afraid', 'angry']),
  at: key.vec2({ x: 3, y: 4 }),
  high: key.vec3({ x: 1, y: 2, z: 2 }),
  target: key.entity(),
})

/** The agent's keys after one tick. */
function after(code, blackboard = keys(), values = {}) {
  const { behavior, spawn, run } = setup(blackboard)
  const agent = spawn(act(code), values)
  const status = run(agent)
  return { status, ...Object.fromEntries(Object.keys(blackboard).map((name) => [name, behavior.get(agent, name)])) }
}
const numberOf = (code) => after(`out = ${code}`).out
function truthOf(code) {
  const { spawn, run } = setup(keys())
  return run(spawn(check(code))) === 'S'
}

test('a guard grows angry while it is hurt and its target is near', () => {
  const position = { x: new Float32Array(8), y: new Float32Array(8) }
  const blackboard = { position, health: key.f32(22), maxHealth: key.f32(100), anger: key.u8(), target: key.entity() }
  const { world, behavior, spawn, run } = setup(blackboard)
  const target = addEntity(world)
  const tree = reactiveSequence(
    check('health < 0.3 * maxHealth && distance(position, target.position) < 200'),
    act('anger += 10'),
  )
  const guard = spawn(tree, { target })
  expect(run(guard, 2)).toBe('SS')
  position.x[target] = 200
  expect(run(guard)).toBe('F')
  expect(behavior.get(guard, 'anger')).toBe(20)
})

describe('arithmetic', () => {
  test.each([
    ['1 + 2 * 3 - 4 / 8', 6.5],
    ['(1 + 2) * -3', -9],
    ['10 - 3 - 2', 5],
    ['-7 % 3', -1],
    ['1e3 + .5 + 2.', 1002.5],
    ['false ? 1 : true ? 2 : 3', 2],
    ['abs(-2) + floor(-1.5) + ceil(1.2) + round(2.5) + round(-2.5)', 3],
    ['min(3, 1, 2) + max(3, 1, 7)', 8],
    ['clamp(12, 0, 10) + lerp(2, 4, 0.25) + sqrt(9)', 15.5],
    ['length(at) + length(high) + length(-2)', 10],
    ['distance(at, vec2(0, 8)) + dot(at, vec2(2, 1))', 15],
    ['(at * 2 - vec2(1, 1)).y + (12 / at).x', 11],
    ['normalize(at).x', 0.6],
    ['normalize(vec2(0, 0)).x', 0],
    ['moveToward(at, vec2(3, 14), 2).y', 6],
    ['moveToward(at, vec2(3, 5), 2).y', 5],
    ['moveToward(at, vec2(3, 5), -2).y', 2],
    ['moveToward(at, at, -2).y', 4],
    ['moveToward(10, 0, 3)', 7],
    ['dt + time', 0.25],
    ['1 /* one */ + // two\n 2', 3],
  ])('%s is %s', (code, expected) => expect(numberOf(code)).toBe(expected))

  test.each([
    ['0.1', 0.1],
    ['-0.1', -0.1],
    ['flag ? 0.1 : 0.2', 0.1],
    ['0.1 + 0.2', fround(fround(0.1) + fround(0.2))],
    ['single * 3', fround(fround(0.1) * 3)],
    ['byte / 3', fround(200 / 3)],
    ['double * 3', 0.1 * 3],
    ['single + double', fround(0.1) + 0.1],
    ['count + 2', 16_777_219],
    ['time / 3', 0.125 / 3],
    ['dt / 3', fround(0.125 / 3)],
    ['fround(double) * 3', fround(fround(0.1) * 3)],
  ])('%s has the precision of its widest operand', (code, expected) => expect(numberOf(code)).toBe(expected))

  test('sin and cos are right to the precision in use', () => {
    const { behavior, spawn } = setup({ angle: key.f64(), exact: key.vec2(), rough: key.vec2() })
    const tree = defineTree(
      'trig',
      act('exact = vec2(cos(angle), sin(angle)); let a = fround(angle); rough = vec2(cos(a), sin(a))'),
    )
    const angles = Array.from({ length: 400 }, (_, i) => (i - 200) / 16)
    const agents = angles.map((angle) => spawn(tree, { angle }))
    behavior.tick(1)
    const worst = (name) =>
      Math.max(
        ...agents.map((agent, i) => {
          const { x, y } = behavior.get(agent, name)
          return Math.hypot(x - Math.cos(angles[i]), y - Math.sin(angles[i]))
        }),
      )
    expect(worst('exact')).toBeLessThan(1e-14)
    expect(worst('rough')).toBeLessThan(2e-6)
    expect([numberOf('cos(0)'), numberOf('sin(0)')]).toEqual([1, 0])
  })

  test.each([Float32Array, Float64Array])('a length is compared with a constant exactly, in %o', (Storage) => {
    const round = Storage === Float32Array ? fround : (x) => x
    const epsilon = Storage === Float32Array ? 2 ** -24 : 2 ** -53
    for (const range of [60, 0.7, 219.3]) {
      const at = { x: new Storage(64), y: new Storage(64) }
      const { behavior, spawn } = setup({ at, out: key.u8() })
      const tests = [
        `length(at) < ${range}`,
        `length(at) <= ${range}`,
        `length(at) > ${range}`,
        `${range} <= length(at)`,
      ]
      const tree = defineTree('t', act(tests.map((test, i) => `if (${test}) out += ${2 ** i}`)))
      const agents = Array.from({ length: 40 }, (_, i) =>
        spawn(tree, { at: { x: range * 0.6 * (1 + (i - 20) * epsilon), y: range * 0.8 } }),
      )
      behavior.tick(1)
      const expected = agents.map((agent) => {
        const size = round(Math.sqrt(round(round(at.x[agent] ** 2) + round(at.y[agent] ** 2))))
        return size < round(range) ? 3 : size > round(range) ? 12 : 10
      })
      expect(agents.map((agent) => behavior.get(agent, 'out'))).toEqual(expected)
      expect(new Set(expected).size).toBe(3)
    }
  })

  test("random draws from the agent's own stream, and only when it is reached", () => {
    const [first, second] = ['random()', '(false && random() < 2 ? 1 : 0) + random()'].map(numberOf)
    expect(first).toBe(second)
    expect(first).toBeGreaterThan(0)
    expect(numberOf('random() - random()')).not.toBe(0)
  })
})

describe('conditions', () => {
  test.each([
    'single == 0.1 && double === 0.1 && single != double',
    'mood == \'angry\' && mood !== "calm" && mood != other',
    'at == vec2(3, 4) && at != vec2(3, 5)',
    'flag && byte && !out && !target && target == null && entity != null',
    'flag == true && out == false',
    '1 / out == Infinity && -1 / out < -1e38',
    'out / out != out / out && !(out / out) && !(out / out < 1) && !(out / out >= 1)',
    'true || false && false',
  ])('%s', (code) => {
    expect(truthOf(code)).toBe(true)
    expect(truthOf(`!(${code})`)).toBe(false)
  })
})

describe('an act', () => {
  test.each([
    ['out = 1', 'S'],
    ['return', 'S'],
    ['return Failure', 'F'],
    ['return Status.Running', 'R'],
    ['return byte < 100', 'F'],
    ['return flag ? Running : Success', 'R'],
    ['let result = Failure\nif (flag) result = Running\nreturn result', 'R'],
    ['if (!flag) return Failure', 'S'],
  ])('%j gives %s', (code, status) => expect(after(code).status).toBe(status))

  test.each([
    ['out = 5; out += 3; out *= 2; out -= 1; out /= 3; out %= 3; out++; ++out; out--', 3],
    ['let a = 1; { let a = 2; out = a } out = out * 10 + a', 21],
    ['let a = 1\nif (byte > 250) a = 2\nelse if (flag) { a = 3; byte = 0 }\nelse a = 4\nout = a + byte', 3],
    ['let a = 1; if (!flag) { a = 2; return } out = a', 1],
    ['const was = byte; byte = 7; out = was + byte', 207],
    ['let v = at; v.x = 10; out = v.x + at.x', 13],
    ['at = vec2(at.y, at.x); at.y += 1; out = at.x * 10 + at.y', 44],
    ['single = double; out = single', fround(0.1)],
    ['if (flag) return; out = 1', 0],
  ])('%j leaves %s', (code, out) => expect(after(code).out).toBe(out))

  test('takes a list of lines', () => expect(after(['let a = 2 // two', 'out = a']).out).toBe(2))

  test('copies enums by name', () => {
    expect(after('mood = other').mood).toBe('afraid')
    expect(after("mood = flag ? 'calm' : other").mood).toBe('calm')
  })

  test.each([
    [Uint8Array, 0, 255],
    [Uint8ClampedArray, 0, 255],
    [Int8Array, -128, 127],
    [Uint16Array, 0, 65_535],
    [Int16Array, -32_768, 32_767],
    [Uint32Array, 0, 2 ** 32 - 1],
    [Int32Array, -(2 ** 31), 2 ** 31 - 1],
  ])('writes the nearest value that a %o holds, less its fraction', (Storage, low, high) => {
    const written = (code) => after(`n = 9; n = ${code}`, { n: new Storage(4), one: key.f32(1) }).n
    expect(['1e20 * one', '-one / 0', '2.9 * one', '1e20'].map(written)).toEqual([high, low, 2, high])
    expect(written('0 * one / 0')).toBe(9)
  })

  test('never writes NaN', () => {
    expect(after('single = sqrt(-1); double = out / out; at = vec2(out / out, 1)')).toMatchObject({
      single: fround(0.1),
      double: 0.1,
      at: { x: 3, y: 1 },
    })
  })

  test("uses a game's plain arrays, flags and groups", () => {
    const blackboard = {
      plain: [0.1, 0.1],
      alive: [true, true],
      seen: new Uint8Array(4),
      health: { now: new Float32Array(4), most: new Int32Array(4) },
      ground: { x: new Float32Array(4), z: new Float32Array(4) },
    }
    const code =
      'plain *= 3; seen = alive == true; alive = false; health.now = 1; health.most = 5; ground += vec2(1, 2)'
    expect(after(code, blackboard)).toMatchObject({
      plain: 0.1 * 3,
      alive: false,
      seen: 1,
      health: { now: 1, most: 5 },
      ground: { x: 1, z: 2 },
    })
  })

  test('writes a shared key for the agents that follow', () => {
    const { behavior, spawn } = setup({ total: shared(key.i32()), mine: key.i32() })
    const tree = defineTree('count', act('total++; mine = total'))
    const agents = [spawn(tree), spawn(tree)]
    behavior.tick(1)
    expect(agents.map((agent) => behavior.get(agent, 'mine'))).toEqual([1, 2])
  })
})

describe('another entity', () => {
  function scene(code) {
    const size = new Float32Array(4).fill(7)
    const game = setup({ ...keys(), size })
    const friend = game.spawn(act('return Running'), { byte: 5, mood: 'afraid' })
    const agent = game.spawn(check(code), { target: friend })
    return { ...game, friend, agent }
  }

  test('has keys that can be read, through any number of entities', () => {
    const { behavior, run, friend, agent } = scene(
      "target.byte == 5 && target.mood == 'afraid' && target.at.y == 4 && target.target.byte == 200 && target.target == entity",
    )
    behavior.set(friend, 'target', agent)
    expect(run(agent)).toBe('S')
  })

  const EMPTY = "target.byte != target.byte && !target.flag && target.mood != 'calm' && !target.target"

  test('that is gone gives NaN, false and null, even once its id is reused', () => {
    const { world, spawn, run, friend, agent } = scene(`!target && ${EMPTY} && target.size != target.size`)
    expect(run(agent)).toBe('F')
    removeEntity(world, friend)
    expect(spawn(act('return Running'))).toBe(friend)
    expect(run(agent)).toBe('S')
  })

  test("that has no tree has only the game's columns, as far as they reach", () => {
    const { world, behavior, run, friend, agent } = scene(`${EMPTY} && target.size == 7`)
    behavior.detach(friend)
    expect(run(agent)).toBe('S')
    behavior.set(agent, 'target', [1, 2, 3].map(() => addEntity(world)).at(-1))
    expect(run(agent)).toBe('F')
  })
})

test('a variable hides a parameter, which hides a key, which hides a constant', () => {
  const { behavior, spawn } = setup({ out: key.f32(), a: key.f32(1), b: key.f32(1), PI: key.f32(3) })
  const numbers = { a: param.number(), b: param.number() }
  const inner = defineTree('inner', numbers, () => act('let a = 100; out = a + b + PI'))
  const agent = spawn(subtree(inner, { a: 20, b: 20 }))
  behavior.tick(1)
  expect(behavior.get(agent, 'out')).toBe(123)
})

test('a column cannot be rebound to another type, since the arithmetic was chosen for it', () => {
  const { behavior, spawn, run } = setup({ n: new Uint8Array(4) })
  const agent = spawn(act('n += 200'))
  expect(() => behavior.rebind({ n: new Int32Array(4) })).toThrow('reads key "n" as a Uint8Array')
  const n = new Uint8Array(8)
  behavior.rebind({ n })
  run(agent, 2)
  expect(n[agent]).toBe(255)
})
