import { type Case, timeRatio } from '../harness/case.js'
import { picket, STATES } from './picket.js'
import { createYard, type Yard } from './yard.js'

const FEW = 5000
const MANY = 50_000

export const eqs: Case<Yard> = {
  name: 'eqs',
  summary: 'guards in rooms, who each ask for cover or a flank about every three seconds',
  states: STATES,
  sizes: [FEW, MANY],
  settlingTicks: 400,
  subjects: [picket('compiled'), { ...picket('interpreted'), slow: true }],
  createGame: createYard,
  targets(find) {
    const [few, many] = [find('picket', { agents: FEW }), find('picket', { agents: MANY })]
    return [
      { what: 'cost per agent at 50,000, over that at 5,000', value: timeRatio(many, few), is: 'at most', bound: 2 },
      {
        what: 'bytes allocated in a steady tick at 50,000',
        value: many?.allocatedBytesPerTick ?? Number.NaN,
        is: 'at most',
        bound: 0,
      },
    ]
  },
}
