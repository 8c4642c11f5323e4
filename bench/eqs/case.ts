import { type Case, FEW, MANY, scalingTargets } from '../harness/case.js'
import { picket, STATES } from './picket.js'
import { createYard, type Yard } from './yard.js'

export const eqs: Case<Yard> = {
  name: 'eqs',
  summary: 'guards in rooms, who each ask for cover or a flank about every three seconds',
  states: STATES,
  sizes: [FEW, MANY],
  settlingTicks: 400,
  subjects: [picket('compiled'), picket('interpreted')],
  createGame: createYard,
  targets: scalingTargets,
}
