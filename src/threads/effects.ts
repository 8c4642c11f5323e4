import { isEntityId } from '../core/arrays.js'
import { describe, LeafError, PicketError } from '../core/errors.js'
import type { Agent } from '../core/keys.js'
import type { AnyBehaviorSystem } from '../runtime/api.js'
import type { Runtime } from '../runtime/runtime.js'

/** Work deferred to the main thread until the tick ends. `check` drops a new handle if its entity does not exist. */
export type Effect =
  | { readonly is: 'despawn' | 'check'; readonly entity: number }
  | { readonly is: 'send'; readonly entity: number; readonly event: string }
  | { readonly is: 'error'; readonly entity: number; readonly path: string; readonly cause: unknown }

/** A chunk's number, and its effects in order. */
export type Batch = readonly [chunk: number, effects: Effect[]]

/** The property of a blackboard view that holds its thread's effect queue, while there is a pool. */
export const QUEUE: unique symbol = Symbol.for('picket-ai.effects')

function queueOf(caller: string, bb: Agent, entity: number): Effect[] {
  const queue = (bb as { [QUEUE]?: Effect[] })?.[QUEUE]
  if (!queue) throw new PicketError(`${caller} needs the view of an agent whose system has a thread pool`)
  if (!isEntityId(entity)) throw new PicketError(`${caller} needs an entity id, got ${describe(entity)}`)
  return queue
}

/** From a leaf in a thread pool: removes an entity, the agent's own included, once every agent has had its turn. */
export function despawnLater(bb: Agent, entity: number): void {
  queueOf('despawnLater', bb, entity).push({ is: 'despawn', entity })
}

/** From a leaf in a thread pool: sends an event once every agent has had its turn, if the entity is still an agent. */
export function sendLater(bb: Agent, entity: number, event: string): void {
  if (typeof event !== 'string') throw new PicketError(`an event is a string, got ${describe(event)}`)
  queueOf('sendLater', bb, entity).push({ is: 'send', entity, event })
}

/** Applies a tick's effects in tick order, and then those that exit hooks add to `queue` meanwhile. */
export function applyEffects(behavior: AnyBehaviorSystem, runtime: Runtime, batches: Batch[], queue: Effect[]): void {
  const { handles, agents, lifecycle } = runtime
  const fromTick = batches.sort(([a], [b]) => a - b).flatMap(([, effects]) => effects)
  for (const { is, entity } of fromTick) if (is === 'check' && !handles.exists(entity)) handles.remove(entity)
  // A hook may spawn an entity that reuses the id of one that was despawned earlier in the list.
  const gone = new Set<number>()
  for (let effects = [...fromTick, ...queue.splice(0)]; effects.length > 0; effects = queue.splice(0)) {
    for (const effect of effects) {
      const { entity } = effect
      if (effect.is === 'error') lifecycle.errors.push(new LeafError(effect.path, entity, asError(effect.cause)))
      else if (gone.has(entity) || !handles.exists(entity)) continue
      else if (effect.is === 'send' && agents.groupOf(entity)) behavior.send(entity, effect.event)
      else if (effect.is === 'despawn') {
        gone.add(entity)
        if (lifecycle.host.remove) lifecycle.host.remove(entity)
        else lifecycle.despawn(entity)
      }
    }
  }
}

/** A worker sends only the message of what was thrown. */
function asError(cause: unknown): unknown {
  return typeof cause === 'string' ? new Error(cause) : cause
}
