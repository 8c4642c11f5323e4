import {
  type Brain,
  type Case,
  FEW,
  type Figure,
  type FindRow,
  MANY,
  type Subject,
  scalingTargets,
  type Target,
  timeRatio,
} from '../harness/case.js'
import { loadDetour, SAMPLING } from './detour.js'
import { detourEngine, type Engine, picketEngine } from './engines.js'
import { playOut } from './outcome.js'
import { createRooms, type Rooms, SCENARIOS, type Scenario, STEP } from './scenarios.js'

const AGENTS = 200
const CROSSING = SCENARIOS[2]!
const [OFF, AT_REST] = ['avoidance off', 'at rest']

/** Plays a scenario over and over. Its copies start over in turn, so that every tick has much the same work. */
function repeating(scenario: Scenario, { agents }: Rooms, engine: Engine): Brain {
  const size = scenario.trips.length
  const copies = Math.ceil(agents.length / size)
  const period = Math.round(scenario.releaseSeconds[0]! / STEP) | 1
  let ticks = 0
  let attached = 0
  return {
    attach: () => engine.send(attached++),
    sense() {
      engine.readBack?.()
      ticks++
      for (let copy = 0; copy < copies; copy++) {
        if ((ticks + Math.floor((copy * period) / copies)) % period !== 0) continue
        for (let index = copy * size; index < Math.min(agents.length, (copy + 1) * size); index++) engine.send(index)
      }
    },
    tick: () => engine.tick(STEP),
  }
}

/** The worst of each figure over the scenario's runs. */
function qualityOf(scenario: Scenario, createEngine: (rooms: Rooms) => Engine): Record<string, number> {
  const outcomes = scenario.releaseSeconds.map((releaseSeconds, run) => {
    const rooms = createRooms(scenario, scenario.trips.length, run)
    const outcome = playOut(rooms, createEngine(rooms), STEP)
    return { ...outcome, slowdown: outcome.seconds / releaseSeconds }
  })
  const names = ['seconds', 'slowdown', 'stranded', 'overlap', 'reversal'] as const
  return Object.fromEntries(names.map((name) => [name, Math.max(...outcomes.map((outcome) => outcome[name]))]))
}

const byDetour = ({ name }: Scenario): string => `${name}, its own way`
const byMedium = ({ name }: Scenario): string => `${name}, another way`
const mediumEngine = (rooms: Rooms): Engine => detourEngine(rooms, SAMPLING.medium)

function subjectsOn(scenario: Scenario): Subject<Rooms>[] {
  const subject = (name: string, variant: string, createEngine: (rooms: Rooms) => Engine): Subject<Rooms> => ({
    name,
    variant,
    maxAgents: FEW,
    createGame: (agents) => createRooms(scenario, agents),
    start: (rooms) => ({
      ...repeating(scenario, rooms, createEngine(rooms)),
      figures: () => qualityOf(scenario, createEngine),
    }),
  })
  return [
    subject('picket', scenario.name, picketEngine),
    { ...subject('detour-crowd', byDetour(scenario), detourEngine), load: loadDetour },
    {
      ...subject('detour-crowd-medium', byMedium(scenario), mediumEngine),
      start: (rooms) => repeating(scenario, rooms, mediumEngine(rooms)),
      load: loadDetour,
    },
  ]
}

function targetsOn(find: FindRow, scenario: Scenario): (Target | Figure)[] {
  const picket = find('picket', { variant: scenario.name, agents: AGENTS })
  const detour = find('detour-crowd', { variant: byDetour(scenario), agents: AGENTS })
  const measures = [
    ['stranded', 'stranded', 0],
    ['seconds', 'seconds until 95% have arrived', undefined],
    ['slowdown', "that time over the first release's", 1.25],
    ['overlap', 'percent of agent ticks that overlap', scenario.maxOverlap],
    ['reversal', 'percent that reverse', 0.2],
  ] as const
  const targets: (Target | Figure)[] = [
    { what: 'times cheaper than DetourCrowd', value: timeRatio(detour, picket), is: 'at least', bound: 5 },
    {
      what: 'the same, with its medium sampling',
      value: timeRatio(find('detour-crowd-medium', { variant: byMedium(scenario), agents: AGENTS }), picket),
    },
    ...measures.map(([name, what, bound]) => ({
      what,
      value: picket?.figures?.[name] ?? Number.NaN,
      ...(bound !== undefined && { is: 'at most' as const, bound }),
    })),
    ...measures
      .filter(([name]) => name !== 'slowdown')
      .map(([name, what]) => ({ what: `DetourCrowd's ${what}`, value: detour?.figures?.[name] ?? Number.NaN })),
  ]
  return targets.map((target) => ({ ...target, what: `${scenario.name}: ${target.what}` }))
}

export const crowds: Case<Rooms> = {
  name: 'crowds',
  summary: 'walkers who meet head-on, cross a circle, cross as two blocks, pass in a corridor, and queue at a door',
  states: ['Walk'],
  sizes: [AGENTS],
  // So few agents take this long to get V8 to compile what runs once a tick.
  settlingTicks: 1500,
  subjects: SCENARIOS.flatMap(subjectsOn),
  createGame: (agents) => createRooms(CROSSING, agents),
  targets: (find) => SCENARIOS.flatMap((scenario) => targetsOn(find, scenario)),
}

export const crossings: Case<Rooms> = {
  name: 'crossings',
  summary: 'many rooms, in each of which two blocks of 100 walkers cross',
  states: ['Walk'],
  sizes: [FEW, MANY],
  settlingTicks: 700,
  subjects: [
    { name: 'picket', start: (rooms) => repeating(CROSSING, rooms, picketEngine(rooms)) },
    { name: 'picket', variant: OFF, start: (rooms) => repeating(CROSSING, rooms, picketEngine(rooms, false)) },
    {
      name: 'picket',
      variant: AT_REST,
      start(rooms) {
        const engine = picketEngine({ ...rooms, trips: rooms.trips.map(({ from }) => ({ from, to: from })) })
        const { attach, tick } = repeating(CROSSING, rooms, engine)
        return { attach, tick }
      },
    },
  ],
  createGame: (agents) => createRooms(CROSSING, agents),
  targets(find) {
    const costOf = (variant: string): number =>
      timeRatio(find('picket', { agents: MANY, variant }), find('picket', { agents: MANY }))
    return [
      ...scalingTargets(find),
      { what: 'the share of that cost with avoidance off', value: costOf(OFF) },
      { what: 'the share for walkers at rest', value: costOf(AT_REST) },
    ]
  },
}
