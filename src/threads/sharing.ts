import type { NumberArray } from '../core/keys.js'
import { fingerprintOf } from '../core/tree.js'
import type { Backend } from '../runtime/api.js'
import { allStores } from '../runtime/declared.js'
import type { Group } from '../runtime/group.js'
import type { Runtime } from '../runtime/runtime.js'
import type { Store } from '../state/store.js'
import { sentSchema } from './messages.js'
import { checkKey } from './refusals.js'
import { isShared, sharedCopy } from './shared-memory.js'
import { WorkQueue } from './work-queue.js'
import type { Workers } from './workers.js'

/** Moves the engine's arrays to shared memory, and resends them to the workers when they grow or the trees change. */
export class Sharing {
  private readonly runtime: Runtime
  private readonly backend: Backend
  private readonly workers: Workers
  private work: WorkQueue | undefined
  private groups: Group[] = []
  private ids: number[] = []
  private stores: Store[] = []
  /** Workers cannot trace, so they get no queue while a tracer is attached. */
  private wasTraced = false
  private arrays: NumberArray[] = []

  constructor(runtime: Runtime, backend: Backend, workers: Workers) {
    this.runtime = runtime
    this.backend = backend
    this.workers = workers
  }

  /** The work queue for this tick. Until a worker receives a new queue, the other threads do its share. */
  currentQueue(): WorkQueue {
    if (!this.work || this.hasChanged()) this.renew()
    return this.work!
  }

  retire(): void {
    this.work?.retire()
    this.work = undefined
  }

  private hasChanged(): boolean {
    const { groups } = this.runtime.agents
    if (groups.length !== this.groups.length || this.wasTraced !== (this.runtime.scheduler.tracer !== undefined))
      return true
    for (let i = 0; i < groups.length; i++)
      if (groups[i] !== this.groups[i] || groups[i]!.id !== this.ids[i]) return true
    for (let i = 0; i < this.stores.length; i++) if (this.stores[i]!.data !== this.arrays[i]) return true
    return false
  }

  private renew(): void {
    const { runtime, workers } = this
    const { keys, handles, streams } = runtime.blackboard
    const gameKeys = [...keys.values()].filter(({ type }) => !type)
    gameKeys.forEach(checkKey)
    this.retire()
    handles.reserve(Math.max(streams.length, ...gameKeys.map(({ columns }) => columns[0]!.array.length)))
    this.groups = [...runtime.agents.groups]
    this.ids = this.groups.map(({ id }) => id)
    // Trees in WebAssembly have workers of their own.
    const served = this.groups.filter(({ kernel }) => !kernel)
    const stores = allStores(runtime, served)
    this.stores = [...stores.values()]
    for (const store of workers.size > 0 ? this.stores : [])
      if (!isShared(store.data)) store.data = sharedCopy(store.data)
    this.arrays = this.stores.map(({ data }) => data)
    this.work = new WorkQueue(served)
    this.wasTraced = runtime.scheduler.tracer !== undefined
    if (workers.size === 0 || this.wasTraced) return
    workers.send({
      backend: this.backend,
      schema: sentSchema(runtime),
      trees: served.map(({ tree, id }) => [fingerprintOf(tree), id]),
      stores: new Map([...stores].map(([name, { data }]) => [name, data])),
      work: this.work.arrays,
    })
  }
}
