import { PicketError } from '../core/errors.js'
import type { SharedState } from './messages.js'
import { Outbox } from './outbox.js'
import { startThread, type Thread } from './platform.js'

const START_SECONDS = 30

/** The workers. They start together and stop together. */
export class Workers {
  readonly outboxes: Outbox[] = []
  /** The fingerprints of the trees that the workers have. */
  trees: ReadonlySet<string> = new Set()
  /** Called once, if a worker fails after starting. */
  onFailure: (cause: string) => void = () => {}
  private threads: Thread[] = []

  get size(): number {
    return this.threads.length
  }

  /** Rejects if a worker fails, or never calls `serveTrees`. */
  async start(module: URL | string, count: number, name: URL | string = module): Promise<void> {
    const refusal = (cause: unknown): PicketError => new PicketError(`${name} did not start as a worker: ${cause}`)
    let timer: ReturnType<typeof setTimeout> | undefined
    try {
      await new Promise<void>((resolve, reject) => {
        let waiting = count
        this.onFailure = (cause) => reject(refusal(cause))
        timer = setTimeout(() => this.onFailure('it never called serveTrees'), START_SECONDS * 1000)
        for (let i = 0; i < count; i++) {
          this.outboxes.push(new Outbox())
          this.threads.push(
            startThread(module, {
              onReady: ({ trees }) => {
                this.trees = new Set(trees)
                if (--waiting === 0) resolve()
              },
              onFailure: (cause) =>
                this.size > 0 &&
                this.onFailure(waiting > 0 && cause.endsWith('code 0') ? 'it never called serveTrees' : cause),
            }),
          )
        }
      })
      for (const thread of this.threads) thread.unref()
    } catch (error) {
      this.stop()
      throw error instanceof PicketError ? error : refusal(error)
    } finally {
      clearTimeout(timer)
    }
  }

  send(state: Omit<SharedState, 'outbox'>): void {
    for (const [i, thread] of this.threads.entries()) thread.post({ ...state, outbox: this.outboxes[i]!.buffer })
  }

  post(message: object): void {
    for (const thread of this.threads) thread.post(message)
  }

  stop(): void {
    for (const thread of this.threads.splice(0)) thread.stop()
  }
}
