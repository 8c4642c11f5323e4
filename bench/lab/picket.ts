import { type Backend, createBehaviorSystem, key, shared } from 'picket-ai'
import { guardTree } from '#scenes/guard'
import { DT, picketOn, type Subject } from '../harness/case.js'
import type { Field } from './field.js'

/** The demo's own tree, on the demo's kind of blackboard. */
export function picket(backend: Backend): Subject<Field> {
  return {
    ...picketOn(backend),
    start({ world, position, home, post, state, player, startsHomeward }) {
      const behavior = createBehaviorSystem(world, {
        backend,
        blackboard: {
          position: { ...position },
          home: { ...home },
          post: { ...post },
          state,
          homeward: key.boolean(),
          player: shared(key.vec2()),
        },
      })
      return {
        attach: (entity) => behavior.attach(entity, guardTree, { homeward: startsHomeward[entity] === 1 }),
        sense() {
          behavior.shared.player = player
        },
        tick: () => behavior.tick(DT),
      }
    },
  }
}
