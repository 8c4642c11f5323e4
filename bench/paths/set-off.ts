import { createNavGrid, createNavigation } from 'picket-ai/navigation'
import { type Case, DT, noAllocation, type Subject } from '../harness/case.js'
import { nanosecondsOf, quantile } from '../harness/meters.js'
import { createLevel } from './levels.js'
import { createTrips, put, SIDE, SPEED, type Trips } from './trips.js'

const WALKERS = 500
/** Everyone gets a new order once in so many ticks. */
const ROUND = 60
/** Different rounds of orders, which take turns. */
const ROUNDS = 7

const picket: Subject<Trips> = {
  name: 'picket',
  maxAgents: 10_000,
  start({ world, agents, walls, position, trips }) {
    const navigation = createNavigation(world, { map: createNavGrid(walls), position, speed: SPEED })
    let ticks = 0
    const tripOf = (index: number) => trips[(Math.floor((ticks - 1) / ROUND) * agents.length + index) % trips.length]!
    const hasSetOff = (entity: number, index: number): boolean =>
      position.x[entity] !== tripOf(index).from.x || position.y[entity] !== tripOf(index).from.y
    function tick(): void {
      if (ticks++ % ROUND === 0) {
        for (let index = 0; index < agents.length; index++) {
          navigation.stop(agents[index]!)
          put(position, agents[index]!, tripOf(index).from)
          navigation.moveTo(agents[index]!, tripOf(index).to)
        }
      }
      navigation.tick(DT)
    }
    function playRound(): { waited: number; spike: number } {
      const times: number[] = []
      let waited = 1
      while (times.length < ROUND) {
        times.push(nanosecondsOf(tick))
        if (!agents.every(hasSetOff)) waited++
      }
      return { waited, spike: quantile(times, 1) / quantile(times, 0.5) }
    }
    return {
      attach: (entity) => navigation.add(entity),
      tick,
      figures() {
        while (ticks % ROUND !== 0) tick()
        const rounds = Array.from({ length: ROUNDS }, playRound)
        const spikes = rounds.map(({ spike }) => spike)
        return {
          ticksWaited: Math.max(...rounds.map(({ waited }) => waited)),
          medianSpike: quantile(spikes, 0.5),
          worstSpike: quantile(spikes, 1),
        }
      },
    }
  },
}

export const setOff: Case<Trips> = {
  name: 'set-off',
  summary: 'walkers in rooms of 512 × 512 cells, who all get far goals of their own at once, every second',
  states: ['Walk'],
  sizes: [WALKERS],
  settlingTicks: 25 * ROUND,
  subjects: [picket],
  createGame: (agents) => createTrips(createLevel('rooms', SIDE), agents, ROUNDS * agents),
  targets(find) {
    const row = find('picket', { agents: WALKERS })
    const { ticksWaited = Number.NaN, medianSpike = Number.NaN, worstSpike = Number.NaN } = row?.figures ?? {}
    return [
      { what: 'ticks until all are under way', value: ticksWaited, is: 'at most', bound: ROUND },
      { what: "a second's worst tick over its median", value: medianSpike, is: 'at most', bound: 5 },
      { what: `the same in the worst of ${ROUNDS} seconds`, value: worstSpike },
      noAllocation(row),
    ]
  },
}
