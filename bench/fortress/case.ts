import { crowd } from '#demo/scenes/crowd/simulation'
import { fortress as scene } from '#demo/scenes/fortress/simulation'
import { type Case, steadyTicks, timeRatio } from '../harness/case.js'
import { createStage, type Stage, sceneSubject } from '../harness/scene.js'

const SYSTEMS = ['perception', 'behavior', 'queries', 'navigation']
const WHOLE = 'whole tick'
const CROWD = 'the crowd scene'

export const fortress: Case<Stage> = {
  name: 'fortress',
  summary: 'the fortress scene, whole and by system, beside the crowd scene',
  states: scene.states,
  sizes: [10_000],
  settlingTicks: 400,
  subjects: [
    sceneSubject(scene, WHOLE, ['player', ...SYSTEMS]),
    ...SYSTEMS.map((system) => sceneSubject(scene, system, [system])),
    sceneSubject(crowd, CROWD, ['behavior']),
  ],
  createGame: createStage,
  targets(find) {
    const [whole, plain] = [WHOLE, CROWD].map((variant) => find('picket', { variant }))
    return [
      { what: "times the crowd scene's tick", value: timeRatio(whole, plain), is: 'at most', bound: 25 },
      steadyTicks(whole, 'of the whole tick'),
    ]
  },
}
