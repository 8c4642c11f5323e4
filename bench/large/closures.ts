import { DT, type Subject } from '../harness/case.js'
import { closureTree } from '../trees/closures.js'
import type { Colony } from './colony.js'
import { settlerPlan } from './plan.js'
import { createView } from './view.js'

export const closures: Subject<Colony> = {
  name: 'closures',
  start(colony) {
    const { agents, state } = colony
    const clock = { time: 0 }
    const cursor = { entity: 0 }
    const view = createView(colony, cursor)
    const root = closureTree(settlerPlan, state.length, clock)
    return {
      attach() {},
      tick() {
        clock.time += DT
        for (let i = 0; i < agents.length; i++) {
          cursor.entity = agents[i]!
          root(view, cursor.entity)
        }
      },
    }
  },
}
