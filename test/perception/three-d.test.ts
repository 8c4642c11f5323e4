import { describe, expect, onTestFinished, test } from 'vitest'
import { key, setWarningHandler } from '../../src/index.js'
import { createPerception } from '../../src/perception/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { rayLog, space, UPS } from '../support/space.js'
import { idle, stage } from './stage.js'

describe.each(UPS)('with %s up', (up) => {
  function scene(sight = {}, optionsOf = (_) => ({})) {
    const s = space(up, { target: key.entity(), location: key.vec3(), noise: key.vec3(), flat: key.vec2() })
    const perception = createPerception(s.behavior, {
      ...{ position: s.position, facing: s.facing, up, sightInterval: 0, senses: ['smell'] },
      profiles: { guard: { sight: { radius: 5, ...sight }, hearing: { range: 5 }, damage: {}, smell: {} } },
      keys: { target: 'target', location: 'location', noise: 'noise' },
      ...optionsOf(s),
    })
    const guard = s.body(0, 0, 10)
    s.behavior.attach(guard, idle)
    perception.addPerceiver(guard, 'guard')
    const thief = s.body(100, 0, 0)
    perception.addTarget(thief)
    const sees = (x, y, height) => {
      s.move(thief, x, y, height)
      perception.tick(0.1)
      return perception.canSee(guard, thief)
    }
    return { ...s, perception, guard, thief, sees }
  }

  test('sight is gained and lost by the distance from the eye to the aim point', () => {
    const { sees } = scene({ eyeHeight: 2, loseRadius: 13 }, () => ({ targetHeight: 1 }))
    const path = [sees(0, 3, 15.1), sees(0, 3, 15), sees(0, 5, 23), sees(0, 5, 23.1), sees(0, 3, 7)]
    expect(path).toEqual([false, true, true, false, true])
    expect([sees(0, 0, Number.NaN), sees(0, 0, Infinity)]).toEqual([false, false])
  })

  test("the ray gets raised points and both entities, and keys get the target's own position", () => {
    const { rays, lineOfSight } = rayLog()
    const s = scene({ eyeHeight: 1.5 }, () => ({ lineOfSight, targetHeight: 1 }))
    const { perception, guard, thief, at } = s
    s.sees(1, 2, 10.1)
    expect(s.behavior.get(guard, 'location')).toEqual(at(1, 2, 10.1))
    expect(perception.memoriesOf(guard)[0].position).toEqual(at(1, 2, 10.1))
    perception.addTarget(thief, { height: 0.25 })
    s.sees(1, 3, 9)
    expect(perception.memoriesOf(guard)[0].position).toEqual(at(1, 3, 9))
    expect(rays).toEqual([
      [at(0, 0, 11.5), at(1, 2, 11.1), guard, thief],
      [at(0, 0, 11.5), at(1, 3, 9.25), guard, thief],
    ])
    perception.forget(guard)
    expect(s.behavior.get(guard, 'location')).toEqual(at(0, 0, 0))
  })

  test("a cone is round, and takes in what stands at the perceiver's feet", () => {
    const { sees } = scene({ eyeHeight: 2, halfAngle: Math.PI / 4 }, (s) => ({ facing: s.level(s.facing) }))
    expect([sees(2, 0, 14), sees(2, 0, 14.1), sees(2, 1.5, 13.5), sees(0, 0, 13)]).toEqual([true, false, false, false])
    expect([sees(0.3, 0, 10), sees(-0.3, 0, 10), sees(2, 0, 8), sees(2, 0, 7.9)]).toEqual([true, false, true, false])
  })

  test('a facing with three columns tilts the cone, and a zero one blinds it for a time', () => {
    const { sees, turn, guard } = scene({ halfAngle: 0.3 })
    turn(guard, 0, 0, 0)
    expect(sees(0, 0, 7)).toBe(false)
    turn(guard, 0, 0, -9)
    expect([sees(0, 0, 7), sees(3, 0, 10), sees(0, 0, 13)]).toEqual([true, false, false])
  })

  test('the target is the nearest in space', () => {
    const s = scene()
    const near = s.body(2, 0, 10)
    s.perception.addTarget(near)
    s.sees(1, 0, 14)
    expect(s.behavior.get(s.guard, 'target')).toBe(near)
  })

  test('walls get points on the ground', () => {
    const { lineOfSight } = createWalls({ cellSize: 1, plan: ['..', '#.'] })
    const { sees } = scene({}, () => ({ lineOfSight }))
    expect([sees(0.5, 3, 10), sees(3, 0.5, 10)]).toEqual([false, true])
  })

  test.each([1, 4])('hearing measures in space, with %i noises in a tick', (noises) => {
    const { perception, behavior, guard, at } = scene()
    const heard = [14.1, 14].map((height) => {
      for (let i = 0; i < noises; i++) perception.noise({ position: at(0, 3, height) })
      perception.tick(0.1)
      return behavior.get(guard, 'noise')
    })
    expect(heard).toEqual([at(0, 0, 0), at(0, 3, 14)])
  })

  test('damage and reports keep their heights', () => {
    const { perception, guard, thief, at, move } = scene()
    move(thief, 50, 6, 7)
    perception.damage(guard, { source: thief })
    perception.damage(guard, { position: at(1, 2, 3) })
    perception.report('smell', guard, { position: at(4, 5, 6) })
    perception.tick(0.1)
    expect(perception.memoriesOf(guard).map((one) => one.position)).toEqual([at(50, 6, 7), at(1, 2, 3), at(4, 5, 6)])
  })

  test('shapes have heights', () => {
    const { perception, guard, at, turn } = scene({ eyeHeight: 2, halfAngle: Math.PI / 16 })
    turn(guard, 3, 0, 4)
    perception.noise({ position: at(1, 2, 11) })
    perception.tick(0.1)
    const [cone, ...rest] = perception.shapes()
    expect([cone.points[4], cone.points[5], cone.heights[0], cone.heights[2]]).toEqual(
      [3, 0, 12, 16].map((value) => expect.closeTo(value)),
    )
    expect(cone.points[7]).toBeCloseTo(5 * Math.sin(Math.PI / 16))
    expect(rest).toMatchObject([
      { kind: 'line', points: [0, 0, 1, 2], heights: [10, 11] },
      { kind: 'point', x: 1, y: 2, height: 11 },
      { kind: 'circle', x: 1, y: 2, height: 11, radius: 5 },
    ])
  })

  test('bad input is named', () => {
    const { perception, thief } = scene()
    expect(() => perception.noise({ position: { x: 0, y: 0 } })).toThrow('position must be a point { x, y, z }')
    expect(() => perception.addTarget(thief, { height: Number.NaN })).toThrow('addTarget: height must be')
    expect(() => perception.addTarget(thief, { hight: 1 })).toThrow('did you mean "height"')
    expect(() => scene({}, () => ({ keys: { location: 'flat' } }))).toThrow('key.vec3()')
  })
})

test('heights need "up"', () => {
  expect(() => stage({ targetHeight: 1 })).toThrow(/^targetHeight .* "up"/)
  expect(() => stage({ profiles: { guard: { sight: { radius: 1, eyeHeight: 1 } } } })).toThrow(/eyeHeight .* "up"/)
  const s = stage()
  const [guard, thief] = [s.guard(), s.body(1, 0, 2)]
  expect(() => s.perception.addTarget(thief, { height: 1 })).toThrow(/height .* "up"/)
  s.tick()
  expect(s.perception.canSee(guard, thief)).toBe(false)
})

test("a flat game's ray gets the entities too", () => {
  const { rays, lineOfSight } = rayLog()
  const s = stage({ lineOfSight })
  const [guard, thief] = [s.guard(), s.thief(2, 1)]
  s.tick()
  expect(rays).toEqual([[{ x: 0, y: 0 }, { x: 2, y: 1 }, guard, thief]])
})

test("a flat game's ray keeps an optional parameter of its own", () => {
  const masks = []
  const withDefault = (_from, _to, mask = 'walls') => masks.push(mask) > 0
  const withOptional = (_from, _to, mask) => masks.push(mask ?? 'walls') > 0
  const warnings = []
  setWarningHandler((message) => warnings.push(message))
  onTestFinished(() => setWarningHandler())
  for (const lineOfSight of [withDefault, withOptional]) {
    const s = stage({ lineOfSight })
    s.guard()
    s.thief(2, 1)
    s.tick()
  }
  expect(masks).toEqual(['walls', 'walls'])
  expect(warnings).toEqual([expect.stringContaining('all four parameters')])
})
