import { expect, test, vi } from 'vitest'
import { coverQuery, runQuery } from '../../src/eqs/index.js'
import { CellSearch } from '../../src/navigation/grid/cell-search.js'
import { PortalSearch } from '../../src/navigation/grid/portal-search.js'
import { createNavGrid } from '../../src/navigation/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { game, query } from './support.js'

/** Open floor with a wall down the middle, but for `gaps`. */
function divided(side, gaps) {
  const walls = createWalls({ columns: side, rows: side, cellSize: 1 })
  for (let row = 0; row < side; row++) walls.setBlocked(side / 2, row, !gaps.includes(row))
  return walls
}

/** Returns a function that gives the cells and portals searched since its last call. */
function countSearched() {
  const spies = [vi.spyOn(CellSearch.prototype, 'settle'), vi.spyOn(PortalSearch.prototype, 'settleNext')]
  return () => {
    const count = spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0)
    for (const spy of spies) spy.mockClear()
    return count
  }
}

test('the budget bounds a tick in which 20 agents look for cover behind a long wall', () => {
  const walls = divided(512, [511])
  const cover = coverQuery({ from: { key: 'goal' }, radius: 12 })
  const { queries, behavior, agent, step } = game(
    { cover },
    { map: createNavGrid(walls), lineOfSight: walls.lineOfSight },
  )
  const searched = countSearched()
  const agents = Array.from({ length: 20 }, (_, i) =>
    agent(254.5, 20.5 + i, runQuery({ query: 'cover', into: 'spot' }), { goal: { x: 230, y: 30 } }),
  )
  const ticks = Array.from({ length: 40 }, () => {
    step()
    return searched()
  })
  // 2,000 items of 4 cells each, and the last item may overdraw them.
  expect(Math.max(...ticks)).toBeLessThan(8000 + 2048)
  expect(ticks[1]).toBeGreaterThan(2000)
  expect(agents.filter((entity) => behavior.get(entity, 'spot').x > 257)).toHaveLength(20)
  expect(queries.pending).toBeLessThanOrEqual(20)
})

const lengths = (fields?) =>
  query({ type: 'grid', radius: 8, spacing: 1 }, { type: 'pathLength', score: {}, ...fields })
const valueAt = (queries, querier, x, y, name = 'lengths') =>
  queries.explain(name, querier).find((item) => item.x === x && item.y === y).tests[0].value

test('one flood serves all of the items, and no cell is searched twice', () => {
  const { queries, put } = game({ lengths: lengths() }, { map: createNavGrid(divided(64, [30])) })
  const querier = put(30.5, 28.5)
  const searched = countSearched()
  const behind = queries.run('lengths', querier, { mode: 'all' }).filter(({ x }) => x > 33)
  expect(behind).toHaveLength(6 * 17)
  expect(searched()).toBeLessThan(800)
})

test('path tests use the costs, a radius, and the map from setMap', () => {
  const map = createNavGrid(divided(64, [28, 33, 34, 35]))
  const { queries, put } = game({ lengths: lengths(), wide: lengths({ radius: 1.2 }) }, { map })
  const querier = put(28.5, 28.5)
  const across = (name?) => valueAt(queries, querier, 36.5, 28.5, name)
  expect(across()).toBe(8)
  expect(across('wide')).toBeGreaterThan(14)
  map.setCost(32, 28, 3)
  expect(across()).toBeCloseTo(10, 5)
  map.setCost(32, 28, 100)
  expect(across()).toBeCloseTo(13.4, 0)
  queries.setMap(createNavGrid(createWalls({ columns: 64, rows: 64, cellSize: 1 })))
  expect([across(), across('wide')]).toEqual([8, 8])
})
