import RAPIER from '@dimforge/rapier2d-compat'
import { removeEntity } from 'bitecs'
import { beforeAll, describe, expect, test } from 'vitest'
import { action, Status, selector } from '../../src/index.js'
import { moveTo } from '../../src/navigation/index.js'
import { CELL, centre, DT, gap, open, ROOMS, yard } from './yard.js'

const RADIUS = 3

beforeAll(() => RAPIER.init())

/** A yard whose walls and walkers are Rapier's. A body takes `lag` seconds to reach the velocity that it is given. */
function physicsYard(plan, { lag = 0, ...options } = {}) {
  const velocity = { x: new Float32Array(2000), y: new Float32Array(2000) }
  const game = yard(plan, { grid: { clearance: RADIUS }, speed: 30, velocity, ...options })
  const physics = new RAPIER.World({ x: 0, y: 0 })
  physics.lengthUnit = CELL
  physics.timestep = DT
  const block = (column, row) => {
    const { x, y } = centre(column, row)
    return physics.createCollider(
      RAPIER.ColliderDesc.cuboid(CELL / 2, CELL / 2)
        .setTranslation(x, y)
        .setFriction(0),
    )
  }
  for (let row = -1; row <= plan.length; row++)
    for (let column = -1; column <= plan[0].length; column++) if (plan[row]?.[column] !== '.') block(column, row)
  const bodies = new Map()
  const embody = (entity) => {
    const { x, y } = game.at(entity)
    const body = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).lockRotations())
    physics.createCollider(RAPIER.ColliderDesc.ball(RADIUS).setFriction(0), body)
    bodies.set(entity, body)
    return entity
  }
  const tick = () => {
    const before = [...bodies.keys()].map(game.at)
    game.tick()
    if (JSON.stringify([...bodies.keys()].map(game.at)) !== JSON.stringify(before))
      throw new Error('it wrote a position')
    const share = Math.min(1, DT / lag)
    for (const [entity, body] of bodies) {
      const { x, y } = body.linvel()
      body.setLinvel({ x: x + (velocity.x[entity] - x) * share, y: y + (velocity.y[entity] - y) * share }, true)
    }
    physics.step()
    for (const [entity, body] of bodies) game.put(entity, body.translation())
  }
  /** Returns the seconds that it took. */
  const until = (isDone) => {
    for (let ticks = 1; ticks < 4000; ticks++) {
      tick()
      if (isDone()) return ticks * DT
    }
    throw new Error('not done')
  }
  const finish = (...walkers) => until(() => walkers.every((walker) => game.navigation.statusOf(walker) !== 'moving'))
  return {
    ...game,
    velocity,
    physics,
    bodies,
    block,
    embody,
    place: (point) => embody(game.place(point)),
    tick,
    until,
    finish,
  }
}

describe.each([0, 0.1, 0.4])('a body that lags by %f s', (lag) => {
  test.each([{}, { avoidance: false }, { radius: 0 }])(
    'walks round walls and stops at its goal, with %o',
    (options) => {
      const { navigation, velocity, place, at, tick, finish } = physicsYard(ROOMS, { lag, ...options })
      const walker = place(centre(0, 0))
      navigation.moveTo(walker, centre(7, 0), { acceptance: 0 })
      expect(finish(walker)).toBeLessThan(5.5 + 6 * lag)
      expect(navigation.statusOf(walker)).toBe('arrived')
      for (let i = 0; i < 180; i++) tick()
      expect(gap(at(walker), centre(7, 0))).toBeLessThan(RADIUS)
      expect([velocity.x[walker], velocity.y[walker]]).toEqual([0, 0])
    },
  )

  test('gets through a door with two crowds', () => {
    const { navigation, place, finish } = physicsYard(ROOMS, { lag })
    const walkers = Array.from({ length: 16 }, (_, i) => {
      const [near, far] = [centre(i % 2, (i >> 1) % 4), centre(6 + (i % 2), (i >> 1) % 4)]
      const walker = place(i < 8 ? near : far)
      // A rigid body cannot get at a goal that another is wedged on.
      navigation.moveTo(walker, i < 8 ? far : near, { acceptance: 2 * RADIUS })
      return walker
    })
    expect(finish(...walkers)).toBeLessThan(40)
    expect([...new Set(walkers.map((walker) => navigation.statusOf(walker)))]).toEqual(['arrived'])
  })

  test('forms up with its group', () => {
    const { navigation, place, at, tick } = physicsYard(open(30, 20), { lag })
    const members = Array.from({ length: 12 }, (_, i) => place(centre(i % 3, i >> 1)))
    const slots = navigation.moveGroup(members, centre(20, 10))
    for (let i = 0; i < 1200; i++) tick()
    expect([...new Set(members.map((member) => navigation.statusOf(member)))]).toEqual(['arrived'])
    expect(Math.max(...members.map((member, i) => gap(at(member), slots[i])))).toBeLessThan(1)
  })
})

test('two bodies pass head-on without touching', () => {
  const { navigation, place, at, until } = physicsYard(open(30, 9), { lag: 0.1 })
  const [a, b] = [place(centre(2, 4)), place(centre(27, 4))]
  navigation.moveTo(a, at(b))
  navigation.moveTo(b, at(a))
  let closest = Infinity
  until(() => {
    closest = Math.min(closest, gap(at(a), at(b)))
    return navigation.statusOf(a) === 'arrived'
  })
  expect(closest).toBeGreaterThan(2 * RADIUS + 0.05)
})

test('a body that is knocked back through the door finds its way again', () => {
  const { navigation, bodies, place, at, until, finish } = physicsYard(ROOMS, { lag: 0.2 })
  const walker = place(centre(0, 5))
  navigation.moveTo(walker, centre(7, 0))
  until(() => at(walker).x > 62)
  bodies.get(walker).setLinvel({ x: -250, y: 10 }, true)
  until(() => at(walker).x < 35)
  bodies.get(walker).setLinvel({ x: 0, y: -200 }, true)
  until(() => at(walker).y < 30)
  finish(walker)
  expect(navigation.statusOf(walker)).toBe('arrived')
})

test('a body that is stuck at a crate which the map does not know fails, and its tree reacts', () => {
  const { block, embody, spawn, until, velocity, tick } = physicsYard(ROOMS)
  block(5, 5)
  let hasGivenUp = false
  const giveUp = action('GiveUp', () => {
    hasGivenUp = true
    return Status.Running
  })
  const walker = embody(spawn(selector(moveTo({ target: centre(8, 5) }), giveUp()), { position: centre(3, 5) }))
  const seconds = until(() => hasGivenUp)
  expect(seconds).toBeGreaterThan(4)
  expect(seconds).toBeLessThan(5.5)
  tick()
  expect(velocity.x[walker]).toBe(0)
})

test('a queue behind a crate fails to the last, but not if the crate goes in time', () => {
  for (const [ticks, status] of [
    [Infinity, 'failed'],
    [150, 'arrived'],
  ]) {
    const { navigation, physics, block, place, until } = physicsYard(open(20, 1))
    const crate = block(8, 0)
    const walkers = [4, 5, 6].map((column) => place(centre(column, 0)))
    for (const walker of walkers) navigation.moveTo(walker, centre(15, 0), { settle: true })
    let tick = 0
    until(() => {
      if (++tick === ticks) physics.removeCollider(crate, true)
      return walkers.every((walker) => navigation.statusOf(walker) !== 'moving')
    })
    expect(walkers.map((walker) => navigation.statusOf(walker))).toEqual([status, status, status])
  }
})

test.each(['stop', 'remove', 'pause', 'despawn'])('%s leaves a velocity of zero', (how) => {
  const { navigation, behavior, world, velocity, embody, spawn, tick } = physicsYard(open(20, 3))
  const walker = embody(spawn(moveTo({ target: centre(19, 1) }), { position: centre(0, 1) }))
  for (let i = 0; i < 60; i++) tick()
  expect(velocity.x[walker]).toBeCloseTo(30, 0)
  if (how === 'pause') behavior.pause(walker)
  else if (how === 'despawn') removeEntity(world, walker)
  else navigation[how](walker)
  navigation.tick(DT)
  expect(velocity.x[walker]).toBe(0)
})

test("an immovable walker's velocity is left to the game while it has no order", () => {
  const { navigation, velocity, place, tick, finish } = physicsYard(open(20, 3))
  const player = place(centre(0, 1))
  navigation.add(player, { pushable: false })
  velocity.x[player] = 20
  for (let i = 0; i < 60; i++) tick()
  expect(velocity.x[player]).toBe(20)
  navigation.moveTo(player, centre(15, 1))
  tick()
  navigation.stop(player)
  finish(player)
  expect(velocity.x[player]).toBe(0)
})

test('velocity columns that are too short, or are the position, are refused', () => {
  const { navigation, place } = yard(ROOMS, { velocity: { x: new Float32Array(1), y: new Float32Array(1) } })
  expect(() => navigation.add(place(centre(0, 0)))).toThrow('beyond the columns of velocity')
  const position = { x: [], y: [] }
  expect(() => yard(ROOMS, { position, velocity: position })).toThrow('velocity must be other columns')
})
