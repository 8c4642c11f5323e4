import { describe, expect, test } from 'vitest'
import { coverQuery, createQueries, runQuery } from '../../src/eqs/index.js'
import { defineTree, key, restoreSnapshot, takeSnapshot, wait } from '../../src/index.js'
import { createNavGrid } from '../../src/navigation/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { rayLog, space, UPS } from '../support/space.js'

const idle = defineTree('idle', wait({ seconds: 1000 }))
const ask = (into, mode?) => defineTree('ask', runQuery({ query: 'it', into, mode }))
const CIRCLE = { type: 'circle', radius: 2, points: 2 }
const OTHERS = { type: 'entities', set: 'others' }

describe.each(UPS)('with %s up', (up) => {
  function scene(generator, tests = [], options = {}) {
    const s = space(up, { spot: key.vec3(), flat: key.vec2(), enemy: key.entity(), list: key.object() })
    const others = []
    const queries = createQueries(s.behavior, {
      ...{ position: s.position, facing: s.facing, up, sets: { others: () => others } },
      queries: { it: { version: 1, generator, tests: tests.map((one) => ({ score: {}, ...one })) } },
      ...options,
    })
    const querier = s.body(5, 6, 10)
    s.behavior.attach(querier, idle)
    return {
      ...{ ...s, queries, querier },
      other: (x, y, height) => others[others.push(s.body(x, y, height)) - 1],
      places: () => queries.explain('it', querier).map(({ x, y, z }) => ({ x, y, z })),
      values: () => queries.explain('it', querier).map((item) => item.tests.map(({ value }) => value)),
      tick() {
        s.behavior.tick(0.1)
        queries.tick(0.1)
      },
    }
  }

  test('a trace with a size tries the middle and both sides, at its own height', () => {
    const ends = []
    const lineOfSight = (_, to) => ends.push({ ...to }) === 3
    const s = scene({ ...CIRCLE, points: 1 }, [{ type: 'trace', radius: 0.5, height: 2 }], {
      lineOfSight,
      targetHeight: 1,
    })
    expect(s.values()).toEqual([[1]])
    expect(ends).toEqual([6, 6.5, 5.5].map((y) => s.at(7, y, 12)))
    const { tests } = coverQuery({ from: { key: 'enemy' }, radius: 9, body: { radius: 0.5, height: 2 } })
    expect(tests).toMatchObject([{ type: 'trace', radius: 0.5, height: 2 }, { type: 'pathLength', radius: 0.5 }, {}])
  })

  test("items are on the game's axes, at their centre's height, wherever they come out", () => {
    const seen = []
    const s = scene(CIRCLE, [{ type: 'custom', name: 'own' }], { tests: { own: (item) => -seen.push({ ...item }) } })
    const items = [s.at(7, 6, 10), s.at(3, 6, 10)].map((place) => ({ ...place, entity: null }))
    expect(s.queries.run('it', s.querier)).toEqual([{ ...items[0], score: 1 }])
    expect(seen).toEqual(items)
    expect(s.queries.shapes()).toMatchObject([7, 3, 7].map((x) => ({ x, y: 6, height: 10 })))
    const [one, all] = [s.body(5, 6, 10), s.body(5, 6, 10)]
    s.behavior.attach(one, ask('spot'))
    s.behavior.attach(all, ask('list', 'all'))
    s.tick()
    s.tick()
    expect(s.behavior.get(one, 'spot')).toEqual(s.at(7, 6, 10))
    expect(s.behavior.get(all, 'list')).toMatchObject(items)
    expect(() => s.behavior.attach(s.body(0, 0, 0), ask('flat'))).toThrow('key.vec3()')
  })

  test('radii, distance, dot and overlap measure in space', () => {
    const tests = [{ type: 'distance' }, { type: 'dot' }, { type: 'overlap', set: 'others', radius: 1 }]
    const s = scene({ ...OTHERS, radius: 5 }, tests)
    for (const height of [14, 6, 14.5]) s.other(5, 9, height)
    s.turn(s.querier, 0, 0, 2)
    expect(s.places()).toEqual([s.at(5, 9, 6), s.at(5, 9, 14)])
    expect(s.values()).toEqual([
      [5, -0.8, 0],
      [5, 0.8, 1],
    ])
  })

  test('a cone keeps to the ground, whatever the height of its heading', () => {
    const s = scene({ type: 'cone', toward: { key: 'spot' }, radius: 2, halfAngle: 0, rings: 1, points: 1 })
    s.behavior.set(s.querier, 'spot', s.at(5, 7, 90))
    expect(s.places()).toEqual([s.at(5, 8, 10)])
    s.behavior.set(s.querier, 'spot', s.at(5, 6, 90))
    expect(s.places()).toEqual([])
  })

  test('a trace has raised ends, and the entities at them', () => {
    const firstRay = (generator, from) => {
      const { rays, lineOfSight } = rayLog()
      const s = scene(generator, [{ type: 'trace', from }], { lineOfSight, eyeHeight: 1.5, targetHeight: 1 })
      const enemy = s.other(1, 2, 3)
      s.behavior.set(s.querier, 'enemy', enemy)
      s.values()
      return rays[0].map((value) => (value === enemy ? 'enemy' : value === s.querier ? 'querier' : value))
    }
    const { at } = space(up)
    expect(firstRay(CIRCLE, { key: 'enemy' })).toEqual([at(1, 2, 4.5), at(7, 6, 11), 'enemy', 'querier'])
    expect(firstRay(CIRCLE, { set: 'others' })).toEqual([at(1, 2, 4.5), at(7, 6, 11), 'enemy', 'querier'])
    expect(firstRay(CIRCLE, { key: 'spot' })).toEqual([at(0, 0, 1.5), at(7, 6, 11), null, 'querier'])
    for (const generator of [OTHERS, { type: 'current', of: { key: 'enemy' } }]) {
      expect(firstRay(generator, 'querier')).toEqual([at(5, 6, 11.5), at(1, 2, 4), 'querier', 'enemy'])
    }
  })

  test("each point is projected from its own centre's floor in its own turn, also after a restore", () => {
    let calls = 0
    const [a, b] = [0, 1].map(() => {
      const map = createNavGrid(createWalls({ columns: 20, rows: 20, cellSize: 1 }))
      map.inner.base.floors = {
        leeway: 1,
        project(from, to) {
          calls++
          to.height = from.height + (to.x - from.x) / 2
        },
      }
      const s = scene({ ...CIRCLE, around: { set: 'others' } }, [], { map, budget: 1 })
      s.other(5, 5, 0)
      s.other(9, 5, 20)
      return s
    })
    const tree = ask('list', 'all')
    a.behavior.detach(a.querier)
    a.behavior.attach(a.querier, tree)
    a.tick()
    expect(calls).toBe(1)
    restoreSnapshot(b.behavior, JSON.stringify(takeSnapshot(a.behavior)), { trees: [tree] })
    for (let i = 0; i < 4; i++) b.tick()
    const places = [b.at(7, 5, 1), b.at(3, 5, -1), b.at(11, 5, 21), b.at(7, 5, 19)]
    expect(b.behavior.get(b.querier, 'list')).toMatchObject(places)
  })
})
