import { readFileSync } from 'node:fs'
import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createQueries, defineQuery } from '../../../src/eqs/index.js'
import * as picket from '../../../src/index.js'
import * as nodes from '../../../src/navigation/index.js'
import { decodeNavMesh, encodeNavMesh } from '../../../src/navigation/navmesh/index.js'
import { createWalls } from '../../../src/spatial/index.js'
import { at, columns, DOORS, DROP, DT, gap, houseMap, siteWithTrees } from './house.js'

const {
  action,
  condition,
  defineTree,
  fromKey,
  hashState,
  reactiveSelector,
  restoreSnapshot,
  Status,
  sequence,
  takeSnapshot,
} = picket
const stored = encodeNavMesh(
  houseMap({ doors: DOORS, links: [DROP], areas: { mud: { min: at(5, 0, 6), max: at(9, 0, 10), cost: 3 } } }),
)
const game = (options?) => siteWithTrees(decodeNavMesh(stored), options)
const idle = action('Idle', () => Status.Running)

/** Where an agent with this tree has been. */
function trailOf(tree, from, seconds, values = {}) {
  const { spawn, until } = game()
  let ticks = 0
  return until(spawn(tree, { position: from, ...values }), () => ticks++ > seconds / DT, seconds + 1)
}

test('a tree sees a crossing, and its abort leaves the agent on the floor', () => {
  const { behavior, navigation, spawn, until, play, placeOf } = game()
  const seen = []
  const note = action('Note', (bb) => {
    seen.push(bb.position.y)
    return Status.Running
  })
  const walk = nodes.moveTo({ target: at(2, 0, 13) })
  const tree = reactiveSelector(
    sequence(nodes.isOnLink({ kind: 'ladder' }), idle()),
    sequence(nodes.isOnLink({ kind: 'drop' }), note()),
    sequence(condition('IsUp', (bb) => bb.position.y > 2)(), walk),
    idle(),
  )
  const agent = spawn(tree, { position: at(16, 3, 13) })
  until(agent, () => seen.length > 0)
  expect(navigation.statusOf(agent)).toBe('idle')
  play(3)
  expect(gap(placeOf(agent), DROP.to)).toBeLessThan(0.01)
  expect([seen[0] > 2.9, seen.at(-1) < 0.5, behavior.statusOf(agent)]).toEqual([true, true, Status.Running])
})

test('a pause in mid-link stops a physical body', () => {
  const velocity = columns()
  const { behavior, navigation, spawn, until, play } = game({ velocity })
  const agent = spawn(nodes.moveTo({ target: at(2, 0, 13) }), { position: DROP.from })
  until(agent, () => navigation.linkOf(agent)?.progress > 0)
  expect(velocity.x[agent]).toBeLessThan(-1)
  behavior.pause(agent)
  play(DT)
  expect([velocity.x[agent], velocity.y[agent]]).toEqual([0, 0])
})

test('a patrol goes round two floors, from its nearest point in space', () => {
  const trail = trailOf(nodes.patrol({ route: [at(15, 0, 10), at(16, 3, 12)] }), at(15, 3, 10), 20)
  const visits = trail.flatMap((point) =>
    gap(point, at(15, 0, 10)) < 0.5 ? 'down' : gap(point, at(16, 3, 12)) < 0.5 ? 'up' : [],
  )
  expect(visits.filter((visit, i) => visit !== visits[i - 1]).slice(0, 3)).toEqual(['up', 'down', 'up'])
})

test('random points and a stroll keep to the upper floor', () => {
  const roam = sequence(
    nodes.findRandomPoint({ into: 'spot', radius: 5, around: at(14, 3, 9) }),
    nodes.moveTo({ target: fromKey('spot') }),
  )
  for (const tree of [roam, nodes.wander({ radius: 5 })]) {
    const trail = trailOf(tree, at(14, 3, 9), 20)
    expect(Math.min(...trail.map(({ y }) => y))).toBeCloseTo(3)
    expect(Math.max(...trail.map((point) => gap(point, trail[0])))).toBeGreaterThan(2)
  }
})

test('a wanderer under its home goes up to it', () => {
  expect(trailOf(nodes.wander({ around: at(15, 3, 9), radius: 3 }), at(15, 0, 9), 15).at(-1).y).toBeCloseTo(3)
})

test('an agent flees up the ramp, and counts a floor as distance', () => {
  const flee = (target, distance) => sequence(nodes.flee({ target, distance }), idle())
  expect(trailOf(flee(at(4, 0, 1.5), 7), at(5, 0.4, 1.5), 4).at(-1).y).toBeGreaterThan(2)
  expect(trailOf(flee(at(15, 0, 9), 2.5), at(15, 3, 9), 1).at(-1)).toEqual(at(15, 3, 9))
})

test('a follower goes upstairs with its leader', () => {
  const { spawn, play, placeOf } = game()
  const leader = spawn(sequence(nodes.moveTo({ target: at(20, 3, 8), speed: 3 }), idle()), { position: at(3, 0, 1.5) })
  const follower = spawn(nodes.follow({ target: fromKey('foe'), offset: { x: -2, y: 0 } }), {
    position: at(1, 0, 1.5),
    foe: leader,
  })
  play(10)
  expect(gap(placeOf(follower), placeOf(leader))).toBeCloseTo(2, 0)
})

test('steering nodes outlast a target that is in the air', () => {
  const { behavior, spawn, play } = game()
  const foe = spawn(idle(), { position: at(3, 2.5, 12) })
  const target = fromKey('foe')
  const trees = [
    nodes.flock({ radius: 3, target }),
    nodes.wander({ around: target, radius: 2 }),
    nodes.follow({ target, offset: { x: -2, y: 0 } }),
  ]
  const agents = trees.map((tree, i) => spawn(tree, { position: at(9, 0, 11 + i), foe }))
  play(0.5)
  expect(agents.map((agent) => behavior.statusOf(agent))).toEqual(trees.map(() => Status.Running))
})

test('a flock pays no heed to one on the floor below', () => {
  const trail = (hasOther) => {
    const { spawn, until } = game()
    const agent = spawn(nodes.flock({ radius: 6 }), { position: at(15, 3, 9) })
    if (hasOther) spawn(nodes.flock({ radius: 6 }), { position: at(15.5, 0, 9) })
    let ticks = 0
    return until(agent, () => ticks++ > 60)
  }
  expect(trail(true)).toEqual(trail(false))
})

test('conditions tell floors apart, and take a body at its centre', () => {
  const { behavior, spawn } = game()
  const targets = [at(15, 0.9, 9), at(15, 3, 9), at(4, 5, 9)]
  const answers = (node) => targets.map((target) => spawn(node({ target }), { position: at(15, 0, 9) }))
  const agents = [answers(nodes.isAtLocation), answers(nodes.pathExists)]
  behavior.tick(DT)
  expect(agents.map((row) => row.map((agent) => behavior.statusOf(agent) === Status.Success))).toEqual([
    [true, false, false],
    [true, true, false],
  ])
})

test('a point or a key of two axes is refused when the tree is attached', () => {
  const { spawn } = game()
  expect(() => spawn(nodes.moveTo({ target: { x: 1, y: 2 } }))).toThrow('"target" must be a point { x, y, z }')
  expect(() => spawn(nodes.patrol({ route: [{ x: 1, y: 2 }] }))).toThrow(
    'each point of "route" must be a point { x, y, z }',
  )
  expect(() => spawn(nodes.moveTo({ target: fromKey('flat') }))).toThrow('key.vec3()')
})

describe('queries', () => {
  function pointsFrom(place, tests = []) {
    const { behavior, navigation, position, spawn } = game()
    const around = defineQuery({ version: 1, generator: { type: 'grid', radius: 5, spacing: 1 }, tests })
    const queries = createQueries(behavior, { position, up: 'y', map: navigation.map, queries: { around } })
    return queries.run('around', spawn(idle(), { position: place }), { mode: 'all' })
  }

  test("generate points on the querier's floor, through walls, and none over the edge", () => {
    const [up, down] = [pointsFrom(at(15, 3, 9)), pointsFrom(at(15, 0, 9))]
    expect(new Set(up.map(({ y }) => Math.round(y)))).toEqual(new Set([3]))
    expect(new Set(down.map(({ y }) => Math.round(y)))).toEqual(new Set([0]))
    expect([up, down].map((items) => Math.round(Math.min(...items.map(({ x }) => x))))).toEqual([13, 10])
    expect(down.filter(({ x }) => x > 19).length).toBeGreaterThan(9)
  })

  test('follow the ramp', () => {
    const onRamp = pointsFrom(at(8, 1.5, 1.5)).filter(({ z }) => z === 1.5)
    expect(onRamp).toHaveLength(11)
    for (const { x, y } of onRamp) expect(Math.abs(y - Math.min(3, Math.max(0, ((x - 4) * 3) / 8)))).toBeLessThan(0.12)
  })

  test('measure a path in space, with its costs', () => {
    const lengthTo = (from, x) => {
      const reached = (max) =>
        pointsFrom(from, [{ type: 'pathLength', filter: { max } }]).some((item) => item.x === x && item.z === from.z)
      return [4.1, 4.4, 5.9].findIndex(reached)
    }
    expect([lengthTo(at(20, 3, 8), 16), lengthTo(at(6, 0.75, 1.5), 10), lengthTo(at(12, 0, 8), 8)]).toEqual([0, 1, -1])
  })
})

describe('snapshots', () => {
  const roam = defineTree('roam', nodes.patrol({ route: [at(22, 3, 13), at(22, 0, 2), at(2, 0, 9)] }))
  const hunt = defineTree('hunt', nodes.moveTo({ target: fromKey('foe'), acceptance: 1 }))
  const stroll = defineTree('stroll', nodes.wander({ radius: 4 }))
  const trees = [roam, hunt, stroll]

  function populated(options = {}) {
    // So small a budget that searches last several ticks.
    const made = game({ budget: 12, ...options })
    const agents = []
    for (let i = 0; i < 9; i++)
      agents.push(made.spawn(trees[i % 3], { position: at(13 + i, i % 2 ? 0 : 3, 13), foe: agents[0] ?? null }))
    return { ...made, agents }
  }
  function play({ tick, navigation }, from, to) {
    for (let i = from; i < to; i++) {
      tick(DT)
      if (i % 47 === 0) navigation.map.setBlocked('narrow', !navigation.map.isBlocked('narrow'))
      if (i % 71 === 0) navigation.map.setCost('mud', 1 + (i % 5))
    }
  }

  test('a restore under other ids goes on alike, in mid-link and mid-search, with doors moving', () => {
    const first = populated()
    let crossings = 0
    for (let ticks = 0; ticks < 600; ticks += 23) {
      const second = game({ budget: 12 })
      const others = first.agents.map(() => addEntity(second.world)).reverse()
      const idMap = new Map(first.agents.map((agent, i) => [agent, second.put(others[i], first.placeOf(agent))]))
      restoreSnapshot(second.behavior, JSON.stringify(takeSnapshot(first.behavior)), { trees, idMap })
      crossings += others.filter((other) => second.navigation.linkOf(other)).length
      for (const one of [first, second]) play(one, ticks, ticks + 23)
      expect(others.map(second.placeOf)).toEqual(first.agents.map(first.placeOf))
      expect(hashState(second.behavior)).toBe(hashState(first.behavior))
    }
    expect(crossings).toBeGreaterThan(2)
  })

  test('both back ends give the same hash', () => {
    const games = ['compiled', 'interpreted'].map((backend) => populated({ backend }))
    for (const one of games) play(one, 0, 300)
    expect(hashState(games[0].behavior)).toBe(hashState(games[1].behavior))
  })

  test('a stored one, with a walker in mid-link and a door shut, opens and goes on', () => {
    const { places, snapshot } = JSON.parse(readFileSync('test/fixtures/navmeshes/snapshot-version-4.json', 'utf8'))
    const map = decodeNavMesh(readFileSync('test/fixtures/navmeshes/version-1.json'))
    const { behavior, navigation, world, put, placeOf, until } = siteWithTrees(map)
    const agents = places.map((place) => put(addEntity(world), place))
    restoreSnapshot(behavior, snapshot, { trees })
    expect([navigation.linkOf(agents[0]).name, map.isBlocked('narrow'), map.costOf('mud')]).toEqual(['ledge', true, 7])
    const trail = until(agents[0], () => gap(placeOf(agents[0]), at(22, 0, 2)) < 0.5)
    expect(trail.find(({ x }) => x > 18).z).toBeGreaterThan(12)
  })

  test("a game's own questions to the map change nothing", () => {
    const [quiet, curious] = [populated(), populated()]
    for (let ticks = 0; ticks < 300; ticks++) {
      for (const one of [quiet, curious]) play(one, ticks, ticks + 1)
      curious.navigation.findPath(curious.placeOf(curious.agents[ticks % 9]), at(2, 0, 9))
      curious.navigation.map.slide(at(15, 3, 9), at(30, 3, ticks % 16))
    }
    expect(hashState(curious.behavior)).toBe(hashState(quiet.behavior))
  })

  test('one of another level is refused, and nothing changes', () => {
    const { behavior } = game()
    const before = hashState(behavior)
    const grid = nodes.createNavGrid(createWalls({ cellSize: 1, columns: 4, rows: 4 }))
    expect(() => restoreSnapshot(behavior, takeSnapshot(siteWithTrees(houseMap()).behavior))).toThrow(
      'other doors, areas or links',
    )
    expect(() => restoreSnapshot(behavior, takeSnapshot(siteWithTrees(grid).behavior))).toThrow(
      'not made on a 3D navmesh',
    )
    expect(() => restoreSnapshot(siteWithTrees(grid).behavior, takeSnapshot(behavior))).toThrow(picket.SnapshotError)
    expect(hashState(behavior)).toBe(before)
  })
})
