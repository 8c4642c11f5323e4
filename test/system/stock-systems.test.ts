import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import * as p from '../../src/index.js'
import { unpack } from '../../src/snapshot/packing.js'
import { backend } from '../support/harness.js'
import { dense } from '../support/snapshots.js'
import { stockGame } from './stock-game.js'

const ACCEPTANCE = 2

const fixture = (name) => JSON.parse(readFileSync(`test/fixtures/snapshots/systems-version-${name}.json`, 'utf8'))

const restored = (snapshot) => {
  const game = stockGame(backend)
  p.restoreSnapshot(game.behavior, snapshot)
  return game
}

test('the samples of versions 1 to 3, which hold the same three moments of every system, play on alike', () => {
  const samples = [1, 2, 3].map(fixture)
  expect(samples.map((ofVersion) => ofVersion.map(({ snapshot }) => snapshot.version).join(''))).toEqual([
    '111',
    '222',
    '333',
  ])
  const futures = samples.map((ofVersion) => ofVersion.map(({ snapshot }) => restored(snapshot).play(60)))
  expect(futures).toEqual([futures[0], futures[0], futures[0]])
})

test.each([1, 2, 3, 4, 5, 6])('every order in the samples of version %i goes on to its goal', (version) => {
  const misses = fixture(version).flatMap(({ snapshot }) => {
    const { systems, guards, position } = restored(snapshot)
    const { navigation } = systems
    const goalOf = (entity) => navigation.shapes({ entity }).find(({ kind }) => kind === 'point')
    const orders = guards.filter(goalOf).map((guard) => ({ guard, goal: goalOf(guard), miss: Infinity }))
    for (let tick = 0; tick < 200; tick++) {
      navigation.tick(0.05)
      for (const order of orders) {
        const { guard, goal } = order
        if (navigation.statusOf(guard) === 'arrived')
          order.miss = Math.min(order.miss, Math.hypot(position.x[guard] - goal.x, position.y[guard] - goal.y))
      }
    }
    return orders.map(({ miss }) => miss)
  })
  expect(misses.length).toBeGreaterThan(0)
  expect(Math.max(...misses)).toBeLessThanOrEqual(ACCEPTANCE)
})

test('the samples of versions 4 and 5 open whole: as those of version 6, which were saved from them', () => {
  const [four, five, six] = [4, 5, 6].map(fixture)
  const stateOf = ({ snapshot }) => p.takeSnapshot(restored(snapshot).behavior).state
  const withoutPerception = ({ parts: { perception, ...parts }, ...state }) => ({ ...state, parts })
  expect(four.map(stateOf).map(dense).map(withoutPerception)).toEqual(
    four.map(({ snapshot }) => withoutPerception(snapshot.state)),
  )
  expect(five.map(stateOf).map(dense)).toEqual(five.map(({ snapshot }) => snapshot.state))
  for (const samples of [four, five, six])
    expect(samples.map(stateOf)).toEqual(six.map(({ snapshot }) => snapshot.state))
})

test('migration keeps every number of every memory', () => {
  const cells = ({ count, fields, rows }) => {
    const values = unpack('rows', rows, Float64Array, count * fields.length)
    return Object.fromEntries(
      Array.from({ length: count * fields.length }, (_, i) => [
        `${Math.floor(i / fields.length)} ${fields[i % fields.length]}`,
        values[i],
      ]),
    )
  }
  for (const { snapshot } of fixture(4)) {
    const [was, is] = [snapshot, p.takeSnapshot(restored(snapshot).behavior)].map(({ state }) =>
      cells(state.parts.perception.state.perceivers),
    )
    expect(Object.values(was).filter(Boolean).length).toBeGreaterThan(50)
    expect(is).toMatchObject(was)
  }
})

test('nothing that decides the future is left undeclared: a restore at any tick, over any past, plays on the same', () => {
  const [game, other] = [stockGame(backend), stockGame(backend)]
  const snapshots: p.Snapshot[] = []
  const lines = Array.from({ length: 120 }, () => snapshots.push(p.takeSnapshot(game.behavior)) && game.play(1)[0])
  for (let tick = 0; tick < 100; tick++) {
    p.restoreSnapshot(other.behavior, snapshots[tick])
    expect(other.play(19)).toEqual(lines.slice(tick, tick + 19))
    expect(p.takeSnapshot(other.behavior)).toEqual(snapshots[tick + 19])
  }
})

test('each can be disposed in mid-action and made again, as for a new level', () => {
  const { behavior, systems, creators, join, play } = stockGame(backend)
  for (const [name, create] of Object.entries(creators)) {
    play(23)
    const old = systems[name]
    old.dispose()
    expect(() => old.tick(0.1)).toThrow('has been disposed')
    systems[name] = create()
    join()
    expect(play(60).some((line) => JSON.parse(line)[1].holders.length > 0)).toBe(true)
  }
  expect(behavior.size).toBe(8)
})
