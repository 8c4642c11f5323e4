import { describe, expect, test, vi } from 'vitest'
import { countStates, step } from '../../../src/demo/scaffold/scene.js'
import { ALARM, DAY_SECONDS, FIRST_HOUR, SPEED, STATE } from '../../../src/demo/scenes/town/person.js'
import { createTown, town } from '../../../src/demo/scenes/town/simulation.js'
import { distance, hashState, takeSnapshot } from '../../../src/index.js'
import { unpack } from '../../../src/snapshot/packing.js'
import { backend } from '../../support/harness.js'

const DT = 1 / 32
const FAR = { x: -5000, y: -5000 }

function open(agents: number) {
  const game = town.create({ agents, seed: 3, backend })
  const tick = (point = FAR, ...actions: string[]) => step(game, [DT, point.x, point.y, actions])
  const play = (seconds: number, each = () => {}, point = FAR) => {
    for (let i = 0; i < seconds / DT; i++) {
      tick(point)
      each()
    }
  }
  const placeOf = (person: number) => ({ x: game.position.x[person], y: game.position.y[person] })
  const useAt = (person: number) => {
    const { x, y } = placeOf(person)
    return game.layout.places.find(
      ({ yard }) => x >= yard.x && x <= yard.x + yard.width && y >= yard.y && y <= yard.y + yard.height,
    )?.use
  }
  const until = (hour: number, each?: () => void) =>
    play(((hour - FIRST_HOUR) / 24) * DAY_SECONDS - game.behavior.time, each)
  const among = (state: keyof typeof STATE) => game.agents.filter((person) => game.state[person] === STATE[state])
  const share = (state: keyof typeof STATE) => among(state).length / agents
  return { ...game, game, tick, play, until, placeOf, useAt, among, share }
}

test('the day goes from work by the market to the tavern and home, with no stampede and nobody in a wall', () => {
  const { game, until, share, among, useAt, hasArrived, placeOf, layout } = open(300)
  let [before, mostChanges] = [countStates(game, Array(7).fill(0)), 0]
  const watchForStampedes = () => {
    const now = countStates(game, Array(7).fill(0))
    mostChanges = Math.max(mostChanges, ...now.map((count, state) => Math.abs(count - before[state])))
    before = now
  }
  for (const [hour, state, least] of [
    [9.5, 'Work', 0.7],
    [12.5, 'Market', 0.35],
    [15.5, 'Work', 0.5],
    [19, 'Tavern', 0.55],
    [27, 'Home', 0.97],
    [33.5, 'Work', 0.6],
  ] as const) {
    until(hour, watchForStampedes)
    expect(share(state), `${state} at ${hour}`).toBeGreaterThan(least)
    const there = among(state).filter((person) => hasArrived[person])
    expect(new Set(there.map(useAt))).toEqual(new Set([state.toLowerCase()]))
    expect(game.agents.every((person) => layout.walls.lineOfSight(placeOf(person), placeOf(person)))).toBe(true)
  }
  expect(mostChanges).toBeLessThan(0.03 * 300)
})

test.each([
  ['fatigue', 'Home', 12],
  ['poverty', 'Work', 12],
  ['hunger', 'Market', 12],
  ['thirst', 'Tavern', 18],
] as const)('%s alone sends people to %s, where it falls', (need, state, hour) => {
  const { game, until, play, needs, among, hasArrived } = open(40)
  const feel = () => {
    for (const [name, column] of Object.entries(needs)) column.fill(name === need ? 1 : 0.01)
  }
  until(hour - 2)
  until(hour + 1, feel)
  const there = among(state).filter((person) => hasArrived[person])
  expect(among(state).length).toBeGreaterThan(0.85 * game.agents.length)
  expect(there.length).toBeGreaterThan(5)
  play(1.6)
  expect(Math.max(...there.map((person) => needs[need][person]))).toBeLessThan(0.99)
})

describe('an alarm', () => {
  function raise() {
    const scene = open(900)
    const { until, layout, tick, agents, placeOf, among, lod } = scene
    until(8.5)
    const spot = layout.places[16]
    const away = new Map(agents.map((person) => [person, distance(placeOf(person), spot)]))
    const watch = among('Patrol')
    expect(new Set(agents.map((person) => lod.levelOf(person)))).toEqual(new Set([2]))
    tick(spot, 'alarm')
    return { ...scene, spot, away, watch }
  }

  test('scatters just those nearby in its own tick, from the furthest level, and they calm down', () => {
    const { agents, away, watch, among, play, placeOf, spot } = raise()
    const near = agents.filter((person) => away.get(person) <= ALARM.panic && !watch.includes(person))
    expect(near.length).toBeGreaterThan(10)
    expect(among('Flee')).toEqual(near)
    play(3)
    expect(near.filter((person) => distance(placeOf(person), spot) < ALARM.panic)).toEqual([])
    play(11)
    expect(among('Flee')).toEqual([])
  })

  test('brings the watch within earshot, who search and go back to their beat', () => {
    const { away, watch, among, play, placeOf, spot } = raise()
    const summoned = watch.filter((guard) => away.get(guard) <= ALARM.summons)
    expect(summoned.length).toBeGreaterThan(1)
    expect(summoned.length).toBeLessThan(watch.length)
    expect(among('Answer')).toEqual(summoned)
    const came = new Set()
    play(16, () => {
      for (const guard of watch) if (distance(placeOf(guard), spot) <= 41) came.add(guard)
    })
    expect(summoned.filter((guard) => !came.has(guard))).toEqual([])
    expect(among('Patrol')).toEqual(watch)
  })

  test('off the map rings in the nearest street', () => {
    const { tick, alarm } = open(2)
    tick({ x: -1e300, y: -40 }, 'alarm')
    expect(alarm).toEqual({ x: 40, y: 40, time: 0 })
  })
})

describe('level of detail', () => {
  test('follows the point, and can be switched off and on', () => {
    const { agents, lod, play, tick, placeOf, usesLod } = open(200)
    const levels = () => new Set(agents.map((person) => lod.levelOf(person)))
    const viewer = placeOf(1)
    play(0.5, undefined, viewer)
    expect([lod.levelOf(1), levels()]).toEqual([0, new Set([0, 1, 2])])
    for (const [action, level] of [
      ['lod-off', 0],
      ['lod-on', 2],
    ] as const) {
      tick(FAR, action)
      play(0.5)
      expect([usesLod(), levels()]).toEqual([level > 0, new Set([level])])
    }
  })

  test('leaves far walkers moving on every tick, and their needs growing at the same rate', () => {
    const [far, near] = [open(100), open(100)]
    near.tick(FAR, 'lod-off')
    far.tick()
    far.until(8)
    const strides: number[] = []
    let walkers = []
    far.play(2, () => {
      const isWalking = (person) => far.navigation.statusOf(person) === 'moving' && !far.hasArrived[person]
      for (const [person, from] of walkers) if (isWalking(person)) strides.push(distance(from, far.placeOf(person)))
      walkers = far
        .among('Work')
        .filter(isWalking)
        .map((person) => [person, far.placeOf(person)])
    })
    expect(strides.length).toBeGreaterThan(500)
    expect(Math.max(...strides)).toBeLessThan(1.21 * SPEED.walk * DT)
    expect(strides.filter((stride) => stride < 0.5 * SPEED.walk * DT).length).toBeLessThan(0.01 * strides.length)

    near.play(far.behavior.time - near.behavior.time)
    for (const person of far.agents) expect(far.needs.thirst[person]).toBeCloseTo(near.needs.thirst[person], 1)
  })
})

test('a crowd shares one flow field for each place', () => {
  const { until, behavior, layout, hasArrived, among } = open(2000)
  until(8)
  const { count, fields, rows } = takeSnapshot(behavior).state.parts.navigation.state.sharedGoals
  const saved = unpack('goals', rows, Float64Array, count * fields.length)
  const { columns, cellSize } = layout.walls
  const cellOf = ({ x, y }) => Math.floor(y / cellSize) * columns + Math.floor(x / cellSize)
  const goals = Array.from(
    { length: count },
    (_, i) => saved[i * fields.length + 1] * columns + saved[i * fields.length],
  )
  expect(among('Work').filter((person) => !hasArrived[person]).length).toBeGreaterThan(400)
  expect(layout.places.map(cellOf)).toEqual(expect.arrayContaining(goals))
  expect(goals).toEqual(expect.arrayContaining(layout.places.filter(({ use }) => use === 'work').map(cellOf)))
})

test('a rehearsal changes nothing that follows', () => {
  const [plain, rehearsed] = [false, true].map((rehearses) => {
    const game = createTown({ agents: 150, seed: 3, backend }, rehearses)
    return Array.from({ length: 6 }, (_, second) => {
      const hash = hashState(game.behavior)
      const [x, y] = [game.position.x[1], game.position.y[1]]
      for (let i = 0; i < 32; i++) step(game, [DT, x, y, second === 3 && i === 0 ? ['alarm'] : []])
      return hash
    })
  })
  expect(rehearsed).toEqual(plain)
})

test('an alarm reaches a large town over several ticks, and each person once, even if another cuts in', () => {
  const game = createTown({ agents: 14_000, seed: 3, backend }, false)
  const { agents, position, behavior } = game
  const spot = { x: position.x[agents[0]], y: position.y[agents[0]] }
  for (const person of agents) [position.x[person], position.y[person]] = [spot.x, spot.y]
  const send = vi.spyOn(behavior, 'send').mockImplementation(() => {})
  const toldAfter = (dt, ...actions) => {
    step(game, [dt, spot.x, spot.y, actions])
    return send.mock.calls.length
  }
  expect([toldAfter(2 ** -8, 'alarm'), toldAfter(0), toldAfter(0.0031)]).toEqual([11_171, 11_171, 12_101])
  toldAfter(0.03, 'alarm')
  toldAfter(0.03)
  expect(send.mock.calls.map(([person]) => person)).toEqual([...agents, ...agents])
})
