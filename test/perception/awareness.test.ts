import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { defineTree, key, wait } from '../../src/index.js'
import { createPerception } from '../../src/perception/index.js'
import { setup } from '../support/harness.js'
import { DT, EMPTY, GUARD, stage } from './stage.js'

const AWARENESS = { seconds: 2, nearSeconds: 1, fadeSeconds: 4 }
const watchful = (awareness = AWARENESS, options = {}) =>
  stage({
    profiles: { guard: { ...GUARD, sight: { ...GUARD.sight, maxAge: 0, awareness } } },
    keys: { target: 'target', visible: 'visible', awareness: 'awareness', glimpse: 'glimpse' },
    ...options,
  })

function secondsUntilSeen(s, guard, thief, dt = DT) {
  let ticks = 0
  for (; !s.perception.canSee(guard, thief) && ticks < 1000; ticks++) s.tick(1, dt)
  return ticks * dt
}

test.each([
  [AWARENESS, 10, 2],
  [AWARENESS, 5, 1.5],
  [AWARENESS, 0, 1],
  [{ seconds: 2 }, 0, 0.5],
  [{ seconds: 2, nearSeconds: 0 }, 0, DT],
])('with %o, a target at %d is noticed after %d seconds', (awareness, distance, seconds) => {
  const s = watchful(awareness)
  expect(secondsUntilSeen(s, s.guard(), s.thief(distance, 0))).toBe(seconds)
})

test.each([
  [1 / 30, 0],
  [1 / 144, 0.1],
  [1 / 60, 0.5],
])('the time is the same with ticks of %d and looks every %d seconds', (dt, sightInterval) => {
  const s = watchful(AWARENESS, { sightInterval })
  expect(secondsUntilSeen(s, s.guard(), s.thief(10, 0), dt)).toBeCloseTo(2, 9)
})

test('a glimpse shows only in its own keys, and fades without a trace', () => {
  const s = watchful()
  const [guard, thief] = [s.guard(), s.thief(10, 0)]
  const glimpse = () => ['awareness', 'glimpse'].map((name) => s.behavior.get(guard, name))
  s.tick(8)
  expect([s.keysOf(guard), s.perception.memoriesOf(guard)]).toEqual([EMPTY, []])
  expect(glimpse()).toEqual([0.5, { x: 10, y: 0 }])
  // Inside the lose radius, which holds only a target that has been noticed.
  s.move(thief, 12, 0)
  s.tick(8)
  expect(glimpse()).toEqual([0.25, { x: 10, y: 0 }])
  s.tick(8)
  expect([...glimpse(), s.events]).toEqual([0, { x: 0, y: 0 }, []])
})

test('a target that was in sight a moment ago is noticed again sooner', () => {
  const s = watchful()
  const [guard, thief] = [s.guard(), s.thief(10, 0)]
  s.tick(30)
  expect([s.behavior.get(guard, 'awareness'), s.events]).toEqual([1, [['gained', guard, thief, 'sight']]])
  s.move(thief, -10, 0)
  s.tick(8)
  expect([s.perception.awarenessOf(guard, thief), s.keysOf(guard).target]).toEqual([0.75, thief])
  s.move(thief, 10, 0)
  expect(secondsUntilSeen(s, guard, thief)).toBe(0.5)
})

test('each target has its own awareness, and the key has the highest', () => {
  const s = watchful()
  const [guard, far, near, behind] = [s.guard(), s.thief(10, 0), s.thief(0, 0), s.thief(-5, 0)]
  s.tick(4)
  expect([far, near, behind, undefined].map((one) => s.perception.awarenessOf(guard, one))).toEqual([0.25, 0.5, 0, 0.5])
  expect(s.behavior.get(guard, 'awareness')).toBe(0.5)
})

test.each([
  ['forget', (s, guard) => s.perception.forget(guard)],
  ['forgetting the target', (s, guard, thief) => s.perception.forget(guard, thief)],
  ['remove', (s, guard) => s.perception.remove(guard)],
])('%s clears awareness and its key at once', (_, clear) => {
  const s = watchful()
  const [guard, thief] = [s.guard(), s.thief(10, 0)]
  s.tick(8)
  clear(s, guard, thief)
  expect([s.perception.awarenessOf(guard), s.behavior.get(guard, 'awareness')]).toEqual([0, 0])
})

test('whoever gets the id of a glimpsed target starts from nothing', () => {
  const s = watchful()
  const [guard, thief] = [s.guard(), s.thief(10, 0)]
  s.tick(12)
  removeEntity(s.world, thief)
  expect(secondsUntilSeen(s, guard, s.thief(10, 0))).toBe(2)
})

test.each([
  ['joins the team', (s, thief) => (s.team[thief] = 1), 0],
  ['is removed', (s, thief) => s.perception.remove(thief), 0.96875],
])('a glimpsed target that %s between looks is never noticed', (_, change, level) => {
  const s = watchful(AWARENESS, { sightInterval: 100 })
  const [guard, thief] = [s.guard(), s.thief(10, 0)]
  s.tick(15)
  change(s, thief)
  s.tick(2)
  expect([s.behavior.get(guard, 'awareness'), s.events]).toEqual([level, []])
})

test('far glimpses give way to a near target', () => {
  const s = watchful({ seconds: 10, nearSeconds: 0 })
  const guard = s.guard()
  for (let i = 0; i < 8; i++) s.thief(10, 0)
  s.tick(2)
  expect(secondsUntilSeen(s, guard, s.thief(0.1, 0))).toBe(DT)
})

test('a crowd in view is noticed, with no more rays than without awareness', () => {
  let rays = 0
  const s = watchful(AWARENESS, { lineOfSight: () => ++rays > 0 })
  const guard = s.guard()
  for (let i = 0; i < 40; i++) s.thief(5 + i / 10, 0)
  s.tick(20)
  expect([rays, s.perception.memoriesOf(guard).length]).toEqual([20 * 5, 5])
})

test('in 3D the distance runs from the eye, and the glimpse is at the feet', () => {
  const { world, behavior } = setup({ glimpse: key.vec3(), awareness: key.f64() })
  const position = { x: new Float64Array(8), y: new Float64Array(8), z: new Float64Array(8) }
  const perception = createPerception(behavior, {
    ...{ position, up: 'y', targetHeight: 1, keys: { glimpse: 'glimpse', awareness: 'awareness' } },
    profiles: { guard: { sight: { radius: 10, eyeHeight: 2, awareness: AWARENESS } } },
  })
  const [guard, thief] = [addEntity(world), addEntity(world)]
  behavior.attach(guard, defineTree('idle', wait({ seconds: 1 })))
  perception.addPerceiver(guard, 'guard')
  perception.addTarget(thief)
  position.y[thief] = 9
  position.z[thief] = 6
  perception.tick(0.5)
  expect([behavior.get(guard, 'awareness'), behavior.get(guard, 'glimpse')]).toEqual([0.25, { x: 0, y: 9, z: 6 }])
})

test.each([
  [{}, 'awareness.seconds must be'],
  [{ seconds: 1, nearSeconds: 2 }, 'awareness.nearSeconds must be'],
  [{ seconds: 1, fadeSeconds: 0 }, 'awareness.fadeSeconds must be'],
  [{ second: 1 }, '"seconds"'],
  [null, 'profiles.guard.sight.awareness'],
])('awareness of %o is refused', (awareness, message) => {
  expect(() => watchful(awareness)).toThrow(message)
})

test('a key of whole numbers is refused, since it would stay 0', () => {
  const { behavior } = setup({ awareness: key.u8() })
  const options = { position: { x: [], y: [] }, profiles: { guard: { damage: {} } }, keys: { awareness: 'awareness' } }
  expect(() => createPerception(behavior, options)).toThrow('key "awareness" must hold fractions')
})
