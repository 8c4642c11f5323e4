import type { AnyBehaviorSystem, BehaviorSystem, Tree } from 'picket-ai'
import { createThreadPool, type ThreadPool } from 'picket-ai/threads'
import { messageOf } from '../../../core/errors.js'
import type { CrowdSimulation } from '../../scenes/crowd/simulation.js'
import module from './worker.ts?worker&url'

export function startGuardPool(behavior: AnyBehaviorSystem, isSimd: boolean, threads: number): Promise<ThreadPool> {
  // A failure shows in the pool's `reason`.
  return createThreadPool(behavior, { threads, onError() {}, ...(!isSimd && { module }) })
}

/** One crowd's thread pool. The crowd plays on one thread until the workers have started. */
export class CrowdThreads {
  readonly simulation: CrowdSimulation
  isStarting = false
  private pool: ThreadPool | undefined
  private failure: string | undefined
  /** Replaced with each request, so that a pool which arrives late can tell that it is unwanted. */
  private request: { readonly threads: number; readonly tree?: Tree<never> } = { threads: 1 }

  constructor(simulation: CrowdSimulation) {
    this.simulation = simulation
    const behavior = simulation.behavior as BehaviorSystem
    const replace = behavior.replace.bind(behavior)
    // A pool refuses a tree that its workers lack. An edit or a hot reload matters more, so the pool makes way.
    behavior.replace = (tree, next) => {
      try {
        replace(tree, next)
      } catch (error) {
        if (!this.pool) throw error
        this.use(1)
        replace(tree, next)
      }
    }
  }

  get count(): number {
    return this.pool?.threads ?? 1
  }

  /** Why there are fewer than were asked for, if there are. */
  get reason(): string | undefined {
    return this.failure ?? this.pool?.reason
  }

  /** Call it on every frame. A pool that failed to start is tried again once the tree has changed. */
  use(threads: number): void {
    const { behavior, simd } = this.simulation
    const tree = threads > 1 ? this.simulation.tree() : undefined
    if (threads === this.request.threads && (this.pool || tree === this.request.tree)) return
    const request = { threads, tree }
    this.request = request
    this.pool?.dispose()
    this.pool = this.failure = undefined
    this.isStarting = threads > 1
    if (threads === 1) return
    startGuardPool(behavior, simd !== undefined, threads).then(
      (pool) => {
        if (request !== this.request) return pool.dispose()
        this.pool = pool
        this.isStarting = false
      },
      (error: unknown) => {
        if (request !== this.request) return
        this.failure = messageOf(error)
        this.isStarting = false
      },
    )
  }
}
