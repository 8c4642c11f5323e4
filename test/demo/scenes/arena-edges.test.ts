import { expect, test } from 'vitest'
import { pointAt, putAt } from '../../../src/demo/scaffold/field.js'
import { step } from '../../../src/demo/scaffold/scene.js'
import { ENEMY, STATE } from '../../../src/demo/scenes/arena/enemy.js'
import { spreadOver } from '../../../src/demo/scenes/arena/open-arc.js'
import { PLAYER } from '../../../src/demo/scenes/arena/player.js'
import { arena } from '../../../src/demo/scenes/arena/simulation.js'
import { angleFrom, rotated } from '../../../src/demo/scenes/arena/vectors.js'
import { distance } from '../../../src/index.js'
import { backend } from '../../support/harness.js'

const DT = 1 / 60
const EAST = { x: 1, y: 0 }

/** The player stands `gap` from the edges that `gaze` points at, and the aim trembles as a hand does. */
function standAndFace(agents, seed, gaze, gap) {
  const game = arena.create({ agents, seed, backend })
  const onAxis = (size, way) => size / 2 + way * (size / 2 - gap)
  const eye = { x: onAxis(game.width, gaze.x), y: onAxis(game.height, gaze.y) }
  putAt(game.position, game.player.entity, eye)
  const play = (seconds, each = () => {}) => {
    for (let i = 0; i < seconds / DT; i++) {
      const tremor = Math.sin(i / 9) / 4
      game.player.stats.health = PLAYER.health
      step(game, [DT, eye.x + 100 * gaze.x + tremor, eye.y + 100 * gaze.y + tremor, ['aim', ...(i ? [] : ['hard'])]])
      each()
    }
  }
  const placesOf = (enemies) => enemies.map((enemy) => pointAt(game.position, enemy))
  return { game, eye, play, placesOf }
}

test.each([
  ['a corner', 100, 1, { x: -1, y: -1 }, 14],
  ['another corner, in a large crowd', 600, 2, { x: 1, y: 1 }, 14],
  ['a corner from a way off', 100, 3, { x: 1, y: -1 }, 120],
  ['a wall', 100, 4, { x: 0, y: 1 }, 14],
  ['a wall from a way off', 100, 5, { x: -1, y: 0 }, 150],
])('enemies spread out and stand still round a player who faces %s', (_, agents, seed, gaze, gap) => {
  const { game, eye, play, placesOf } = standAndFace(agents, seed, gaze, gap)
  const waiting = () => placesOf(game.agents.filter((enemy) => game.state[enemy] === STATE.Wait))
  // The player may have been put down on someone.
  play(1)
  let nearest = Infinity
  play(4, () => {
    for (const place of placesOf(game.agents)) nearest = Math.min(nearest, distance(place, eye))
  })
  expect(nearest).toBeGreaterThan(PLAYER.radius + ENEMY.radius - 2)
  expect(nearest).toBeLessThan(ENEMY.reach)

  // From here on nobody leaves to attack.
  game.rules.apply = () => {}
  game.director.setDifficulty({ aggressive: 24, counts: { melee: 0, ranged: 0 } })
  play(6)
  const places = waiting()
  expect(places).toHaveLength(24)
  for (const place of places) {
    expect(distance(place, eye)).toBeGreaterThan(150)
    expect(places.filter((other) => distance(place, other) < 2 * ENEMY.radius)).toHaveLength(1)
  }
  let [walked, before] = [0, places]
  play(1, () => {
    const now = waiting()
    for (const [i, place] of now.entries()) walked += distance(place, before[i])
    before = now
  })
  expect(walked / places.length).toBeLessThan(3)
})

test('posts stay in the open arc, and a small turn moves one of them far at most', () => {
  for (const halfAngle of [Math.PI / 4, 1, Math.PI / 2, 2.8]) {
    const at = (turn) => spreadOver({ middle: EAST, halfAngle }, rotated(EAST, turn), 1.9, 16)
    for (let turn = 0; turn < 2 * Math.PI; turn += 0.02) {
      const [angles, next] = [at(turn), at(turn + 0.02)]
      expect(Math.max(...angles.map(Math.abs))).toBeLessThanOrEqual(halfAngle)
      expect(next.filter((angle) => angles.every((old) => Math.abs(old - angle) > 0.03)).length).toBeLessThanOrEqual(1)
    }
  }
})

test('angleFrom agrees with atan2', () => {
  for (let angle = -3.14; angle < 3.14; angle += 0.01) {
    expect(angleFrom(rotated(EAST, 1), rotated(EAST, 1 + angle))).toBeCloseTo(angle, 6)
  }
})
