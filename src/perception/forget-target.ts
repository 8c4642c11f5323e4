import type { Leaf } from '../core/node.js'
import { perceptionSystem } from './perception.js'

/** Drops all that the agent remembers of its target, as after a fruitless search, and succeeds. */
export const forgetTarget: Leaf<Record<never, never>> = perceptionSystem.effect('forgetTarget', {
  link: (perception) => (entity) => perception.forgetTarget(entity),
})
