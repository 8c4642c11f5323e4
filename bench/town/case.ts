import type { Scene } from '#scenes/scene'
import { town as scene } from '#scenes/town/simulation'
import { type Case, DT, timeRatio } from '../harness/case.js'
import { createStage, type Stage, sceneSubject } from '../harness/scene.js'

const AGENTS = 100_000
const AI = ['lod', 'behavior']
const [WITH_LOD, EVERYONE] = ['AI with level of detail', 'AI with everyone ticked']

/** It does not pay for the sweep of the levels either. */
const withoutLod: Scene = {
  ...scene,
  create(setup) {
    const simulation = scene.create(setup)
    for (const person of simulation.agents) simulation.lod.remove(person)
    return simulation
  },
}

export const town: Case<Stage> = {
  name: 'town',
  summary: "the town's morning rush: its AI with and without level of detail, its navigation, and the whole tick",
  states: scene.states,
  sizes: [AGENTS],
  settlingTicks: Math.round(4 / DT),
  subjects: [
    sceneSubject(scene, WITH_LOD, AI),
    sceneSubject(withoutLod, EVERYONE, AI),
    sceneSubject(scene, 'navigation', ['navigation']),
    sceneSubject(scene, 'whole tick', ['player', ...AI, 'navigation']),
  ],
  createGame: createStage,
  targets(find) {
    const [paced, everyone] = [WITH_LOD, EVERYONE].map((variant) => find('picket', { variant, agents: AGENTS }))
    const spread = paced ? paced.p99NsPerAgentTick / paced.nsPerAgentTick : Number.NaN
    return [
      { what: 'times cheaper with level of detail', value: timeRatio(everyone, paced), is: 'at least', bound: 4 },
      { what: 'p99 over the median, with level of detail', value: spread, is: 'at most', bound: 2 },
    ]
  },
}
