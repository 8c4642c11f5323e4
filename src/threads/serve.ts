import { isRecord } from '../core/data.js'
import { describe, messageOf, PicketError } from '../core/errors.js'
import { isNode, type Tree } from '../core/node.js'
import { fingerprintOf } from '../core/tree.js'
import { allStores } from '../runtime/declared.js'
import { ANY_ENTITY } from '../runtime/engine.js'
import { Runtime } from '../runtime/runtime.js'
import { ChunkRunner } from './chunk-runner.js'
import type { Effect } from './effects.js'
import { receivedSchema, type SharedState } from './messages.js'
import { Outbox } from './outbox.js'
import { joinPool } from './platform.js'
import { WorkQueue } from './work-queue.js'

/** Call it in the module that a thread pool is given, with that module's trees. Outside a worker it does nothing. */
export function serveTrees(trees: readonly Tree<never>[]): void {
  if (!Array.isArray(trees) || !trees.every((tree) => isRecord(tree) && isNode(tree.root))) {
    throw new PicketError(`serveTrees takes a list of trees, got ${describe(trees)}`)
  }
  const byFingerprint = new Map(trees.map((tree) => [fingerprintOf(tree), tree]))
  let engine: WorkerEngine | undefined
  joinPool({ trees: [...byFingerprint.keys()] }, (state) => {
    engine ??= new WorkerEngine(state)
    engine.serve(state, byFingerprint)
  })
}

/** A worker's engine. All its arrays are shared with the main thread, which owns them. */
class WorkerEngine {
  private readonly runtime: Runtime
  private readonly runner: ChunkRunner

  constructor({ backend, schema, outbox }: SharedState) {
    const box = new Outbox(outbox)
    this.runtime = new Runtime(receivedSchema(schema), backend, {
      seed: 0,
      host: ANY_ENTITY,
      onError() {},
    })
    this.runner = new ChunkRunner(this.runtime, ([chunk, effects]) => box.put([chunk, effects.map(asText)]))
  }

  /** Returns when the work queue is retired. */
  serve({ trees, stores, work: arrays }: SharedState, byFingerprint: ReadonlyMap<string, Tree<never>>): void {
    const { runtime } = this
    const used = new Set<Tree<never>>()
    const groups = trees.map(([fingerprint, id]) => {
      const known = byFingerprint.get(fingerprint)!
      // The main thread may run two equal trees, each with its own rows.
      const tree = used.has(known) ? { ...known } : known
      used.add(known)
      runtime.agents.byId[id] = runtime.groupFor(tree)
      return runtime.groupFor(tree)
    })
    for (const [name, store] of allStores(runtime, groups)) store.data = stores.get(name)!
    const work = new WorkQueue(groups, arrays)
    while (work.awaitWork()) this.runner.run(work, true)
  }
}

function asText(effect: Effect): Effect {
  return effect.is === 'error' ? { ...effect, cause: messageOf(effect.cause) } : effect
}
