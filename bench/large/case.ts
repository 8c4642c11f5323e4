import { type Case, timeRatio } from '../harness/case.js'
import { leavesOf, nodesOf } from '../trees/plan.js'
import { closures } from './closures.js'
import { type Colony, createColony } from './colony.js'
import { EXPRESSIONS, picket, picketExpressions, picketSimd } from './picket.js'
import { settlerPlan } from './plan.js'
import { ACTIVITIES } from './settler.js'

export const large: Case<Colony> = {
  name: 'large',
  summary: `${nodesOf(settlerPlan).length} nodes and ${leavesOf(settlerPlan).size} leaf functions, with observers, services and timers`,
  states: ACTIVITIES,
  sizes: [10_000],
  // Each rare branch makes V8 compile the tree again when it is first taken, which goes on for some hundreds of ticks.
  settlingTicks: 1200,
  subjects: [picket('compiled'), { ...picket('interpreted'), slow: true }, picketExpressions, picketSimd, closures],
  createGame: createColony,
  targets: (find) => [
    {
      what: 'times faster than the closure tree',
      value: timeRatio(find('closures'), find('picket')),
      is: 'at least',
      bound: 4,
    },
    {
      what: 'times faster with SIMD than compiled, both with expressions',
      value: timeRatio(
        find('picket-expressions', { variant: EXPRESSIONS }),
        find('picket-simd', { variant: EXPRESSIONS }),
      ),
      is: 'at least',
      bound: 1,
    },
  ],
}
