import { addEntity, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createDirector, withToken } from '../../src/director/index.js'
import { act, addFunctions, check, defineFunction } from '../../src/expr/index.js'
import { key, sequence } from '../../src/index.js'
import { createNavGrid, createNavigation } from '../../src/navigation/index.js'
import { createPerception } from '../../src/perception/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { defineSystem } from '../../src/system/index.js'
import { setup } from '../support/harness.js'

function scene(options = {}, axes = ['x', 'y']) {
  const position = Object.fromEntries(axes.map((axis) => [axis, new Float32Array(16)]))
  const keys = { position, out: key.f64(), at: key.vec3(), flag: key.boolean(), mood: key.enum(['calm', 'angry']) }
  const game = setup({ ...keys, target: key.entity() }, options)
  const place = (x, y, entity = addEntity(game.world)) => {
    position[axes[0]][entity] = x
    position[axes[1]][entity] = y
    return entity
  }
  return { ...game, position, place }
}

describe("a game's function", () => {
  test('gets the view, and each type as a leaf would', () => {
    const { behavior, spawn, run } = scene()
    const calls = []
    const params = ['number', 'boolean', 'entity', 'entity', 'string', 'string', 'vec2', 'vec3']
    const call = (bb, ...args) => calls.push([bb.entity, ...structuredClone(args)])
    addFunctions(behavior, defineFunction('note', { params, call }))
    const agent = spawn(act("note(0.1, !flag, entity, target, mood, 'hi', vec2(1, 2), at + 1)"))
    expect(run(agent)).toBe('S')
    expect(calls).toEqual([[agent, 0.1, true, agent, null, 'calm', 'hi', { x: 1, y: 2 }, { x: 1, y: 1, z: 1 }]])
  })

  test.each([
    ['number', 0.1, 'out = f()', 'out', 0.1],
    ['boolean', true, 'flag = f()', 'flag', true],
    ['entity', 1, 'target = f()', 'target', 1],
    ['entity', null, 'flag = !f()', 'flag', true],
    ['vec2', { x: 3, y: 4 }, 'out = length(f())', 'out', 5],
    ['vec3', { x: 1, y: 2, z: 3 }, 'at = f()', 'at', { x: 1, y: 2, z: 3 }],
  ])('returns a %s', (returns, result, code, name, expected) => {
    const { behavior, spawn, run } = scene()
    addFunctions(behavior, defineFunction('f', { returns, call: () => result }))
    const agent = spawn(act(code))
    run(agent)
    expect(behavior.get(agent, name)).toEqual(expected)
  })

  test.each([
    ['number', Number.NaN, 'must return a finite number'],
    ['boolean', 'yes', 'must return true or false'],
    ['entity', 1.5, 'f must return an entity id or null'],
    ['vec3', { x: 1, y: 2 }, 'f must return { x, y, z }'],
  ])('that returns a wrong %s is a leaf error, and the rest of the act is skipped', (returns, result, cause) => {
    const errors = []
    const { behavior, spawn, run } = scene({ onError: (error) => errors.push(error.message) })
    addFunctions(behavior, defineFunction('f', { returns, call: () => result }))
    const agent = spawn(act('f(); out = 1', 'Try'))
    expect(run(agent)).toBe('F')
    expect(errors).toEqual([expect.stringContaining(`test > Try, entity 1: ${cause}`)])
    expect(behavior.get(agent, 'out')).toBe(0)
  })

  test('may write keys, which are then read again, or despawn its agent', () => {
    const { world, behavior, position, spawn, run } = scene()
    addFunctions(
      behavior,
      defineFunction('bump', { call: (bb) => bb.out++ }),
      defineFunction('die', { call: (bb) => removeEntity(world, bb.entity) }),
    )
    const agent = spawn(sequence(check('out == 0'), act('let was = out; bump(); out = was + out * 10')))
    const doomed = spawn(act('position.x = 1; die(); position.y = 1'))
    run(agent)
    expect([behavior.get(agent, 'out'), position.x[doomed], position.y[doomed]]).toEqual([10, 1, 0])
  })

  test('is called once for each time that it is reached, in a large tree too', () => {
    const { behavior, spawn, run } = scene()
    const seen = []
    addFunctions(behavior, defineFunction('see', { params: ['number'], call: (_, n) => seen.push(n) }))
    const leaves = Array.from({ length: 300 }, (_, i) => act(`if (!flag) see(out + ${i})`))
    run(spawn(sequence(...leaves)))
    expect(seen).toEqual(leaves.map((_, i) => i))
  })

  test('is checked when it is defined, added and used', () => {
    const { behavior, spawn } = scene()
    const call = () => 1
    expect(() => defineFunction('a b', { call })).toThrow('a name that code can call')
    expect(() => defineFunction('sqrt', { call })).toThrow('sqrt is built in')
    expect(() => defineFunction('f', { params: ['float'], call })).toThrow('f: params must be a list of "number"')
    expect(() => defineFunction('f', { returns: 'string', call })).toThrow('f: returns must be one of')
    expect(() => defineFunction('f', { call: async () => 1 })).toThrow('cannot be async')
    expect(() => addFunctions(behavior, call)).toThrow('takes functions from defineFunction')
    const [one, other] = [1, 2].map(() => defineFunction('shout', { params: ['number'], call }))
    expect(() => addFunctions(behavior, one, other)).toThrow('two functions are named "shout"')
    expect(() => spawn(act('shout(1)'))).toThrow('give it to addFunctions first')
    addFunctions(behavior, one)
    expect(() => spawn(act('shuot(1)'))).toThrow('did you mean "shout"?')
    expect(() => spawn(act('shout(flag)'))).toThrow('shout needs a number here, got a boolean')
    expect(() => spawn(check('shout(1)'))).toThrow('expected true or false, got nothing')
  })

  test("hides a stock system's", () => {
    const { behavior, spawn, run } = scene()
    addFunctions(behavior, defineFunction('canSee', { returns: 'boolean', call: () => true }))
    expect(run(spawn(check('canSee()')))).toBe('S')
  })
})

test("a game's own system adds functions, which follow it when it is replaced", () => {
  const weather = defineSystem('weather', (_, rain) => ({
    functions: [defineFunction('rain', { returns: 'number', call: () => rain })],
  }))
  const { behavior, spawn, run } = scene()
  const first = weather.create(behavior, 3)
  const agent = spawn(act('out += rain()'))
  run(agent)
  first.dispose()
  expect(() => run(agent)).toThrow('the system "weather" has been disposed')
  weather.create(behavior, 40)
  run(agent)
  expect(behavior.get(agent, 'out')).toBe(43)
})

describe.each([[['x', 'y']], [['x', 'z']]])('navigation on %j', (axes) => {
  function field() {
    const game = scene({}, axes)
    const foes = []
    const map = createNavGrid(createWalls({ cellSize: 10, plan: ['...#.', '...#.'] }))
    const create = () =>
      createNavigation(game.behavior, { map, speed: 1, position: game.position, sets: { foes: () => foes } })
    return { ...game, foes, create, navigation: create() }
  }

  test('counts and finds the other members of a set', () => {
    const { behavior, spawn, run, place, foes } = field()
    const agent = place(
      5,
      5,
      spawn(act("out = countNear('foes', 10 + out); target = nearest('foes'); flag = !nearest('foes', 2)")),
    )
    foes.push(agent, place(15, 5), place(5, 8), place(16, 5))
    run(agent)
    expect(['out', 'target', 'flag'].map((name) => behavior.get(agent, name))).toEqual([2, foes[2], true])
    run(agent)
    expect(behavior.get(agent, 'out')).toBe(3)
  })

  test('tells whether a path exists', () => {
    const { behavior, spawn, run, place } = field()
    const agent = place(5, 5, spawn(check('pathExists(target.position) && pathExists(vec2(25, 15))')))
    const results = [null, place(25, 15), place(45, 15)].map((target) => {
      behavior.set(agent, 'target', target)
      return run(agent)
    })
    expect(results).toEqual(['F', 'S', 'F'])
  })

  test('refuses an unknown set, and survives being replaced', () => {
    const { spawn, run, navigation, create } = field()
    expect(() => spawn(check("countNear('fos', 1)"))).toThrow('unknown set "fos"; did you mean "foes"?')
    expect(() => spawn(check('countNear(mood, 1)'))).toThrow('needs a name in quotes')
    const agent = spawn(check("countNear('foes', 1) == 0"))
    navigation.dispose()
    expect(() => run(agent)).toThrow('has been disposed')
    create()
    expect(run(agent)).toBe('S')
  })
})

test('perception tells what an agent sees', () => {
  const { behavior, position, spawn, run, place } = scene()
  const perception = createPerception(behavior, { position, profiles: { guard: { sight: { radius: 20 } } } })
  const [near, far] = [place(10, 0), place(50, 0)]
  const agent = spawn(check('canSee(target)'))
  perception.addPerceiver(agent, 'guard')
  for (const target of [near, far]) perception.addTarget(target)
  perception.tick(1)
  const results = [near, far, null].map((target) => {
    behavior.set(agent, 'target', target)
    return run(agent)
  })
  expect(results).toEqual(['S', 'F', 'F'])
})

test('the director tells who holds a token', () => {
  const { behavior, position, spawn, place } = scene()
  const director = createDirector(behavior, {
    position,
    aggressive: 2,
    pools: { melee: { count: 1 }, ranged: { count: 1 } },
  })
  director.addTarget(place(0, 0))
  const report = act("flag = holdsToken() && holdsToken('melee') && !holdsToken('ranged'); return Running")
  const [holder, other] = [withToken({ pool: 'melee' }, report), report].map((root) => place(1, 0, spawn(root)))
  for (const enemy of [holder, other]) director.addEnemy(enemy)
  for (let frame = 0; frame < 4; frame++) {
    director.tick(0.1)
    behavior.tick(0.1)
  }
  expect([holder, other].map((enemy) => behavior.get(enemy, 'flag'))).toEqual([true, false])
  expect(() => spawn(check("holdsToken('mele')"))).toThrow('did you mean "melee"?')
})
