import { type Backend, createBehaviorSystem, key, shared } from 'picket-ai'
import { createPool } from 'picket-ai/threads'
import { guardTree } from '#scenes/guard'
import { DT, picketOn, type Subject } from '../harness/case.js'
import { createSharedField, type Field } from './field.js'

// For the browser, the worker is bundled as an entry of its own.
const WORKER = new URL(/* @vite-ignore */ './worker.js', import.meta.url)

/** The demo's own tree, on the demo's kind of blackboard. */
export function picket(backend: Backend, threads = 1): Subject<Field> {
  return {
    ...picketOn(backend),
    ...(threads > 1 && { name: `picket-${threads}-threads`, createGame: createSharedField }),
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
        startPool: threads > 1 ? () => createPool(behavior, { module: WORKER, threads }) : undefined,
      }
    },
  }
}
