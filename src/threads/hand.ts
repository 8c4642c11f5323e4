import type { Agents } from '../runtime/agents.js'
import type { Board } from './board.js'
import { type Batch, type Effect, QUEUE } from './effects.js'

/** One thread's share of a tick. The main thread and the workers run the same code, and so leave the same effects. */
export class Hand {
  readonly queue: Effect[] = []
  private readonly agents: Agents
  private readonly deliver: (batch: Batch) => void
  private readonly trackLater = (entity: number): void => void this.queue.push({ is: 'track', entity })

  constructor(agents: Agents, deliver: (batch: Batch) => void) {
    this.agents = agents
    this.deliver = deliver
    this.offerQueue(this.queue)
  }

  /** Takes chunks until none is left, and returns how many. A worker has to read the clock. */
  work(board: Board, isWorker: boolean): number {
    const { agents, queue } = this
    let count = 0
    agents.blackboard.refs.trackLater = this.trackLater
    try {
      for (let chunk = board.claim(); chunk >= 0; chunk = board.claim(), count++) {
        if (isWorker) board.readClock(agents)
        board.locate(chunk).executable.tick(board.first, board.end, agents.dt!, 0)
        if (agents.errors.length > 0) this.queueErrors()
        if (queue.length > 0) this.deliver([chunk, queue.splice(0)])
        board.finish(chunk)
      }
    } finally {
      agents.blackboard.refs.trackLater = undefined
    }
    return count
  }

  offerQueue(queue: Effect[] | undefined): void {
    Object.defineProperty(Object.getPrototypeOf(this.agents.blackboard.view), QUEUE, {
      value: queue,
      configurable: true,
    })
  }

  private queueErrors(): void {
    for (const { entity, path, cause } of this.agents.errors.splice(0))
      this.queue.push({ is: 'error', entity, path, cause })
  }
}
