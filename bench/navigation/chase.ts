import { addEntity } from 'bitecs'
import { createNavGrid, createNavigation } from 'picket-ai/navigation'
import { type Case, DT, noAllocation, type Subject, timeRatio } from '../harness/case.js'
import { CELL, ROOM } from '../harness/rooms.js'
import { createFloor, type Floor, RADIUS, SPEED } from './floor.js'

const SHARED = 'shared flow fields'
const EACH = 'a path each'
/** Each guard is ordered after the target afresh once in so many ticks. */
const REPATH_TICKS = 30

/** With no budget, every route is found in the tick that asks for it, so both variants have done the same job. */
function picket(variant: string, flowFields: number): Subject<Floor> {
  return {
    name: 'picket',
    variant,
    start({ world, agents, walls, position }) {
      const map = createNavGrid(walls, { clearance: RADIUS, flowFields })
      const navigation = createNavigation(world, { map, position, speed: SPEED, budget: Infinity })
      const target = addEntity(world)
      const doorways = (ROOM * Math.floor(walls.rows / ROOM / 2) + 6.5) * CELL
      let ticks = 0
      return {
        attach: (entity) => navigation.add(entity),
        sense() {
          // It runs along a line of doorways, faster than the guards.
          position.x[target] = (doorways + ++ticks * 2 * SPEED * DT) % (walls.columns * CELL)
          position.y[target] = doorways
        },
        tick() {
          for (let i = ticks % REPATH_TICKS; i < agents.length; i += REPATH_TICKS) {
            // A repeated order would keep its path.
            navigation.stop(agents[i]!)
            navigation.moveTo(agents[i]!, target)
          }
          navigation.tick(DT)
        },
      }
    },
  }
}

export const chase: Case<Floor> = {
  name: 'chase',
  summary: 'guards who all chase one running target through rooms, each asking the way twice a second',
  states: ['Chase'],
  sizes: [10_000],
  settlingTicks: 60,
  subjects: [picket(SHARED, 16), picket(EACH, 0)],
  createGame: createFloor,
  targets(find) {
    const [shared, each] = [SHARED, EACH].map((variant) => find('picket', { variant }))
    return [
      { what: 'times cheaper than a path each', value: timeRatio(each, shared), is: 'at least', bound: 20 },
      noAllocation(shared),
    ]
  },
}
