import { PicketError } from '../core/errors.js'
import type { Runtime } from '../runtime/runtime.js'
import { type Batch, type Effect, QUEUE } from './effects.js'
import type { WorkQueue } from './work-queue.js'

/** Runs one thread's share of a tick. The main thread and the workers both use it, and so queue the same effects. */
export class ChunkRunner {
  readonly queue: Effect[] = []
  private readonly runtime: Runtime
  private readonly deliver: (batch: Batch) => void
  private readonly checkLater = (entity: number): void => {
    if (entity >= this.runtime.handles.handles.length)
      throw new PicketError(`entity ${entity} is beyond every column, so a thread pool cannot refer to it`)
    this.queue.push({ is: 'check', entity })
  }

  constructor(runtime: Runtime, deliver: (batch: Batch) => void) {
    this.runtime = runtime
    this.deliver = deliver
    this.exposeQueue(this.queue)
  }

  /** Runs chunks until none is left, and returns how many it ran. A worker also copies the main thread's clock. */
  run(work: WorkQueue, isWorker: boolean): number {
    const { runtime, queue } = this
    let count = 0
    runtime.handles.checkLater = this.checkLater
    try {
      for (let chunk = work.claim(); chunk >= 0; chunk = work.claim(), count++) {
        if (isWorker) work.readClock(runtime.clock)
        work.locate(chunk).executable.tick(work.first, work.end, runtime.clock.dt)
        if (runtime.lifecycle.errors.length > 0) this.queueErrors()
        if (queue.length > 0) this.deliver([chunk, queue.splice(0)])
        work.finish(chunk)
      }
    } finally {
      runtime.handles.checkLater = undefined
    }
    return count
  }

  /** Sets the queue that `despawnLater` and `sendLater` find on the blackboard view. */
  exposeQueue(queue: Effect[] | undefined): void {
    Object.defineProperty(Object.getPrototypeOf(this.runtime.blackboard.view), QUEUE, {
      value: queue,
      configurable: true,
    })
  }

  private queueErrors(): void {
    for (const { entity, path, cause } of this.runtime.lifecycle.errors.splice(0))
      this.queue.push({ is: 'error', entity, path, cause })
  }
}
