import { describe, PicketError } from '../core/errors.js'
import type { Agent } from '../core/keys.js'
import { isEntityId } from '../runtime/grow.js'

/** What a tick in a pool leaves for the main thread to do. */
export type Effect =
  | { readonly is: 'despawn' | 'track'; readonly entity: number }
  | { readonly is: 'send'; readonly entity: number; readonly event: string }
  | { readonly is: 'error'; readonly entity: number; readonly path: string; readonly cause: unknown }

/** A chunk's number, and its effects in order. */
export type Batch = readonly [chunk: number, effects: Effect[]]

/** Under this, a view in a pool holds its thread's queue. */
export const QUEUE: unique symbol = Symbol.for('picket-ai.effects')

function queueOf(caller: string, bb: Agent, entity: number): Effect[] {
  const queue = (bb as { [QUEUE]?: Effect[] })?.[QUEUE]
  if (!queue) throw new PicketError(`${caller} needs the view of an agent whose system has a pool`)
  if (!isEntityId(entity)) throw new PicketError(`${caller} needs an entity id, got ${describe(entity)}`)
  return queue
}

/** From a leaf in a pool: removes an entity, the agent's own included, once every agent has had its turn. */
export function despawnLater(bb: Agent, entity: number): void {
  queueOf('despawnLater', bb, entity).push({ is: 'despawn', entity })
}

/** From a leaf in a pool: sends an event once every agent has had its turn, if the entity is still an agent. */
export function sendLater(bb: Agent, entity: number, event: string): void {
  if (typeof event !== 'string') throw new PicketError(`an event is a string, got ${describe(event)}`)
  queueOf('sendLater', bb, entity).push({ is: 'send', entity, event })
}
