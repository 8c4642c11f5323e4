import { removeEntity } from 'bitecs'
import { expect, test, vi } from 'vitest'
import { loadTree } from '../../src/formats/index.js'
import {
  action,
  defineTree,
  fromKey,
  isSet,
  parallel,
  reactiveSelector,
  reactiveSequence,
  repeat,
  Status,
  sequence,
  service,
  simpleParallel,
  waitForEvent,
} from '../../src/index.js'
import * as nodes from '../../src/navigation/index.js'
import { setup } from '../support/harness.js'
import { centre, gap, open, ROOMS, yard } from './yard.js'

const { face, findNearest, findRandomPoint, isAtLocation, moveTo, pathExists, patrol } = nodes

/** One agent, and `end()`, which ticks until its root finishes and gives the status. */
/** For exact times: walkers start and stop at once. */
const INSTANT = { avoidance: false }

function agentIn(plan, tree, values = {}, options = {}) {
  const game = yard(plan, options)
  const agent = game.spawn(tree, { position: centre(0, 0), ...values })
  const end = () => {
    game.until(() => game.behavior.statusOf(agent) !== Status.Running)
    return game.behavior.statusOf(agent)
  }
  return { ...game, agent, end }
}

test('moveTo sleeps on the way, and succeeds on arrival', () => {
  const { agent, behavior, at, tick, end } = agentIn(ROOMS, moveTo({ target: centre(7, 0), acceptance: 0 }))
  for (let i = 0; i < 3; i++) tick()
  expect(behavior.isAsleep(agent)).toBe(true)
  expect(end()).toBe(Status.Success)
  expect(at(agent)).toEqual(centre(7, 0))
})

test('moveTo decides in its first tick when it is there, the goal is out of reach, or the key is empty', () => {
  const first = (target) => {
    const { agent, run } = agentIn(ROOMS, moveTo({ target }))
    return run(agent)
  }
  expect([centre(0, 0), centre(10, 1), fromKey('foe')].map(first)).toEqual(['S', 'F', 'F'])
})

test('moveTo follows its keys as they change', () => {
  const tree = moveTo({ target: fromKey('spot'), speed: fromKey('pace'), acceptance: 0 })
  const { agent, behavior, at, tick, end } = agentIn(ROOMS, tree, { spot: centre(4, 0), pace: 10 }, INSTANT)
  for (let i = 0; i < 3; i++) tick(0.5)
  behavior.set(agent, 'pace', 20)
  tick(0.5)
  expect(at(agent)).toEqual({ x: 30, y: 5 })
  behavior.set(agent, 'spot', centre(7, 0))
  expect(end()).toBe(Status.Success)
  expect(at(agent)).toEqual(centre(7, 0))
})

test('moveTo changes quarry with its key, and fails when the quarry despawns', () => {
  const { agent, behavior, world, place, at, until, end } = agentIn(open(20, 20), moveTo({ target: fromKey('foe') }))
  const [east, south] = [place(centre(19, 0)), place(centre(0, 19))]
  behavior.set(agent, 'foe', east)
  until(() => at(agent).x > 50)
  behavior.set(agent, 'foe', south)
  until(() => at(agent).y > 100)
  removeEntity(world, south)
  expect(end()).toBe(Status.Failure)
})

test('an abort, a detach or a pause stops the walk, but not the order of the branch that took over', () => {
  const urgent = reactiveSequence(isSet({ key: 'spot' }), moveTo({ target: fromKey('spot') }))
  const { agent, behavior, navigation, at, tick, until } = agentIn(
    open(20, 20),
    reactiveSelector(urgent, moveTo({ target: centre(19, 0) })),
  )
  tick()
  behavior.set(agent, 'spot', centre(0, 19))
  until(() => at(agent).y > 50)
  const before = at(agent)
  behavior.pause(agent)
  tick()
  expect([at(agent), navigation.statusOf(agent)]).toEqual([before, 'moving'])
  behavior.detach(agent)
  tick()
  expect([at(agent), navigation.statusOf(agent)]).toEqual([before, 'idle'])
})

test('a move that another order displaces fails', () => {
  const { end } = agentIn(ROOMS, parallel(moveTo({ target: centre(4, 0) }), moveTo({ target: centre(0, 4) })))
  expect(end()).toBe(Status.Failure)
})

const ROUTE = [centre(4, 4), centre(1, 0), centre(10, 1), centre(7, 0)]

function visitsOf(params, count, options?) {
  const { agent, at, until, behavior } = agentIn(
    ROOMS,
    patrol({ route: ROUTE, acceptance: 0, ...params }),
    { route: ROUTE },
    options,
  )
  const visits = []
  until(() => {
    const point = ROUTE.findIndex((one) => gap(one, at(agent)) === 0)
    if (point >= 0 && point !== visits.at(-1)) visits.push(point)
    return visits.length === count || behavior.statusOf(agent) !== Status.Running
  })
  return { visits, time: behavior.time, status: behavior.statusOf(agent) }
}

test('patrol goes round from the nearest point, or back and forth, or once, and passes over what it cannot reach', () => {
  expect(visitsOf({}, 5).visits).toEqual([1, 3, 0, 1, 3])
  expect(visitsOf({ route: fromKey('route'), mode: 'pingPong' }, 6).visits).toEqual([1, 3, 1, 0, 1, 3])
  expect(visitsOf({ mode: 'once' }, 9)).toMatchObject({ visits: [0, 1, 3], status: Status.Success })
  expect(visitsOf({ route: [centre(10, 1)] }, 9)).toMatchObject({ visits: [], status: Status.Failure })
  expect(visitsOf({ pause: 2 }, 4, INSTANT).time - visitsOf({}, 4, INSTANT).time).toBeCloseTo(6, 1)
})

test('patrol brakes only where it pauses or ends', () => {
  const route = [centre(5, 0), centre(10, 0), centre(15, 0)]
  const [through, pausing] = [0, 0.001].map((pause) => {
    const { behavior, end } = agentIn(open(20, 1), patrol({ route, pause, mode: 'once', acceptance: 0 }))
    end()
    return behavior.time - 150 / 60
  })
  expect(through).toBeLessThan(0.18)
  expect(pausing).toBeGreaterThan(0.27)
})

test('patrol keeps its speed through the bends of a dense route', () => {
  const route = Array.from({ length: 30 }, (_, i) => ({ x: 10 + 5 * i, y: i % 2 ? 12 : 8 }))
  const [eased, instant] = [{}, INSTANT].map((options) => {
    const { behavior, end } = agentIn(open(20, 2), patrol({ route, mode: 'once', acceptance: 0 }), {}, options)
    end()
    return behavior.time
  })
  expect(eased).toBeLessThan(1.15 * instant)
})

test('patrol fails with no route, and names a bad one', () => {
  expect(agentIn(ROOMS, patrol({ route: fromKey('route') })).end()).toBe(Status.Failure)
  expect(agentIn(ROOMS, patrol({ route: fromKey('route') }), { route: [[1, 2]] }).end).toThrow(
    '"route" must be a list of points',
  )
})

test('random points are within the radius, can be reached, and spread over it', () => {
  const start = centre(7, 2)
  const { agent, behavior, navigation, run } = agentIn(ROOMS, findRandomPoint({ into: 'spot', radius: 40 }), {
    position: start,
  })
  const spots = Array.from({ length: 300 }, () => run(agent) === 'S' && behavior.get(agent, 'spot'))
  expect(spots.filter((spot) => !(gap(spot, start) <= 40 && navigation.pathExists(start, spot)))).toEqual([])
  expect(new Set(spots.map(({ x, y }) => `${Math.floor(x / 10)} ${Math.floor(y / 10)}`)).size).toBeGreaterThan(28)
})

test('with no reachable point the key is left alone', () => {
  const tree = findRandomPoint({ into: 'spot', radius: 4, around: centre(10, 1) })
  const { agent, behavior, run } = agentIn(ROOMS, tree, { spot: { x: 1, y: 2 } })
  expect([run(agent), behavior.get(agent, 'spot')]).toEqual(['F', { x: 1, y: 2 }])
})

test('face turns on the spot, and overrules the way of a walk', () => {
  const alone = agentIn(open(9, 9), face({ target: centre(0, 8) }), {}, { turnRate: Math.PI })
  expect(alone.end()).toBe(Status.Success)
  expect(alone.behavior.time).toBeCloseTo(0.5, 1)

  const tree = simpleParallel(moveTo({ target: centre(8, 0) }), repeat(face({ target: centre(0, 0) })))
  const backing = agentIn(open(9, 9), tree)
  backing.end()
  expect(backing.facing.x[backing.agent]).toBeCloseTo(-1)
  expect(agentIn(ROOMS, face({ target: fromKey('foe') })).end()).toBe(Status.Failure)
})

test('as a service, findNearest keeps the nearest other member in its radius', () => {
  const members = []
  const tree = service(
    { interval: 0.5 },
    findNearest({ set: 'foes', into: 'foe', radius: 60 }),
    waitForEvent({ event: 'end' }),
  )
  const { agent, behavior, world, place, put, tick } = agentIn(
    open(20, 20),
    tree,
    {},
    { sets: { foes: () => members } },
  )
  members.push(agent, place(centre(5, 0)), place(centre(0, 3)), place(centre(9, 9)))
  const foeAfter = (dt) => {
    tick(dt)
    return behavior.get(agent, 'foe')
  }
  expect(foeAfter(0)).toBe(members[2])
  put(members[1], centre(1, 0))
  expect([foeAfter(0.25), foeAfter(0.25)]).toEqual([members[2], members[1]])
  for (const gone of members.splice(1, 2)) removeEntity(world, gone)
  expect(foeAfter(0.5)).toBeNull()
})

test('isAtLocation and pathExists', () => {
  const answers = (...tests) => tests.map((node) => agentIn(ROOMS, node).end())
  const near = (acceptance) => isAtLocation({ target: centre(3, 4), acceptance })
  expect(answers(near(50), near(49.9), isAtLocation({ target: fromKey('foe') }))).toEqual([1, 0, 0])
  expect(answers(pathExists({ target: centre(7, 0) }), pathExists({ target: centre(10, 1) }))).toEqual([1, 0])
})

test('the nodes load from JSON', () => {
  const tree = loadTree({ version: 1, root: { type: 'moveTo', params: { target: { key: 'spot' } } } }, { nodes })
  expect(agentIn(ROOMS, tree, { spot: centre(7, 0) }).end()).toBe(Status.Success)
})

test('what a node lacks is named when its tree is attached', () => {
  const walk = defineTree('guard', moveTo({ target: centre(1, 1) }))
  expect(() => setup().spawn(walk)).toThrow(/guard > moveTo.*call createNavigation/)
  expect(() => agentIn(ROOMS, moveTo({ target: fromKey('pace') }))).toThrow('"target" needs a key that holds a vector')
  expect(() => agentIn(ROOMS, findNearest({ set: 'foes', into: 'foe' }))).toThrow('unknown set "foes"')
  expect(() => agentIn(ROOMS, face({ target: centre(1, 1) }), {}, { facing: undefined })).toThrow('"facing"')
})

test.each([
  ['moveTo', moveTo({ target: centre(4, 4) })],
  ['patrol', patrol({ route: [centre(4, 4), centre(4, 6)] })],
])('%s fails when the game takes over, and leaves its order alone', (_, node) => {
  for (const [interfere, status] of [
    [(navigation, agent) => navigation.remove(agent), 'idle'],
    [(navigation, agent) => navigation.moveTo(agent, centre(0, 6)), 'moving'],
  ]) {
    const { navigation, behavior, agent, tick } = agentIn(ROOMS, node)
    tick()
    interfere(navigation, agent)
    tick()
    expect([behavior.statusOf(agent), navigation.statusOf(agent)]).toEqual([Status.Failure, status])
  }
})

test('patrol turns toward lookAt while it pauses', () => {
  const { agent, facing, tick } = agentIn(
    ROOMS,
    patrol({ route: [centre(2, 0)], acceptance: 0, pause: 5, lookAt: centre(2, 4) }),
  )
  for (let i = 0; i < 60; i++) tick()
  expect([facing.x[agent], facing.y[agent]]).toEqual([0, 1])
})

test('face beside a walk succeeds for an agent with a tick interval', () => {
  const walk = simpleParallel(face({ target: { x: -1e6, y: 5 } }), moveTo({ target: centre(299, 0) }))
  const { agent, behavior, until } = agentIn(open(300, 1), walk)
  behavior.setInterval(agent, 1)
  until(() => behavior.statusOf(agent) === Status.Success)
  expect(behavior.time).toBeLessThan(2.1)
})

test('findNearest names a set that gives no list', () => {
  const sets = { foes: () => undefined }
  const { tick } = agentIn(ROOMS, findNearest({ set: 'foes', into: 'foe' }), {}, { sets })
  expect(tick).toThrow('set "foes" must give a list of entities')
})

test('patrol names a route that turns bad on the way', () => {
  const { agent, behavior, tick } = agentIn(ROOMS, patrol({ route: fromKey('route') }), { route: ROUTE })
  tick()
  behavior.set(agent, 'route', [{ x: 5, z: 5 }])
  expect(tick).toThrow('"route" must be a list of points')
})

test('findNearest reads a set once a tick for all its nodes, and passes over a stranger with a lost member’s id', () => {
  const members = []
  const foes = vi.fn(() => members)
  const replaceNearest = action('replaceNearest', () => {
    removeEntity(world, members[0])
    expect(place(centre(1, 0))).toBe(members[0])
    return Status.Success
  })
  const find = findNearest({ set: 'foes', into: 'foe' })
  const tree = sequence(find, replaceNearest(), find)
  const { agent, behavior, world, place, run } = agentIn(ROOMS, tree, {}, { sets: { foes } })
  members.push(place(centre(1, 0)), place(centre(3, 0)))
  expect([run(agent), behavior.get(agent, 'foe'), foes.mock.calls.length]).toEqual(['S', members[1], 1])
})
