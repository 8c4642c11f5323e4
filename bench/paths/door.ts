import { createNavGrid, createNavigation } from 'picket-ai/navigation'
import { type Case, DT, type Subject, timeRatio } from '../harness/case.js'
import { createLevel, ROOM } from './levels.js'
import { createTrips, SIDE, SPEED, type Trips } from './trips.js'

const SIDES = [SIDE, 4 * SIDE]
const variantOf = (side: number): string => `${side} × ${side}`
const gameOf = (side: number) => (agents: number) => createTrips(createLevel('rooms', side), agents, agents)

function picket(side: number): Subject<Trips> {
  return {
    name: 'picket',
    variant: variantOf(side),
    maxAgents: 10_000,
    createGame: gameOf(side),
    start({ world, agents, walls, position, trips }) {
      const navigation = createNavigation(world, { map: createNavGrid(walls), position, speed: SPEED })
      // Every doorway in a wall across the middle, so that most changes alter which regions join.
      const row = side / 2
      const doors = Array.from({ length: side }, (_, column) => column).filter(
        (column) => !walls.isBlocked(column, row),
      )
      let ticks = 0
      return {
        attach: (entity) => navigation.moveTo(entity, trips[entity - agents[0]!]!.to),
        tick() {
          walls.setBlocked(doors[(ticks >> 1) % doors.length]!, row, ticks++ % 2 === 0)
          navigation.tick(DT)
        },
      }
    },
  }
}

export const door: Case<Trips> = {
  name: 'door',
  summary: `a walker among rooms of ${ROOM} cells, where a door opens or shuts on every tick`,
  states: ['Walk'],
  sizes: [1],
  settlingTicks: 0,
  subjects: SIDES.map(picket),
  createGame: gameOf(SIDE),
  targets(find) {
    const [small, large] = SIDES.map((side) => find('picket', { variant: variantOf(side), agents: 1 }))
    return [{ what: 'cost on the map 16 times larger', value: timeRatio(large, small), is: 'at most', bound: 4 }]
  },
}
