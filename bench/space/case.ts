import { createNeighbourGrid } from 'picket-ai/spatial'
import { type Case, FEW, MANY, type Subject, scalingTargets } from '../harness/case.js'
import { createFloor, type Floor } from '../navigation/floor.js'

const REACH = 100
const [ALONE, SEES, BLOCKED] = [0, 1, 2]

/** Not a literal, whose fields V8 boxes once any `{ x, y }` in the program has held columns. */
class Place {
  x = Number.NaN
  y = Number.NaN
}

const picket: Subject<Floor> = {
  name: 'picket',
  start({ agents, walls, position, state }) {
    const grid = createNeighbourGrid({ position, cellSize: REACH })
    const [here, there] = [new Place(), new Place()]
    let asker = 0
    const isOther = (entity: number): boolean => entity !== asker
    const look = (entity: number): number => {
      asker = entity
      here.x = position.x[entity]!
      here.y = position.y[entity]!
      const nearest = grid.nearest(here, REACH, isOther)
      if (nearest === null) return ALONE
      there.x = position.x[nearest]!
      there.y = position.y[nearest]!
      return walls.lineOfSight(here, there) ? SEES : BLOCKED
    }
    return {
      attach() {},
      sense() {
        for (const entity of agents) position.x[entity]! += entity % 2 === 0 ? 0.25 : -0.25
      },
      tick() {
        grid.rebuild(agents)
        for (let i = 0; i < agents.length; i++) state[agents[i]!] = look(agents[i]!)
      },
    }
  },
}

export const space: Case<Floor> = {
  name: 'space',
  summary: 'the neighbour grid is rebuilt, and every guard finds its nearest and casts a ray to it',
  states: ['Alone', 'Sees', 'Blocked'],
  sizes: [FEW, MANY],
  settlingTicks: 0,
  subjects: [picket],
  createGame: createFloor,
  targets: scalingTargets,
}
