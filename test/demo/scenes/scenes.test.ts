import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { nodeHost } from '../../../src/cli/host.js'
import { loadScene, readRecording, saveScene, writeRecording } from '../../../src/demo/files.js'
import { autoFrame, countStates, step } from '../../../src/demo/scaffold/scene.js'
import { crowd } from '../../../src/demo/scenes/crowd/simulation.js'
import { SCENES } from '../../../src/demo/scenes/index.js'
import { lab } from '../../../src/demo/scenes/lab/simulation.js'
import { chooseScene } from '../../../src/demo/setup.js'
import { hashState, takeSnapshot } from '../../../src/index.js'
import { backend } from '../../support/harness.js'

const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url))

function play(simulation, ticks) {
  for (let tick = 0; tick < ticks; tick++) step(simulation, autoFrame(simulation, 1 / 60))
  return simulation
}

test.each([1, 2, 3])('the lab reproduces recorded run %i', (run) => {
  const simulation = lab.create({ agents: 1, seed: 1, backend })
  const rows = String(fixture(`traces/lab/run-${run}.csv`))
    .trim()
    .split('\n')
    .slice(1)
  const { frames } = readRecording(fixture(`traces/lab/run-${run}.json`))
  expect(frames).toHaveLength(rows.length)
  frames.forEach((frame, index) => {
    step(simulation, frame)
    const [state, x, y] = rows[index].split(',')
    expect(lab.states[simulation.state[1]]).toBe(state)
    expect(Math.hypot(simulation.position.x[1] - Number(x), simulation.position.y[1] - Number(y))).toBeLessThan(0.05)
  })
})

test('the crowd has a route for each guard, shows every state, and grows its field with its size', () => {
  const [small, large] = [500, 2000].map((agents) => crowd.create({ agents, seed: 1, backend }))
  expect(new Set(small.agents.map((guard) => `${small.home.x[guard]} ${small.post.x[guard]}`)).size).toBe(500)
  expect(large.width / small.width).toBeCloseTo(2)
  expect(Math.min(...countStates(play(small, 200), [0, 0, 0]))).toBeGreaterThan(0)
})

const host = { ...nodeHost, print: undefined }
const SETUPS = SCENES.flatMap((scene) => (scene.variants ?? [undefined]).map((variant) => [scene.name, variant, scene]))

describe.each(SETUPS)('%s (%s)', (_, variant, scene) => {
  const setup = { agents: 30, seed: 7, variant, backend }

  test('a seed decides the hash, on either back end', () => {
    function hashOf(seed, backend) {
      const { behavior } = play(scene.create({ ...setup, seed, backend }, host), 300)
      expect(behavior.backend).toBe(backend)
      return hashState(behavior)
    }
    const hash = hashOf(7, 'compiled')
    expect(hashOf(7, 'interpreted')).toBe(hash)
    expect(hashOf(8, 'compiled')).not.toBe(hash)
  })

  test('a loaded scene goes on as the saved one does', () => {
    const original = scene.create(setup, host)
    for (const ticks of [45, 170]) {
      const { simulation } = loadScene(Buffer.from(saveScene(scene, setup, play(original, ticks))), host)
      expect(hashState(play(simulation, 200).behavior)).toBe(hashState(play(original, 200).behavior))
    }
  })
})

test('a recording of version 1 replays: a stone draws the guard, and the player walks to a door and shuts it', () => {
  const stored = fixture('recordings/version-1.json')
  const recording = readRecording(stored)
  const { scene, setup } = chooseScene(recording)
  expect([scene.name, setup]).toEqual(['fortress', { agents: 1, seed: 2, variant: 'grid' }])
  expect(JSON.parse(writeRecording(scene, setup, recording.frames))).toEqual(JSON.parse(stored))

  const game = scene.create({ ...setup, backend })
  const states = new Set()
  for (const frame of recording.frames) {
    step(game, frame)
    states.add(scene.states[game.state[game.agents[0]]])
  }
  const { player, layout, behavior } = game
  expect([...states].slice(0, 2)).toEqual(['Patrol', 'Investigate'])
  expect(Math.hypot(player.pos.x - 504, player.pos.y - 300)).toBeLessThan(10)
  const door = player.doorInReach()
  expect(layout.walls.isBlocked(door.column, door.row)).toBe(true)
  expect(player.stats.sinceStrike).toBe(0)
  // The last frame is too long, and is cut.
  expect(behavior.time).toBeCloseTo(119 * 0.032 + 0.033, 9)
})

describe('a saved scene', () => {
  const stored = JSON.parse(fixture('saved-scenes/version-1/kickers.json'))
  const load = (changes) => () => loadScene(Buffer.from(JSON.stringify({ ...stored, ...changes })))

  // Between them they hold the state of every system, and of both kinds of map.
  test.each(readdirSync('test/fixtures/saved-scenes/version-1'))('of version 1 opens whole: %s', (name) => {
    const { scene, setup, simulation } = loadScene(fixture(`saved-scenes/version-1/${name}`), host)
    const copy = loadScene(Buffer.from(saveScene(scene, setup, simulation)), host).simulation
    expect(takeSnapshot(copy.behavior)).toEqual(takeSnapshot(simulation.behavior))
    if (/arena|fortress/.test(name)) {
      // Their crowds now steer, and soon differ from the release's. They go on from where they stood, and do not stall.
      const placesAfter = (ticks) => {
        const { agents, position } = play(simulation, ticks)
        return agents.map((agent) => [position.x[agent], position.y[agent]])
      }
      const [start, next, later] = [0, 1, 40].map(placesAfter)
      const furthest = (places) => Math.max(...start.map(([x, y], i) => Math.hypot(places[i][0] - x, places[i][1] - y)))
      expect(furthest(next)).toBeLessThan(5)
      return expect(furthest(later)).toBeGreaterThan(15)
    }
    // Recorded with the release that wrote the samples.
    const expected = JSON.parse(fixture('saved-scenes/version-1-after-300-ticks.json'))[name]
    const { agents, state, position } = play(simulation, 300)
    const actual = agents.map((agent) => `${state[agent]} ${position.x[agent]} ${position.y[agent]}`)
    if (name !== 'town.json') return expect(actual).toEqual(expected)
    // On the grid, a few walkers now choose another of the shortest ways.
    const stateOf = (line) => line.split(' ')[0]
    expect(actual.map(stateOf)).toEqual(expected.map(stateOf))
    expect(actual.filter((line, i) => line !== expected[i]).length).toBeLessThanOrEqual(2)
  })

  test('of version 1 plays on from mid-action', () => {
    const { scene, simulation } = load({})()
    const { tally } = simulation.pitch
    const [kicks, counts] = [tally.kicks, countStates(simulation, [0, 0, 0])]
    expect([scene.name, kicks, counts]).toEqual(['kickers', 2, [2, 1, 2]])
    play(simulation, 300)
    expect(tally.kicks).toBeGreaterThan(kicks)
    expect(simulation.behavior.time).toBeCloseTo(6.5, 9)
  })

  test.each([
    [{ version: 3 }, /version 3.*upgrade/],
    [{ format: undefined, frames: [] }, /a recording, not a saved scene/],
    [{ scene: 'pub' }, /unknown scene "pub"/],
    [{ agents: 9 }, /must be 10 numbers/],
    [{ seed: 5 }, /seed/],
    [{ variant: 'plain' }, /tree/],
    [{ snapshot: { ...stored.snapshot, entities: [1] } }, /checksum/],
  ])('is refused with its cause: %#', (changes, cause) => {
    expect(load(changes)).toThrow(cause)
  })
})
