import { cos, createRandom, sin, type Vec2 } from 'picket-ai'
import { createWalls, type Walls } from 'picket-ai/spatial'
import type { Game } from '../harness/case.js'
import { emptyPoints, type Points, spawn } from '../harness/spawn.js'

export const RADIUS = 0.4
export const SPEED = 3
export const STEP: number = 1 / 30
const SPACING = 1.2
/** Each run but the first moves the starts by up to this on each axis, since a crowd's outcome is chaotic. */
const JITTER = 0.05

export interface Trip {
  readonly from: Vec2
  readonly to: Vec2
}

export interface Scenario {
  readonly name: string
  readonly columns: number
  readonly rows: number
  readonly trips: readonly Trip[]
  isWall?(column: number, row: number): boolean
  /** For each run: until 95% had arrived in Picket's first release, which only pushed walkers apart. */
  readonly releaseSeconds: readonly number[]
  /** The target, in percent of agent ticks. */
  readonly maxOverlap: number
}

/** A block of walkers, who each go the same way. */
function block(count: number, across: number, corner: Vec2, way: Vec2): Trip[] {
  return Array.from({ length: count }, (_, i) => {
    const from = { x: corner.x + (i % across) * SPACING, y: corner.y + Math.floor(i / across) * SPACING }
    return { from, to: { x: from.x + way.x, y: from.y + way.y } }
  })
}

export const SCENARIOS: readonly Scenario[] = [
  {
    name: 'head-on',
    columns: 30,
    rows: 10,
    trips: [...block(1, 1, { x: 5, y: 5 }, { x: 20, y: 0 }), ...block(1, 1, { x: 25, y: 5 }, { x: -20, y: 0 })],
    releaseSeconds: [7, 7, 7, 7, 7],
    maxOverlap: 0,
  },
  {
    name: 'circle',
    columns: 60,
    rows: 60,
    trips: Array.from({ length: 100 }, (_, i) => {
      const angle = (i / 50 - 1) * Math.PI
      const [x, y] = [25 * cos(angle), 25 * sin(angle)]
      return { from: { x: 30 + x, y: 30 + y }, to: { x: 30 - x, y: 30 - y } }
    }),
    releaseSeconds: [24.9, 24.8, 24.3, 24.4, 26.1],
    maxOverlap: 1,
  },
  {
    name: 'crossing',
    columns: 60,
    rows: 60,
    trips: [
      ...block(100, 10, { x: 4.6, y: 24.6 }, { x: 40, y: 0 }),
      ...block(100, 10, { x: 24.6, y: 4.6 }, { x: 0, y: 40 }),
    ],
    releaseSeconds: [23.7, 22, 22.2, 21.7, 21.7],
    maxOverlap: 2,
  },
  {
    name: 'corridor',
    columns: 60,
    rows: 20,
    isWall: (column, row) => column >= 20 && column < 40 && (row < 8 || row >= 12),
    trips: [...block(50, 5, { x: 8, y: 4.6 }, { x: 40, y: 0 }), ...block(50, 5, { x: 47.2, y: 4.6 }, { x: -40, y: 0 })],
    releaseSeconds: [28.6, 25.1, 26.2, 26.7, 26.3],
    maxOverlap: 4,
  },
  {
    name: 'door',
    columns: 61,
    rows: 30,
    isWall: (column, row) => column === 30 && (row < 14 || row >= 16),
    trips: block(200, 10, { x: 12, y: 3.6 }, { x: 28, y: 0 }),
    releaseSeconds: [45.1, 44.3, 45.5, 43.9, 44.4],
    maxOverlap: 8,
  },
]

export interface Rooms extends Game {
  readonly walls: Walls
  readonly position: Points
  /** One for each agent. */
  readonly trips: readonly Trip[]
}

/** As many walled copies of a scenario as it takes to hold the agents. */
export function createRooms(scenario: Scenario, count: number, run = 0): Rooms {
  const { world, agents, length } = spawn(count)
  const copies = Math.ceil(count / scenario.trips.length)
  const across = Math.ceil(Math.sqrt(copies))
  const [width, height] = [scenario.columns + 1, scenario.rows + 1]
  const walls = createWalls({ cellSize: 1, columns: across * width, rows: Math.ceil(copies / across) * height })
  for (let y = 0; y < walls.rows; y++) {
    for (let x = 0; x < walls.columns; x++) {
      const [column, row] = [x % width, y % height]
      walls.setBlocked(x, y, column === width - 1 || row === height - 1 || scenario.isWall?.(column, row) === true)
    }
  }
  const random = createRandom(run)
  const jitter = (): number => (run === 0 ? 0 : JITTER * (2 * random() - 1))
  const position = emptyPoints(length)
  const trips = agents.map((entity, index) => {
    const copy = Math.floor(index / scenario.trips.length)
    const [left, top] = [(copy % across) * width, Math.floor(copy / across) * height]
    const { from, to } = scenario.trips[index % scenario.trips.length]!
    position.x[entity] = left + from.x + jitter()
    position.y[entity] = top + from.y + jitter()
    return { from: { x: position.x[entity]!, y: position.y[entity]! }, to: { x: left + to.x, y: top + to.y } }
  })
  return {
    world,
    agents,
    walls,
    position,
    trips,
    state: new Uint8Array(length),
    written: [position.x, position.y],
    advance() {},
  }
}
