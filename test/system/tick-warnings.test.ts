import { addEntity } from 'bitecs'
import { describe, expect, test, vi } from 'vitest'
import { createDirector } from '../../src/director/index.js'
import { createQueries, runQuery } from '../../src/eqs/index.js'
import { fromKey, key, restoreSnapshot, takeSnapshot, wait } from '../../src/index.js'
import { createLod } from '../../src/lod/index.js'
import { createNavGrid, createNavigation, face, moveTo } from '../../src/navigation/index.js'
import { createPerception } from '../../src/perception/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { setup } from '../support/harness.js'
import { collectWarnings } from '../support/walls.js'

const DT = 1 / 60
const IDLE = wait({ seconds: 1e6 })
const FAR = { x: 35, y: 5 }
const columns = () => ({ x: new Float32Array(8).fill(5), y: new Float32Array(8).fill(5) })

/** By creator: it makes the system, and returns that with a function that gives it work. */
const SYSTEMS = {
  createNavigation({ behavior, spawn }, position) {
    const map = createNavGrid(createWalls({ cellSize: 10, plan: ['....'] }))
    const system = createNavigation(behavior, { map, position, facing: columns(), speed: 1 })
    system.add(spawn(IDLE))
    return [system, () => spawn(moveTo({ target: FAR }))]
  },
  createPerception({ behavior, spawn }, position) {
    const system = createPerception(behavior, { position, profiles: { guard: { hearing: { range: 9 } } } })
    return [system, () => system.addPerceiver(spawn(IDLE), 'guard')]
  },
  createQueries({ behavior, spawn }, position) {
    const ring = { version: 1, generator: { type: 'circle', radius: 4, points: 4 }, tests: [] }
    const system = createQueries(behavior, { position, queries: { ring } })
    system.run('ring', spawn(IDLE))
    return [system, () => spawn(runQuery({ query: 'ring', into: 'spot' }))]
  },
  createDirector({ world, behavior, spawn }, position) {
    const system = createDirector(behavior, { position, aggressive: 1, pools: { melee: { count: 1 } } })
    system.addTarget(addEntity(world))
    return [system, () => system.addEnemy(spawn(IDLE))]
  },
  createLod({ behavior, spawn }, position) {
    const system = createLod(behavior, { position, levels: [{ interval: 0 }] })
    return [system, () => system.add(spawn(IDLE))]
  },
}

function gameWith(creator) {
  const game = setup({ spot: key.vec2() })
  const [system, giveWork] = SYSTEMS[creator](game, columns())
  const warnings = collectWarnings()
  const runTrees = (ticks, dt = DT) => {
    for (let tick = 0; tick < ticks; tick++) game.behavior.tick(dt)
  }
  game.spawn(IDLE)
  return { ...game, system, giveWork, warnings, runTrees }
}

/** Gives the system `dt` in frames that are `apart` milliseconds apart. */
async function play(system, frames, dt, apart, { waits = true } = {}) {
  let now = 0
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => Math.floor(now))
  for (let frame = 0; frame < frames; frame++, now += apart) {
    system.tick(dt)
    if (waits) await undefined
  }
  clock.mockRestore()
}

describe.each(Object.keys(SYSTEMS))('%s', (creator) => {
  test('warns once, after work has waited two seconds for a first tick', () => {
    const { giveWork, warnings, runTrees } = gameWith(creator)
    runTrees(320)
    giveWork()
    runTrees(120)
    expect(warnings).toEqual([])
    runTrees(200)
    expect(warnings).toEqual([expect.stringContaining(`the system from ${creator} has never been ticked`)])
  })

  test.each(['tick', 'dispose'])('does not warn after one call of %s', (method) => {
    const { behavior, system, giveWork, warnings, runTrees } = gameWith(creator)
    const agent = giveWork()
    runTrees(64)
    if (method === 'dispose' && agent !== undefined) behavior.detach(agent)
    system[method](DT)
    runTrees(320)
    expect(warnings).toEqual([])
  })

  test('warns once of milliseconds', async () => {
    const { system, warnings } = gameWith(creator)
    await play(system, 70, 16.7, 1000 / 60)
    expect(warnings).toEqual([expect.stringContaining('seems to be given milliseconds')])
  })
})

test('a turn that waits for a tick counts as work', () => {
  const { spawn, warnings, runTrees } = gameWith('createNavigation')
  spawn(face({ target: fromKey('spot') }))
  runTrees(320)
  expect(warnings).toEqual([expect.stringContaining('walkers do not move or turn')])
})

test('the time that a restore skips is no wait', () => {
  const [saved, loaded] = [gameWith('createLod'), gameWith('createLod')]
  saved.runTrees(10, 60)
  saved.giveWork()
  loaded.giveWork()
  loaded.runTrees(32)
  restoreSnapshot(loaded.behavior, takeSnapshot(saved.behavior))
  loaded.runTrees(32)
  expect(loaded.warnings).toEqual([])
})

test('one slow frame counts only once', () => {
  const { giveWork, warnings, runTrees } = gameWith('createLod')
  giveWork()
  runTrees(63)
  runTrees(1, 0.25)
  expect(warnings).toEqual([])
})

test('the time without work is no wait', () => {
  const { behavior, giveWork, warnings, runTrees } = gameWith('createNavigation')
  const walker = giveWork()
  runTrees(32)
  behavior.detach(walker)
  runTrees(320)
  giveWork()
  runTrees(64)
  expect(warnings).toEqual([])
})

test.each([
  ['seconds', DT, 1000 / 60, true],
  ['a turn in every frame', 1, 1000 / 60, true],
  ['ten seconds in every frame', 10, 1000 / 60, true],
  ['a minute in every frame', 60, 1000 / 60, true],
  ['a minute for each move of the player', 60, 800, true],
  ['a loop that takes as many milliseconds by chance', 10, 10, false],
])('does not take %s for milliseconds', async (_, dt, apart, waits) => {
  const { system, warnings } = gameWith('createNavigation')
  await play(system, 130, dt, apart, { waits })
  expect(warnings).toEqual([])
})
