import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { loadScene, readRecording, saveScene, writeRecording } from '../../../src/demo/files.js'
import { autoFrame, step } from '../../../src/demo/scaffold/scene.js'
import { CELL } from '../../../src/demo/scenes/squads/ground.js'
import { squads } from '../../../src/demo/scenes/squads/simulation.js'
import { chooseScene } from '../../../src/demo/setup.js'
import { hashState } from '../../../src/index.js'
import { backend } from '../../support/harness.js'
import { act, cellOf, create, levelOf, planIn, run, selected, statesIn } from './squads-play.js'

const meadow = (columns: number, rows: number) => Array(rows).fill('.'.repeat(columns))
const RED_CAMP = [7.5, 5.5] as const
const GATE = [27.5, 15.5] as const

describe('the start', () => {
  test.each([1, 2, 72, 500])('has %i units clear of the walls and of each other', (count) => {
    const game = create(count)
    expect(game.agents).toHaveLength(count)
    expect(game.overlapping()).toEqual([])
    for (const unit of game.agents) {
      const at = { x: game.position.x[unit], y: game.position.y[unit] }
      const snapped = { ...at }
      game.terrain.map.snap(snapped, game.isOgre[unit] ? 18 : 9)
      expect(snapped).toEqual(at)
    }
  })

  test('units roam near their camps until they get an order', () => {
    const game = create(24)
    const starts = game.agents.map((unit) => cellOf(game, unit))
    run(game, 20)
    const strayed = game.agents.map((unit, i) =>
      Math.hypot(...cellOf(game, unit).map((at, axis) => at - starts[i][axis])),
    )
    expect(statesIn(game)).toEqual({ Roam: 24 })
    expect(Math.max(...strayed)).toBeGreaterThan(0.5)
    expect(Math.max(...strayed)).toBeLessThan(3)
  })
})

test('a box, a unit or a squad is selected, in place of the selection or added to it', () => {
  const game = create(30)
  const squad = (index) => game.agents.filter((unit) => game.squad[unit] === index)
  act(game, 12, 10, 'anchor')
  act(game, 1, 1, 'select')
  expect(selected(game)).toEqual(squad(0))
  const [blue] = squad(1)
  act(game, ...cellOf(game, blue), 'add', 'select-unit')
  expect(new Set(selected(game))).toEqual(new Set([...squad(0), blue]))
  act(game, ...cellOf(game, blue), 'select-squad')
  expect(selected(game)).toEqual(squad(1))
  act(game, 0, 0, 'select-all')
  expect(selected(game)).toHaveLength(30)
  act(game, 0, 0, 'select-none')
  act(game, 5, 5, 'order')
  expect([selected(game), game.player.orders, game.behavior.time]).toEqual([[], 0, 0])
})

describe('an order', () => {
  /** The size of the area that the goblins stand in, and how near the nearest is to its middle, in cells. */
  function shapeOf(game) {
    const cells = game.agents.filter((unit) => !game.isOgre[unit]).map((unit) => cellOf(game, unit))
    const size = (axis) => Math.max(...cells.map((at) => at[axis])) - Math.min(...cells.map((at) => at[axis]))
    return { width: size(0), height: size(1), hollow: Math.min(...cells.map(([x, y]) => Math.hypot(x - 15, y - 15))) }
  }

  test('forms a box, and another formation is taken up on the spot', () => {
    const game = create(20, meadow(30, 30))
    act(game, 15, 15, 'select-all', 'anchor')
    act(game, 25, 15, 'order-facing')
    const [box, line, ring] = ['box', 'line', 'ring'].map((formation) => {
      act(game, 0, 0, formation)
      run(game, 20)
      expect([statesIn(game), game.overlapping()]).toEqual([{ Hold: 20 }, []])
      return shapeOf(game)
    })
    expect(Math.min(box.width, box.height)).toBeGreaterThan(1.5)
    // It faces east, so a line runs from north to south.
    expect(line.height).toBeGreaterThan(3 * line.width)
    expect(ring.hollow).toBeGreaterThan(1.2)
  })

  test('goblins take the footbridge and the gap, and ogres the bridge and the gate', () => {
    const game = create(12)
    act(game, ...RED_CAMP, 'select-squad')
    act(game, 33, 5, 'order')
    const crossings = new Set()
    run(game, 30, () => {
      for (const unit of selected(game)) {
        const [column, row] = cellOf(game, unit).map(Math.floor)
        if (column === 20 || column === 27)
          crossings.add(`${game.isOgre[unit] ? 'ogre' : 'goblin'} ${row < 10 ? 'north' : 'south'}`)
      }
    })
    expect([...crossings].sort()).toEqual(['goblin north', 'ogre south'])
    expect(statesIn(game).Hold).toBe(4)
  })

  test('a shut gate blocks only the ogre, who goes on when it opens', () => {
    const game = create(12)
    act(game, ...GATE, 'door')
    expect([14, 15, 16].map((row) => game.terrain.walls.isBlocked(27, row))).toEqual([true, true, true])
    act(game, ...RED_CAMP, 'select-squad')
    act(game, 32, 14, 'order')
    run(game, 25)
    const ogre = selected(game).find((unit) => game.isOgre[unit])
    expect([statesIn(game), squads.states[game.state[ogre]]]).toEqual([{ Roam: 8, Hold: 3, Blocked: 1 }, 'Blocked'])
    act(game, ...GATE, 'door')
    run(game, 15)
    expect(statesIn(game)).toEqual({ Roam: 8, Hold: 4 })
    const [column, row] = cellOf(game, ogre)
    expect(Math.hypot(column - 32, row - 14)).toBeLessThan(2.5)
  })

  test('is given again when a wall is built on its slots', () => {
    const game = create(12, meadow(30, 30))
    act(game, 15, 15, 'select-all', 'order')
    run(game, 10)
    act(game, 10, 15.5, 'anchor')
    act(game, 20, 15.5, 'paint-wall')
    run(game, 12)
    expect(statesIn(game).Blocked).toBeUndefined()
    expect(
      new Set(game.agents.map((unit) => game.terrain.under({ x: game.slot.x[unit], y: game.slot.y[unit] }))),
    ).toEqual(new Set('.'))
  })

  test('leaves everyone facing the front', () => {
    const game = create(12, meadow(30, 30))
    act(game, 15, 15, 'select-all', 'anchor')
    act(game, 15, 5, 'order-facing')
    run(game, 12)
    expect(Math.max(...game.agents.map((unit) => game.facing.y[unit]))).toBeLessThan(-0.99)
  })

  test('into the river ends on its bank', () => {
    const game = create(12)
    act(game, ...RED_CAMP, 'select-squad')
    act(game, 19.4, 10, 'order')
    run(game, 12)
    expect(statesIn(game)).toEqual({ Roam: 8, Hold: 4 })
    expect(selected(game).map((unit) => cellOf(game, unit)[0] < 18)).toEqual([true, true, true, true])
  })

  test.each([
    ['.', 'March', 96],
    ['=', 'March', 128],
    ['%', 'Wade', 32],
  ])('on "%s" a goblin is in %s, at a speed of %i', (ground, state, speed) => {
    const game = create(1, [`1${ground.repeat(30)}`])
    act(game, 30, 0.5, 'select-all', 'order')
    run(game, 2)
    const before = game.position.x[1]
    run(game, 1)
    expect(game.position.x[1] - before).toBeCloseTo(speed, 0)
    expect(statesIn(game)).toEqual({ [state]: 1 })
  })

  test.each(['paint-wall', 'paint-mud'])('is carried out round a line from %s that cuts its way', (brush) => {
    const game = create(1, ['1'.padEnd(20, '.'), ...meadow(20, 4)])
    act(game, 19.5, 0.5, 'select-all', 'order')
    run(game, 1)
    act(game, 10.4, 0.4, 'anchor')
    act(game, 10.4, 2.4, brush)
    const grounds = new Set()
    run(game, 9, () => grounds.add(game.terrain.at(...(cellOf(game, 1).map(Math.floor) as [number, number]))))
    expect([[...grounds], statesIn(game)]).toEqual([['.'], { Hold: 1 }])
  })
})

test('without avoidance, squads that swap places overlap many times as much', () => {
  const [on, off] = ['avoidance-on', 'avoidance-off'].map((setting) => {
    const game = create(36)
    act(game, 7, 22, setting, 'select-squad')
    act(game, ...RED_CAMP, 'order', 'select-squad')
    act(game, 7, 22, 'order')
    let overlaps = 0
    run(game, 8, () => (overlaps += game.overlapping().length))
    return overlaps
  })
  expect(off).toBeGreaterThan(500)
  expect(on).toBeLessThan(off / 10)
})

describe('painting', () => {
  function painted(plan, brush, from, to) {
    const game = create(1, plan)
    act(game, from[0], from[1], 'anchor')
    act(game, to[0], to[1], brush)
    return planIn(game)
  }

  test('a slanted wall has no diagonal gaps', () => {
    expect(painted(meadow(4, 3), 'paint-wall', [0.5, 0.5], [3.5, 2.5])).toEqual(['##..', '.##.', '..##'])
  })

  test('a road is two cells wide, bridges water and leaves walls', () => {
    const plan = Array(3).fill('.%~#.')
    expect(painted(plan, 'paint-road', [1, 1], [4, 1])).toEqual(['==H#=', '==H#=', '.%~#.'])
  })

  test('erasing leaves grass, or the water under a bridge', () => {
    expect(painted(['.#%=H~T+'], 'erase', [0.5, 0.5], [7.5, 0.5])).toEqual(['....~~..'])
  })

  test('a point far off the field paints up to the edge', () => {
    expect(painted(meadow(4, 2), 'paint-wall', [2.5, 0.5], [1e300, 0.5])).toEqual(['..##', '....'])
  })

  test('units under a new wall step out of it', () => {
    const game = create(72)
    act(game, 2, 5.5, 'anchor')
    act(game, 13, 5.5, 'paint-wall')
    const buried = () =>
      game.agents.filter((unit) => game.terrain.under({ x: game.position.x[unit], y: game.position.y[unit] }) === '#')
    expect(buried().length).toBeGreaterThan(3)
    run(game, 0.5)
    expect(buried()).toEqual([])
  })
})

test('the automatic player marches every squad, in every formation', () => {
  const game = create(24)
  const formations = new Set()
  for (let tick = 0; tick < 360; tick++) {
    step(game, autoFrame(game, 1 / 60))
    formations.add(game.player.formation)
  }
  expect([formations.size, game.player.orders, statesIn(game).Roam]).toEqual([3, 3, undefined])
})

test('the birds keep flying, together and over the field', () => {
  const game = create(1)
  const { birds, position } = game.sky.flock
  const mean = (column) => birds.reduce((sum, bird) => sum + column[bird], 0) / birds.length
  let last = [mean(position.x), mean(position.y)]
  for (let lap = 0; lap < 20; lap++) {
    run(game, 2)
    const [x, y] = [mean(position.x), mean(position.y)]
    expect(Math.hypot(x - last[0], y - last[1])).toBeGreaterThan(CELL)
    expect(Math.max(...birds.map((bird) => Math.hypot(position.x[bird] - x, position.y[bird] - y)))).toBeLessThan(
      8 * CELL,
    )
    expect(Math.hypot(x - game.width / 2, y - game.height / 2)).toBeLessThan(0.6 * game.width)
    last = [x, y]
  }
})

describe("a visitor's level", () => {
  const level = levelOf(['1.....#.....', '......+.....', '......+.....', '......#.....', ...meadow(12, 4)])
  const setup = { agents: 6, seed: 1, level, backend }

  test('is saved with what was painted on it, and plays on the same', () => {
    const game = squads.create(setup)
    act(game, 3, 6, 'anchor', 'paint-mud', 'line', 'avoidance-off')
    act(game, 6.5, 1.5, 'door')
    act(game, 10, 2, 'select-all', 'order')
    run(game, 1)
    const loaded = loadScene(Buffer.from(saveScene(squads, setup, game)))
    expect(loaded.setup.level).toEqual(level)
    expect(planIn(loaded.simulation)).toEqual(planIn(game))
    for (const each of [game, loaded.simulation]) {
      act(each, 6.5, 1.5, 'door')
      run(each, 3)
    }
    expect(hashState(loaded.simulation.behavior)).toBe(hashState(game.behavior))
  })

  test('of version 1 opens from a saved scene, whose squad is on its way', () => {
    const { simulation: game } = loadScene(
      readFileSync(new URL('../../fixtures/squads/saved-level-version-1.json', import.meta.url)),
    )
    expect(game.agents.map((unit) => cellOf(game, unit)[0] > 5)).toContain(false)
    run(game, 10)
    expect(planIn(game)).toEqual(['....#.....', '..../..=H~', '..../..=H~', '%%..#....T', '%%..#.###T'])
    expect(game.agents.map((unit) => cellOf(game, unit)[0] > 5)).toEqual([true, true, true, true])
  })

  test('of version 1 replays from its recording', () => {
    const stored = readFileSync(new URL('../../fixtures/squads/recording-level-version-1.json', import.meta.url))
    const recording = readRecording(stored)
    const { scene, setup } = chooseScene(recording)
    expect(JSON.parse(writeRecording(scene, setup, recording.frames))).toEqual(JSON.parse(String(stored)))
    const game = scene.create({ ...setup, backend })
    for (const frame of recording.frames) step(game, frame)
    run(game, 10)
    expect(planIn(game)).toEqual(['....#.....', '..../..=H~', '..../..=H~', '%%..#....T', '%%..#.###T'])
    expect(game.agents.map((unit) => cellOf(game, unit)[0] > 5)).toEqual([true, true, true, true])
  })

  test.each([
    [{ version: 2 }, /the level has version 2.*upgrade/],
    [{ plan: [] }, /level\.plan must have from 1 to 512 columns and rows/],
    [{ plan: ['.'.repeat(513)] }, /got 513 × 1/],
    [{ plan: ['..', '.'] }, /level\.plan\[1\] must be 2 characters/],
    [{ plan: ['.?'] }, /level\.plan\[0\] must be 2 characters from/],
    [{ name: 7 }, /level\.name must be a string/],
  ])('is refused with its cause: %#', (changes, cause) => {
    expect(() => chooseScene({ scene: 'squads', level: { ...level, ...changes } })).toThrow(cause)
  })

  test('is refused if it has no room, or by a scene that takes none', () => {
    expect(() => create(1, ['##'])).toThrow('the level has no floor')
    expect(() => create(50, meadow(3, 3))).toThrow(/the level has room for \d+ units, not 50/)
    expect(() => chooseScene({ scene: 'town', level })).toThrow('the scene town takes no level')
  })

  test('starts the squads in its largest region, with no ogre where none fits', () => {
    const game = create(9, ['..#...........', '###.#########.', '###...........'])
    expect(game.agents.filter((unit) => cellOf(game, unit)[0] < 3 || game.isOgre[unit])).toEqual([])
  })
})
