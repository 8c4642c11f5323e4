import { describe, expect, test } from 'vitest'
import { step } from '../../../src/demo/scaffold/scene.js'
import { ballAt, isStill, launch, moveBall } from '../../../src/demo/scenes/kickers/ball.js'
import { GOING, Kind, RESTING, WAITING } from '../../../src/demo/scenes/kickers/pitch.js'
import { kickers } from '../../../src/demo/scenes/kickers/simulation.js'
import { DETECTION_RADIUS, REST_SECONDS } from '../../../src/demo/scenes/kickers/trees.js'
import { backend } from '../../support/harness.js'

const DT = 1 / 60

/** `places` are offsets from the ball. */
function match(variant, places?: number[][]) {
  const game = kickers.create({ agents: places?.length ?? 48, seed: 1, variant, backend })
  const { ball } = game.pitch
  places?.forEach(([dx, dy], index) => {
    game.position.x[game.agents[index]] = ball.x + dx
    game.position.y[game.agents[index]] = ball.y + dy
  })
  const tick = (actions = []) => step(game, [DT, 300, 300, actions])
  const until = (done) => {
    let ticks = 0
    for (; !done(); tick()) expect(ticks++).toBeLessThan(20_000)
    return ticks
  }
  return { ...game, ...game.pitch, tick, until, states: () => game.agents.map((kicker) => game.state[kicker]) }
}

test('the ball bounces off the ground and the walls, and friction stops it', () => {
  const ball = ballAt({ x: 150, y: 100 })
  launch(ball, 1, 0, 400, 300)
  const path = Array.from({ length: 900 }, () => {
    moveBall(ball, DT, 200, 200)
    return { ...ball }
  })
  expect(path.filter(({ z, vz }) => z === 0 && vz > 0).length).toBeGreaterThan(1)
  expect(path.some(({ vx }) => vx < 0)).toBe(true)
  expect(path.every(({ x, z }) => x > 0 && x < 200 && z >= 0)).toBe(true)
  expect(isStill(ball)).toBe(true)
})

describe('a kicker', () => {
  test('three start near the ball, and the rest wait', () => {
    const { tick, states } = match('plain')
    tick()
    expect(states()).toEqual([GOING, GOING, GOING, ...Array(45).fill(WAITING)])
  })

  test('goes only once the ball is within its detection radius, and then keeps going wherever it rolls', () => {
    const { tick, states, ball } = match('plain', [[DETECTION_RADIUS + 1, 0]])
    tick()
    expect(states()).toEqual([WAITING])
    ball.x += 2
    tick()
    ball.x -= 400
    tick()
    expect(states()).toEqual([GOING])
  })

  test('kicks once, rests for its time, and starts again', () => {
    const { until, states, ball, tally } = match('plain', [[100, 0]])
    until(() => states()[0] === RESTING)
    expect(isStill(ball)).toBe(false)
    expect(until(() => states()[0] !== RESTING)).toBe(REST_SECONDS / DT + 1)
    expect(tally.kicks).toBe(1)
  })

  test('kicks with a random force, and redraws its speed factor from 0.2 to 2', () => {
    const { until, ball, tally, agents, behavior } = match('plain', [[100, 0]])
    const kicks = Array.from({ length: 60 }, (_, done) => {
      until(() => tally.kicks > done)
      return { factor: behavior.get(agents[0], 'speedFactor'), force: Math.hypot(ball.vx, ball.vy) }
    })
    const factors = kicks.map(({ factor }) => factor)
    expect(Math.min(...factors)).toSatisfy((least) => least >= 0.2 && least < 0.4)
    expect(Math.max(...factors)).toSatisfy((most) => most > 1.8 && most <= 2)
    expect(new Set(kicks.map(({ force }) => force)).size).toBe(60)
  })

  test('fails to wait when there is no ball, and plays on when there is one again', () => {
    const { tick, states, behavior, agents, hasBall } = match('plain', [[-150, 0]])
    tick()
    tick(['ball'])
    tick()
    expect([hasBall(), states(), behavior.statusOf(agents[0])]).toEqual([false, [WAITING], 0])
    tick(['ball'])
    expect(states()).toEqual([GOING])
  })
})

describe('variants', () => {
  const ring = [
    [100, 0],
    [0, 150],
    [-150, 0],
    [0, -150],
    [120, 120],
  ]

  test('a shy kicker goes only if fewer than three others are chasing', () => {
    const [bold, shy] = [match('plain', ring), match('shy', ring)]
    bold.tick()
    shy.tick()
    expect(bold.states()).toEqual(Array(5).fill(GOING))
    // The two plain kickers go, which leaves room for one shy one.
    expect(shy.states()).toEqual([GOING, GOING, WAITING, GOING, WAITING])
    shy.until(() => shy.tally.kicks === 1)
    expect(shy.states()).toEqual([RESTING, GOING, GOING, GOING, WAITING])
  })

  test.each([
    ['aggressive', [70, 4], true],
    ['aggressive', [130, 4], false],
    ['aggressive', [85, 60], false],
    ['plain', [70, 4], false],
    ['teams', [70, 4], true],
  ])('%s: a kicker at [100, 0] kicks away one at %j: %s', (variant, other, isKicked) => {
    const { tick, knock, agents } = match(variant, [[100, 0], other])
    tick()
    expect(Math.abs(knock.y[agents[1]]) > 300).toBe(isKicked)
  })

  test('team mates are spared', () => {
    const { tick, tally } = match('teams', [
      [100, 0],
      [-300, 0],
      [70, 4],
    ])
    tick()
    expect(tally.shoves).toBe(0)
  })

  test.each([
    [0, 'leftGoals', 1],
    [1, 'rightGoals', -1],
  ])('team %i takes control and plays toward the far goal', (team, goals, way) => {
    const places = [
      [-480, 290],
      [-480, -290],
    ].with(team, [50, 0])
    const { until, tally, kind, agents, ball, width } = match('teams', places)
    expect(agents.map((kicker) => kind[kicker])).toEqual([Kind.LeftTeam, Kind.RightTeam])
    until(() => tally.kicks === 1)
    expect(tally.control).toBe(team)
    expect(Math.sign(ball.vx)).toBe(way)
    ball.x = width / 2 + way * (width / 2 - 20)
    until(() => tally.leftGoals + tally.rightGoals === 1)
    expect(tally[goals]).toBe(1)
  })

  test('two teams take the ball from each other', () => {
    const { tick, tally } = match('teams')
    let turnovers = 0
    for (let i = 0; i < 3600; i++) {
      const before = tally.control
      tick()
      if (before + tally.control === 1) turnovers++
    }
    expect(turnovers).toBeGreaterThan(5)
    expect(tally.shoves).toBeGreaterThan(5)
  })
})
