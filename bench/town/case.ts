import { autoFrame, MAX_DT, step } from '#demo/scaffold/scene'
import { town as scene, type TownSimulation } from '#demo/scenes/town/simulation'
import { type Case, steadyTicks, timeRatio } from '../harness/case.js'
import { createStage, type Stage, sceneSubject } from '../harness/scene.js'

const AGENTS = 100_000
/** From here, the timed ticks end before the automatic player's first alarm, at 9 s. */
const RUSH_SECONDS = 4
/** From here, they have the alarm in their middle. */
const ALARM_SECONDS = 6.5
const AI = ['lod', 'behavior']
const ALL = ['player', ...AI, 'navigation']
const [WITH_LOD, EVERYONE] = ['AI with level of detail', 'AI with everyone ticked']
const [WHOLE, ALARM] = ['whole tick', 'whole tick, through the first alarm']

/** Long ticks reach it sooner. */
const skipTo =
  (seconds: number) =>
  (simulation: TownSimulation): void => {
    while (simulation.behavior.time < seconds) step(simulation, autoFrame(simulation, MAX_DT))
  }
const skipToRush = skipTo(RUSH_SECONDS)

/** Nor does it pay for the sweep of the levels. */
function skipAndTickEveryone(simulation: TownSimulation): void {
  skipToRush(simulation)
  for (const person of simulation.agents) simulation.lod.remove(person)
}

export const town: Case<Stage> = {
  name: 'town',
  summary: "the town's morning rush: its AI with and without level of detail, its navigation, and the whole tick",
  states: scene.states,
  sizes: [AGENTS],
  settlingTicks: 30,
  subjects: [
    sceneSubject(scene, WITH_LOD, AI, { prelude: skipToRush }),
    sceneSubject(scene, EVERYONE, AI, { prelude: skipAndTickEveryone }),
    sceneSubject(scene, 'navigation', ['navigation'], { prelude: skipToRush }),
    sceneSubject(scene, WHOLE, ALL, { prelude: skipToRush }),
    sceneSubject(scene, ALARM, ALL, { prelude: skipTo(ALARM_SECONDS) }),
  ],
  createGame: createStage,
  targets(find) {
    const [paced, everyone, whole, alarm] = [WITH_LOD, EVERYONE, WHOLE, ALARM].map((variant) =>
      find('picket', { variant, agents: AGENTS }),
    )
    const stall = alarm ? alarm.worstNsPerAgentTick / alarm.nsPerAgentTick : Number.NaN
    return [
      { what: 'times cheaper with level of detail', value: timeRatio(everyone, paced), is: 'at least', bound: 4 },
      steadyTicks(paced, 'with level of detail'),
      steadyTicks(whole, 'of the whole tick'),
      steadyTicks(alarm, 'through the first alarm'),
      { what: 'the worst tick over the median, through the first alarm', value: stall },
    ]
  },
}
