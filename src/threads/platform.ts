import { type Ready, type SharedState, WORKER_NAME } from './messages.js'

/** A worker, in Node or in a browser. */
export interface Thread {
  post(message: object): void
  /** Stops the worker from keeping a Node process alive. */
  unref(): void
  stop(): void
}

interface Listeners {
  onReady(ready: Ready): void
  onFailure(cause: string): void
}

/** Loaded without an import, so that a bundler does not try to resolve it. */
export const nodeThreads = (): typeof import('node:worker_threads') | undefined =>
  globalThis.process?.getBuiltinModule?.('node:worker_threads')

export function coreCount(): number {
  return (
    globalThis.navigator?.hardwareConcurrency ??
    globalThis.process?.getBuiltinModule('node:os').availableParallelism() ??
    1
  )
}

export function startThread(module: URL | string, { onReady, onFailure }: Listeners): Thread {
  const node = nodeThreads()
  if (node) {
    const isUrl = typeof module === 'string' && module.startsWith('file:')
    const worker = new node.Worker(isUrl ? new URL(module) : module, { workerData: WORKER_NAME })
    worker.on('message', onReady)
    worker.on('error', (error) => onFailure(error?.message ?? String(error)))
    worker.on('exit', (code) => onFailure(`it exited with code ${code}`))
    return {
      post: (state) => worker.postMessage(state),
      unref: () => worker.unref(),
      stop: () => void worker.terminate(),
    }
  }
  const worker = new Worker(module, { type: 'module', name: WORKER_NAME })
  worker.onmessage = ({ data }) => onReady(data)
  worker.onerror = (event) => {
    event.preventDefault()
    onFailure(event.message ?? 'its module could not be loaded')
  }
  return { post: (state) => worker.postMessage(state), unref() {}, stop: () => worker.terminate() }
}

/** In one of a pool's workers, starts listening and says that it is ready. Anywhere else it does nothing. */
export function joinPool(ready: Ready, onState: (state: SharedState) => void): void {
  const node = nodeThreads()
  if (node?.workerData === WORKER_NAME) node.parentPort!.on('message', onState).postMessage(ready)
  else if (!node && !('document' in globalThis) && (globalThis as { name?: string }).name === WORKER_NAME) {
    addEventListener('message', ({ data }) => onState(data))
    postMessage(ready)
  }
}
