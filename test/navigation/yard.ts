import { addEntity } from 'bitecs'
import fc from 'fast-check'
import { createRandom, key } from '../../src/index.js'
import { createNavGrid, createNavigation } from '../../src/navigation/index.js'
import { createNavMesh } from '../../src/navigation/navmesh/index.js'
import { createWalls } from '../../src/spatial/index.js'
import { setup } from '../support/harness.js'

export const CELL = 10
export const DT = 1 / 60
export const MAPS = [
  ['grid', createNavGrid],
  ['navmesh', createNavMesh],
]

/** Two rooms joined by a door at column 5, row 5, and a closed cell at column 10, row 1. */
export const ROOMS = [
  '.....#...###',
  '.....#...#.#',
  '.....#...###',
  '.....#......',
  '.....#......',
  '............',
  '.....#......',
]

export const open = (columns, rows) => Array.from({ length: rows }, () => '.'.repeat(columns))
export const centre = (column, row) => ({ x: (column + 0.5) * CELL, y: (row + 0.5) * CELL })
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y)

/** A world with walls, navigation and a few keys. */
export const yard = (plan, options?) => yardOn(createWalls({ plan, cellSize: CELL }), options)

export function yardOn(walls, { grid = {}, makeMap = (walls) => createNavGrid(walls, grid), ...options } = {}) {
  const position = { x: new Float32Array(2000), y: new Float32Array(2000) }
  const facing = { x: new Float32Array(2000).fill(1), y: new Float32Array(2000) }
  const game = setup({
    position,
    spot: key.vec2(),
    foe: key.entity(),
    pace: key.f32(60),
    girth: key.f32(),
    route: key.object(),
  })
  const map = makeMap(walls)
  const navigation = createNavigation(game.behavior, { map, position, facing, speed: 60, ...options })
  const at = (entity) => ({ x: position.x[entity], y: position.y[entity] })
  const put = (entity, { x, y }) => {
    position.x[entity] = x
    position.y[entity] = y
    return entity
  }
  const tick = (dt = DT) => {
    game.behavior.tick(dt)
    navigation.tick(dt)
  }
  /** Ticks until `isDone`, and returns how many ticks that took. */
  const until = (isDone, dt = DT, limit = 5000) => {
    for (let ticks = 1; ticks <= limit; ticks++) {
      tick(dt)
      if (isDone()) return ticks
    }
    throw new Error(`not done after ${limit} ticks`)
  }
  const place = (point) => put(addEntity(game.world), point)
  return { ...game, walls, map, navigation, position, facing, at, put, place, tick, until }
}

export const plans = fc
  .tuple(fc.nat(), fc.integer({ min: 4, max: 22 }), fc.integer({ min: 4, max: 22 }), fc.nat(40))
  .map(([seed, columns, rows, percent]) => {
    const random = createRandom(seed)
    const plan = open(columns, rows).map((line) => line.replace(/./g, () => (random() * 100 < percent ? '#' : '.')))
    plan[0] = `.${plan[0].slice(1)}`
    const cells = plan.flatMap((line, row) =>
      [...line].flatMap((mark, column) => (mark === '.' ? [[column, row]] : [])),
    )
    return { plan, cells, seed }
  })

/** A source of points anywhere in the open cells. */
export function pointsIn({ cells, seed }) {
  const random = createRandom(seed, 1)
  return () => {
    const [column, row] = cells[Math.floor(random() * cells.length)]
    return { x: (column + 0.01 + 0.98 * random()) * CELL, y: (row + 0.01 + 0.98 * random()) * CELL }
  }
}

/** The shortest way between the centres of two points' cells, by relaxing every edge until nothing changes. */
export function shortest(plan, from, to) {
  const isOpen = (column, row) => plan[row]?.[column] === '.'
  const lengths = plan.map((line) => [...line].map(() => Infinity))
  lengths[Math.floor(from.y / CELL)][Math.floor(from.x / CELL)] = 0
  for (let changed = true; changed; ) {
    changed = false
    lengths.forEach((line, row) => {
      line.forEach((length, column) => {
        for (let i = 0; i < 9 && length < Infinity; i++) {
          const [x, y] = [column + (i % 3) - 1, row + Math.floor(i / 3) - 1]
          const further = length + Math.hypot(x - column, y - row) * CELL
          if (!(isOpen(x, y) && isOpen(x, row) && isOpen(column, y) && further < lengths[y][x] - 1e-9)) continue
          lengths[y][x] = further
          changed = true
        }
      })
    })
  }
  return lengths[Math.floor(to.y / CELL)][Math.floor(to.x / CELL)]
}

/** Whether a line leaves the open cells, or comes within `margin` of a wall, by sampling it finely. */
export function touchesWall(walls, a, b, margin = 0) {
  const samples = Math.ceil(gap(a, b) * 4) + 1
  for (let i = 0; i <= samples; i++) {
    for (let corner = 0; corner < 4; corner++) {
      const column = Math.floor((a.x + ((b.x - a.x) * i) / samples + (corner & 1 ? margin : -margin)) / CELL)
      const row = Math.floor((a.y + ((b.y - a.y) * i) / samples + (corner & 2 ? margin : -margin)) / CELL)
      if (!(column >= 0 && row >= 0 && column < walls.columns && row < walls.rows) || walls.isBlocked(column, row))
        return true
    }
  }
  return false
}
