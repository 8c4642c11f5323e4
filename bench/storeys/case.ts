import { loadDetour, SAMPLING } from '../crowds/detour.js'
import { STEP } from '../crowds/scenarios.js'
import { type Brain, type Case, noAllocation, type Subject, timeRatio } from '../harness/case.js'
import { detourEngine, type Engine, navcatEngine, picketEngine } from './engines.js'
import { createTower, HEIGHT, RADIUS, type Tower } from './tower.js'

const AGENTS = 1000
/** Within this of its stop, a walker is sent on to the next. */
const NEAR = 2 * RADIUS
/** The figures are taken over so many ticks. */
const COUNTED_TICKS = 600

/** Sends each walker round its stops. Orders are given within the timed tick. */
function touring({ agents, position, stops }: Tower, engine: Engine): Brain {
  const legs = new Int32Array(agents.length)
  const due = new Int32Array(agents.length)
  let dueCount = 0
  let attached = 0
  const goalOf = (index: number) => stops[index]![legs[index]! % stops[index]!.length]!
  const sense = (): void => {
    engine.readBack?.()
    dueCount = 0
    for (let index = 0; index < attached; index++) {
      const [goal, entity] = [goalOf(index), agents[index]!]
      const isNear = (position.x[entity]! - goal.x) ** 2 + (position.z[entity]! - goal.z) ** 2 < NEAR * NEAR
      if (isNear && Math.abs(position.y[entity]! - goal.y) < HEIGHT / 2) due[dueCount++] = index
    }
  }
  const tick = (): void => {
    for (let i = 0; i < dueCount; i++) {
      legs[due[i]!]!++
      engine.send(due[i]!, goalOf(due[i]!))
    }
    dueCount = 0
    engine.tick(STEP)
  }
  const trips = (): number => legs.reduce((sum, count) => sum + count, 0)
  return {
    attach: () => void attached++,
    sense,
    tick,
    figures() {
      const before = trips()
      for (let i = 0; i < COUNTED_TICKS; i++) {
        sense()
        tick()
      }
      return { trips: ((trips() - before) / agents.length) * (60 / (COUNTED_TICKS * STEP)) }
    },
  }
}

const PEERS = [
  ['detour-crowd', 'DetourCrowd', (tower: Tower) => detourEngine(tower, SAMPLING.high)],
  ['detour-crowd-medium', 'DetourCrowd with medium sampling', (tower: Tower) => detourEngine(tower, SAMPLING.medium)],
  ['navcat-crowd', "navcat's crowd", (tower: Tower) => navcatEngine(tower, SAMPLING.medium)],
] as const

export const storeys: Case<Tower> = {
  name: 'storeys',
  summary: 'walkers who go from room to room on a 3D navmesh of three storeys, by ramps and stairs',
  states: ['Walk'],
  sizes: [AGENTS],
  settlingTicks: 450,
  subjects: [
    { name: 'picket', maxAgents: 20_000, start: (tower) => touring(tower, picketEngine(tower)) },
    ...PEERS.map(
      ([name, variant, createEngine]): Subject<Tower> => ({
        ...{ name, variant, maxAgents: 2 * AGENTS, slow: true, load: loadDetour },
        start: (tower) => touring(tower, createEngine(tower)),
      }),
    ),
  ],
  createGame: createTower,
  targets(find) {
    const picket = find('picket', { agents: AGENTS })
    const rows = PEERS.map(([name, variant]) => find(name, { variant, agents: AGENTS }))
    return [
      ...PEERS.map(([, variant], i) => ({
        what: `cost over that of ${variant}`,
        value: timeRatio(picket, rows[i]),
        ...(i === 0 && { is: 'at most' as const, bound: 0.33 }),
      })),
      noAllocation(picket),
      { what: 'trips that a walker ends in a minute', value: picket?.figures?.trips ?? Number.NaN },
      ...PEERS.map(([, variant], i) => ({
        what: `the same with ${variant}`,
        value: rows[i]?.figures?.trips ?? Number.NaN,
      })),
    ]
  },
}
