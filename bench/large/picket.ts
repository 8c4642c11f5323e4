import { type Backend, createBehaviorSystem, key, shared } from 'picket-ai'
import { DT, picketOn, type Subject } from '../harness/case.js'
import { picketTree } from '../trees/picket.js'
import type { Colony } from './colony.js'
import { settlerPlan } from './plan.js'

export function picket(backend: Backend): Subject<Colony> {
  const tree = picketTree('settler', settlerPlan)
  return {
    ...picketOn(backend),
    start(colony) {
      const { position, home, site, state, health, hunger, stamina, load, tool, coins, arrows, job } = colony
      const behavior = createBehaviorSystem(colony.world, {
        backend,
        blackboard: {
          position: { ...position },
          home: { ...home },
          site: { ...site },
          ...{ state, health, hunger, stamina, load, tool, coins, arrows, job },
          goal: key.vec2(),
          progress: key.f32(),
          fire: shared(key.vec2()),
          raider: shared(key.vec2()),
        },
      })
      return {
        attach: (entity) => behavior.attach(entity, tree),
        sense() {
          behavior.shared.fire = colony.fire
          behavior.shared.raider = colony.raider
        },
        tick: () => behavior.tick(DT),
      }
    },
  }
}
