import type { BlackboardSchema, KeyType, NumberArray } from '../core/keys.js'
import type { Backend } from '../runtime/api.js'
import type { Runtime } from '../runtime/runtime.js'
import type { Key } from '../state/key.js'
import type { WorkQueueArrays } from './work-queue.js'

/** The name of a pool's workers, by which `serveTrees` knows that it is in one. */
export const WORKER_NAME = 'picket-pool'

/** From a worker, once: the fingerprints of the trees that it has. */
export interface Ready {
  readonly trees: readonly string[]
}

/** To a worker, whenever the trees in use or any of the arrays have changed. */
export interface SharedState {
  readonly backend: Backend
  readonly schema: Record<string, SentKey>
  /** In tick order: each tree's fingerprint, and its id in the agent index. */
  readonly trees: readonly (readonly [fingerprint: string, id: number])[]
  readonly stores: ReadonlyMap<string, NumberArray>
  readonly work: WorkQueueArrays
  readonly outbox: SharedArrayBuffer
}

/** A key that `postMessage` can clone. An engine key's array class is sent as an empty array of that class. */
type SentKey = { readonly type: Omit<KeyType, 'storage'>; readonly sample: NumberArray } | { readonly columns: unknown }

export function sentSchema({ blackboard }: Runtime): Record<string, SentKey> {
  const sent = ({ type, axes, columns: refs }: Key): SentKey => {
    const columns = refs.map(({ array }) => array)
    if (!type) return { columns: axes ? Object.fromEntries(axes.map((axis, i) => [axis, columns[i]])) : columns[0] }
    const { storage, ...rest } = type
    return { type: rest, sample: new storage!(0) }
  }
  return Object.fromEntries(
    [...blackboard.keys].filter(([, key]) => !key.isLocal).map(([name, key]) => [name, sent(key)]),
  )
}

export function receivedSchema(sent: Record<string, SentKey>): BlackboardSchema {
  const entries = Object.entries(sent).map(([name, key]) => [
    name,
    'type' in key ? { ...key.type, storage: key.sample.constructor } : key.columns,
  ])
  return Object.fromEntries(entries)
}
