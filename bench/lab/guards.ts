import {
  type Backend,
  type BehaviorSystem,
  createBehaviorSystem,
  type KeyType,
  key,
  shared,
  type Tree,
  type Vec2,
} from 'picket-ai'
import type { Simd } from 'picket-ai/simd'
import { type Guard, guardTree } from '#demo/scenes/crowd/guard'
import { type Brain, DT } from '../harness/case.js'
import type { Points } from '../harness/spawn.js'
import type { Field } from './field.js'

type Keys = Record<'position' | 'home' | 'post', Points> & {
  state: Uint8Array
  homeward: KeyType<boolean, false>
  player: KeyType<Vec2, true>
}

interface Guards {
  readonly behavior: BehaviorSystem<Keys>
  readonly brain: Brain
}

/** The demo's kind of blackboard. */
export function guardKeys({ position, home, post, state }: Field): Keys {
  return {
    position: { ...position },
    home: { ...home },
    post: { ...post },
    state,
    homeward: key.boolean(),
    player: shared(key.vec2()),
  }
}

export function startGuards(field: Field, backend: Backend | Simd, tree: Tree<Guard> = guardTree): Guards {
  const { world, player, startsHomeward } = field
  const behavior = createBehaviorSystem(world, { backend, blackboard: guardKeys(field) })
  const brain: Brain = {
    attach: (entity) => behavior.attach(entity, tree, { homeward: startsHomeward[entity] === 1 }),
    sense() {
      behavior.shared.player = player
    },
    tick: () => behavior.tick(DT),
  }
  return { behavior, brain }
}
