import { describe, expect, test } from 'vitest'
import { loadScene, saveScene } from '../../../src/demo/files.js'
import { pointAt, putAt } from '../../../src/demo/scaffold/field.js'
import { autoFrame, countStates, step } from '../../../src/demo/scaffold/scene.js'
import { ARENA_STATES, ENEMY, STATE } from '../../../src/demo/scenes/arena/enemy.js'
import { MIN_SPAWN_DISTANCE, poolOf } from '../../../src/demo/scenes/arena/horde.js'
import { PLAYER } from '../../../src/demo/scenes/arena/player.js'
import { VIEW_HALF_ANGLE, WAITING_DISTANCE } from '../../../src/demo/scenes/arena/posts.js'
import { LEVELS } from '../../../src/demo/scenes/arena/rules.js'
import { arena, RESTART_SECONDS } from '../../../src/demo/scenes/arena/simulation.js'
import { directionTo, dot } from '../../../src/demo/scenes/arena/vectors.js'
import { distance, hashState } from '../../../src/index.js'
import { backend } from '../../support/harness.js'

const DT = 1 / 60

function start(agents, seed = 1) {
  const setup = { agents, seed, backend }
  const game = arena.create(setup)
  const { player } = game
  /** The player looks one way, by default east. */
  const tick = (actions = [], { x, y } = { x: 1, y: 0 }) =>
    step(game, [DT, player.pos.x + 100 * x, player.pos.y + 100 * y, ['aim', ...actions]])
  const play = (seconds, each = () => tick()) => {
    for (let i = 0; i < Math.round(seconds / DT); i++) each()
  }
  const until = (isDone, each = () => tick()) => {
    for (let i = 0; !isDone(); i++) {
      if (i > 30 / DT) throw new Error('not done in 30 seconds')
      each()
    }
  }
  const auto = () => step(game, autoFrame(game, DT))
  const placeOf = (enemy) => pointAt(game.position, enemy)
  const inState = (name) => game.agents.filter((enemy) => game.state[enemy] === STATE[name])
  return { game, setup, player, tick, play, until, auto, placeOf, inState }
}

/** The director knows of one enemy only, who stands due east. */
function duel(pool) {
  const match = start(3)
  const { game, player } = match
  const enemy = game.agents.find((one) => poolOf(one) === pool)
  for (const other of game.agents) if (other !== enemy) game.director.remove(other)
  putAt(game.position, enemy, { x: player.pos.x + 400, y: player.pos.y })
  return { ...match, enemy, away: () => distance(match.placeOf(enemy), player.pos) }
}

describe('an enemy', () => {
  test('that is not among the nearest wanders near itself', () => {
    const { game, player, play, placeOf, inState } = start(100)
    const before = new Map(game.agents.map((enemy) => [enemy, placeOf(enemy)]))
    const byDistance = [...game.agents].sort(
      (a, b) => distance(placeOf(a), player.pos) - distance(placeOf(b), player.pos),
    )
    play(2 * DT)
    expect(new Set(inState('Wander'))).toEqual(new Set(byDistance.slice(LEVELS.normal.aggressive)))
    play(3)
    const strayed = inState('Wander').map((enemy) => distance(placeOf(enemy), before.get(enemy)))
    expect(strayed.filter((by) => by > 5).length).toBeGreaterThan(70)
    expect(Math.max(...strayed)).toBeLessThan(2 * ENEMY.roam)
  })

  test('without a token waits in view, apart from the others, and goes round when the player turns', () => {
    const { game, player, tick, play, placeOf, inState } = start(100)
    game.director.setDifficulty({ counts: { melee: 0, ranged: 0 } })
    let nearest = Infinity
    for (const gaze of [
      { x: 1, y: 0 },
      { x: -1, y: 0 },
    ]) {
      play(6, () => {
        tick([], gaze)
        nearest = Math.min(nearest, ...inState('Wait').map((enemy) => distance(placeOf(enemy), player.pos)))
      })
      const places = inState('Wait').map(placeOf)
      expect(places).toHaveLength(LEVELS.normal.aggressive)
      for (const place of places) {
        expect(dot(gaze, directionTo(player.pos, place))).toBeGreaterThan(Math.cos(VIEW_HALF_ANGLE))
        expect(Math.abs(distance(place, player.pos) - WAITING_DISTANCE)).toBeLessThan(35)
        expect(places.filter((other) => distance(place, other) < 2 * ENEMY.radius)).toHaveLength(1)
      }
      const sideways = places.map(({ y }) => y)
      expect(Math.max(...sideways) - Math.min(...sideways)).toBeGreaterThan(1.4 * WAITING_DISTANCE)
    }
    expect(nearest).toBeGreaterThan(0.7 * WAITING_DISTANCE)
    expect(player.stats.health).toBe(PLAYER.health)
  })

  test('with a melee token closes in, winds up, strikes and falls back', () => {
    const { game, player, enemy, until, play, away } = duel('melee')
    until(() => game.windUp[enemy] > 0)
    expect(away()).toBeLessThan(50)
    play(0.4)
    expect([ARENA_STATES[game.state[enemy]], player.stats.health]).toEqual(['Attack', PLAYER.health])
    play(0.3)
    expect([ARENA_STATES[game.state[enemy]], player.stats.health]).toEqual(['Wait', PLAYER.health - game.horde.damage])
    play(0.4)
    expect(away()).toBeGreaterThan(80)
  })

  test('with a ranged token commits after the wind-up, and hands the token back with the shot in the air', () => {
    const { game, player, enemy, until, away } = duel('ranged')
    const line = () => game.director.shapes({ entity: enemy }).find(({ kind }) => kind === 'line').color
    until(() => game.windUp[enemy] > 0.9)
    const uncommitted = line()
    until(() => game.windUp[enemy] === 1)
    expect(line()).not.toBe(uncommitted)
    until(() => game.fireballs.left[0] > 0)
    expect(away()).toBeGreaterThan(WAITING_DISTANCE)
    expect([game.director.holds(enemy), player.stats.health]).toEqual([false, PLAYER.health])
    until(() => game.fireballs.left[0] === 0)
    expect(player.stats.health).toBe(PLAYER.health - game.horde.damage)
  })

  test.each([
    ['melee', 'left'],
    ['ranged', 'up'],
  ])('with a %s token misses a player who runs from the wind-up', (pool, way) => {
    const { game, player, enemy, until, tick, play } = duel(pool)
    until(() => game.windUp[enemy] > 0)
    play(1.7, () => tick([way]))
    expect(player.stats.health).toBe(PLAYER.health)
  })
})

describe('the director', () => {
  test.each(Object.keys(LEVELS))('on %s fills the counts and never passes them, and only holders attack', (level) => {
    const { game, tick, play, auto, inState } = start(60)
    const most = { melee: 0, ranged: 0 }
    tick([level])
    play(20, () => {
      auto()
      const attackers = inState('Attack')
      expect(attackers.filter((enemy) => !game.director.holds(enemy, poolOf(enemy)))).toEqual([])
      for (const pool in most) most[pool] = Math.max(most[pool], attackers.filter((one) => poolOf(one) === pool).length)
    })
    expect(most).toEqual(LEVELS[level].counts)
  })

  test('switched off lets all attack at once, and switched on brings back the chosen difficulty', () => {
    const { game, tick, play, inState } = start(100)
    tick(['director-off', 'easy'])
    play(0.1)
    expect(inState('Attack')).toHaveLength(100)
    tick(['director-on'])
    play(8, () => {
      game.player.stats.health = PLAYER.health
      tick()
    })
    expect(inState('Attack').length).toBeLessThanOrEqual(2)
    expect(inState('Wander')).toHaveLength(100 - LEVELS.easy.aggressive)
  })

  test('keeps the automatic player alive for waves, who without it falls in seconds', () => {
    const [on, off] = [start(150), start(150)]
    on.play(40, on.auto)
    expect(on.player.stats.deaths).toBe(0)
    expect(on.game.horde.wave).toBeGreaterThan(2)
    off.tick(['director-off'])
    off.play(6, off.auto)
    expect(off.player.stats.deaths).toBe(1)
  })
})

describe('the player', () => {
  test('moves by keys while aiming, walks to a point without, and stays in the arena', () => {
    const { game, player, tick, play } = start(1)
    const { x, y } = player.pos
    play(1, () => tick(['left', 'up'], { x: 0, y: 1 }))
    expect(distance(player.pos, { x, y })).toBeCloseTo(PLAYER.speed, 1)
    expect(player.forward.y).toBeCloseTo(1)
    play(1.1, () => step(game, [DT, x, y]))
    expect(distance(player.pos, { x, y })).toBeLessThan(0.01)
    play(4, () => step(game, [DT, x, -1e6]))
    expect(player.pos.y).toBeGreaterThan(0)
  })

  test('kills a holder, whose token comes back', () => {
    const { game, player, enemy, tick, until } = duel('melee')
    until(() => game.state[enemy] === STATE.Attack)
    until(
      () => game.health[enemy] === 0,
      () => tick(['fire']),
    )
    expect(game.agents).not.toContain(enemy)
    expect(player.stats.score).toBe(10)
    expect(game.director.poolOf(player.entity, 'melee').holders).toEqual([])
  })

  test('meets a harder wave that replaces the slain, and starts again after dying', () => {
    const { game, player, auto, until, play, placeOf } = start(40)
    const { horde } = game
    const { damage } = horde
    until(() => horde.killsLeft === 1, auto)
    const survivors = [...game.agents]
    expect(survivors).toHaveLength(29)
    until(() => horde.wave === 2, auto)
    expect(game.agents).toHaveLength(40)
    expect(horde.damage).toBeGreaterThan(damage)
    for (const enemy of game.agents.filter((one) => !survivors.includes(one))) {
      expect(distance(placeOf(enemy), player.pos)).toBeGreaterThan(MIN_SPAWN_DISTANCE - 10)
    }
    player.hurt(PLAYER.health)
    play(RESTART_SECONDS + 0.1)
    expect(horde.wave).toBe(1)
    expect(player.stats).toMatchObject({ health: PLAYER.health, score: 0, deaths: 1 })
    expect(player.stats.best).toBeGreaterThanOrEqual(120)
  })
})

test('a save holds the slain and the settings, and goes on alike through waves and deaths', () => {
  const { game, setup, tick, play, auto } = start(40, 5)
  for (const action of ['hard', 'director-off', 'director-on']) {
    tick([action])
    play(3, auto)
    if (action === 'hard') expect(game.agents.length).toBeLessThan(40)
    const { simulation: loaded } = loadScene(Buffer.from(saveScene(arena, setup, game)))
    expect(loaded.agents).toEqual(game.agents)
    expect([loaded.rules.level, loaded.rules.isDirected]).toEqual(['hard', action !== 'director-off'])
    play(9, () => {
      auto()
      step(loaded, autoFrame(loaded, DT))
    })
    expect(countStates(loaded, [0, 0, 0])).toEqual(countStates(game, [0, 0, 0]))
    expect(hashState(loaded.behavior)).toBe(hashState(game.behavior))
  }
  expect(game.player.stats.deaths).toBeGreaterThan(0)
})
