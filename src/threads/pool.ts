import { checkOptions, describe, PicketError } from '../core/errors.js'
import { checkedFunction, checkedNumber, refuseSetting } from '../core/settings.js'
import { fingerprintOf } from '../core/tree.js'
import { warnOnce } from '../core/warnings.js'
import type { AnyBehaviorSystem } from '../runtime/api.js'
import type { Group, Kernel } from '../runtime/group.js'
import { type Runtime, runtimeOf } from '../runtime/runtime.js'
import type { TickPool } from '../runtime/scheduler.js'
import { ChunkRunner } from './chunk-runner.js'
import { applyEffects, type Batch } from './effects.js'
import { KernelWorkers } from './kernel-workers.js'
import { coreCount } from './platform.js'
import { checkGroup, checkKey } from './refusals.js'
import { SharedKeys } from './shared-keys.js'
import { sharingFault } from './shared-memory.js'
import { Sharing } from './sharing.js'
import type { WorkQueue } from './work-queue.js'
import { Workers } from './workers.js'

/** The settings of `createThreadPool`. */
export interface ThreadPoolOptions {
  /** The URL of a module that defines the trees and passes them to `serveTrees`. Trees that use SIMD need none. */
  readonly module?: URL | string
  /** The main thread counts as one. Default: one per core, up to 8. */
  readonly threads?: number
  /** Seconds that a tick waits for a worker before it gives up on them all. Default 2. */
  readonly timeout?: number
  /** Called when a worker dies or hangs, or a leaf writes a shared key. Default `console.error`. */
  readonly onError?: (error: PicketError) => void
}

/** Until it is disposed, `behavior.tick` is spread over threads. */
export interface ThreadPool {
  /** How many are in use, the main thread included. */
  readonly threads: number
  /** Why `threads` is lower than requested, if it is. */
  readonly reason: string | undefined
  /** The share of the last tick that workers did. */
  readonly workerShare: number
  /** Stops the workers. The behavior system's `dispose` does this too. */
  dispose(): void
}

/** Spreads `behavior.tick` over workers. It refuses a key or a tree that threads cannot share, now or at `attach`. */
export async function createThreadPool(
  behavior: AnyBehaviorSystem,
  options: ThreadPoolOptions = {},
): Promise<ThreadPool> {
  const runtime = runtimeOf('createThreadPool', behavior)
  checkOptions('createThreadPool', options, ['module', 'threads', 'timeout', 'onError'])
  const { module, threads = Math.min(8, coreCount()) } = options
  const { vectors } = runtime
  if (typeof module !== 'string' && !(module instanceof URL) && !(vectors && module === undefined))
    refuseSetting('module', 'a URL', module)
  checkedNumber('threads', threads, { integer: true, min: 1, max: 64 })

  const pool = new SharedTick(behavior, runtime, options)
  pool.reason = threads > 1 ? sharingFault() : undefined
  const isParallel = threads > 1 && !pool.reason
  if (isParallel && vectors && !vectors.isShared)
    throw new PicketError('a thread pool needs the back end to be made with createSimd({ shared: true })')
  if (isParallel && !module) pool.reason = vectors!.reason
  try {
    if (isParallel && module) await pool.workers.start(module, threads - 1)
    if (isParallel && vectors && !vectors.reason) await pool.kernels.start(threads - 1)
    pool.install()
  } catch (error) {
    pool.stop()
    throw error
  }
  return pool
}

class SharedTick implements ThreadPool, TickPool {
  readonly workers = new Workers()
  readonly kernels = new KernelWorkers()
  reason: string | undefined
  /** Without one, trees that are not in WebAssembly stay on the main thread, and no key has to be shared. */
  private readonly hasModule: boolean
  private readonly behavior: AnyBehaviorSystem
  private readonly runtime: Runtime
  private readonly sharing: Sharing
  private readonly sharedKeys: SharedKeys
  private readonly timeoutMs: number
  private readonly onError: (error: PicketError) => void
  private readonly batches: Batch[] = []
  private readonly checked = new WeakSet<Group>()
  private runner: ChunkRunner | undefined
  /** Reported when the tick is over. */
  private failure: PicketError | undefined
  private chunks = 0
  private ownChunks = 0

  constructor(
    behavior: AnyBehaviorSystem,
    runtime: Runtime,
    { module, timeout = 2, onError = (error) => console.error(error) }: ThreadPoolOptions,
  ) {
    this.hasModule = module !== undefined
    this.behavior = behavior
    this.runtime = runtime
    this.sharing = new Sharing(this.runtime, behavior.backend, this.workers)
    this.sharedKeys = new SharedKeys(this.runtime.blackboard)
    this.timeoutMs = 1000 * checkedNumber('timeout', timeout, { above: 0 })
    this.onError = checkedFunction('onError', onError)
    this.checkSystem()
  }

  get threads(): number {
    return Math.max(this.workers.size, this.kernels.workers.size) + 1
  }

  get workerShare(): number {
    const chunks = this.chunks + this.kernels.chunks
    return chunks && 1 - (this.ownChunks + this.kernels.ownChunks) / chunks
  }

  install(): void {
    this.checkSystem()
    this.runner = new ChunkRunner(this.runtime, (batch) => this.batches.push(batch))
    for (const workers of [this.workers, this.kernels.workers])
      workers.onFailure = (cause) => this.onError(this.giveUp(`a worker failed: ${cause}`))
    this.runtime.scheduler.pool = this
  }

  check(group: Group): void {
    // Which threads can run a tree depends on whether it has a kernel.
    this.runtime.vectorise(group)
    if (this.checked.has(group) || group.kernel) return
    if (!this.hasModule) {
      if (this.threads > 1)
        warnOnce(
          `the tree ${describe(group.tree.name)} does not use SIMD, and the thread pool has no module, so it runs on the main thread`,
        )
      return
    }
    checkGroup(group)
    // The workers' trees are unknown until they have started, so `install` checks the group again.
    if (this.workers.size === 0 && !this.runner) return
    if (this.workers.size > 0 && !this.workers.trees.has(fingerprintOf(group.tree))) {
      throw new PicketError(
        `the thread pool's module does not pass this version of the tree ${describe(group.tree.name)} to serveTrees`,
      )
    }
    this.checked.add(group)
  }

  tick(): void {
    // Exit hooks that ran between ticks may have queued effects.
    if (this.runner!.queue.length > 0) this.applyQueued()
    this.tickInOrder()
    if (this.hasModule) this.tickServed()
    else if (this.runner!.queue.length > 0) this.applyQueued()
    const { failure } = this
    this.failure = undefined
    if (failure) this.onError(failure)
  }

  spread(kernel: Kernel, table: number, end: number): void {
    const { kernels } = this
    if (kernels.workers.size === 0) {
      kernel.run(table, 0, end)
      return
    }
    if (!kernels.has(kernel)) kernels.send(this.runtime.agents.groups.flatMap((group) => group.kernel ?? []))
    kernels.run(kernel, table, end)
    // Agents that a lost worker had not stored yet only miss this turn.
    if (!this.awaitWorkers(kernels)) this.failure = this.giveUp('a worker died or hung')
  }

  stop(): void {
    this.workers.stop()
    this.kernels.stop()
    this.sharing.retire()
  }

  /** The trees that the game's module does not run, one after another. Those with a kernel call `spread`. */
  private tickInOrder(): void {
    const { groups } = this.runtime.agents
    this.kernels.chunks = this.kernels.ownChunks = 0
    for (let i = 0; i < groups.length; i++)
      groups[i]!.due = groups[i]!.kernel || !this.hasModule ? groups[i]!.rows.count : 0
    for (let i = 0; i < groups.length; i++)
      if (groups[i]!.due > 0) groups[i]!.executable.tick(0, groups[i]!.due, this.runtime.clock.dt)
  }

  private tickServed(): void {
    const { runtime } = this
    const work = this.sharing.currentQueue()
    runtime.clock.catchUp()
    this.sharedKeys.save()
    work.open(runtime.clock)
    this.chunks = work.chunks
    this.ownChunks = this.runner!.run(work, false)
    const failure = this.awaitWorkers(work) ? undefined : this.giveUp('a worker died or hung')
    for (let i = 0; i < this.workers.outboxes.length; i++) this.workers.outboxes[i]!.emptyInto(this.batches)
    const written = this.sharedKeys.undoWrites()
    if (failure) this.abortUnfinished(work)
    if (this.batches.length > 0 || this.runner!.queue.length > 0) this.applyQueued()
    if (failure) this.onError(failure)
    if (written)
      this.onError(new PicketError(`a leaf wrote the shared key ${describe(written)}, which a thread pool forbids`))
  }

  dispose(): void {
    if (this.runtime.scheduler.pool !== this) return
    this.stop()
    this.runner!.exposeQueue(undefined)
    this.runtime.scheduler.pool = undefined
  }

  private checkSystem(): void {
    const { blackboard, agents, scheduler } = this.runtime
    this.runtime.assertUsable()
    if (scheduler.pool) throw new PicketError('this behavior system has a thread pool already')
    for (const key of blackboard.keys.values()) if (this.hasModule && !key.isLocal) checkKey(key)
    for (const group of agents.groups) this.check(group)
  }

  /** A browser's main thread may not block, so this spins, usually for at most one chunk. False on a timeout. */
  private awaitWorkers(work: { readonly isDone: boolean }): boolean {
    for (let spins = 1, deadline = 0; !work.isDone; spins++) {
      if (spins % 100_000 !== 0) continue
      deadline ||= performance.now() + this.timeoutMs
      if (performance.now() > deadline) return false
    }
    return true
  }

  private giveUp(reason: string): PicketError {
    this.reason = reason
    this.stop()
    return new PicketError(`${reason}; the behavior system goes on with one thread`)
  }

  /** Aborts the agents of unfinished chunks. A worker may have stopped mid-turn, but an abort is always safe. */
  private abortUnfinished(work: WorkQueue): void {
    const { runtime } = this
    const entities = Array.from({ length: work.chunks }, (_, chunk) => chunk).flatMap((chunk) => {
      if (work.arrays.done[chunk] === 1) return []
      const { rows } = work.locate(chunk)
      return Array.from({ length: work.end - work.first }, (_, i) => rows.entityAt(work.first + i))
    })
    for (const entity of entities) if (runtime.agents.groupOf(entity)) runtime.lifecycle.abort(entity, 'reset')
  }

  private applyQueued(): void {
    applyEffects(this.behavior, this.runtime, this.batches.splice(0), this.runner!.queue)
  }
}
