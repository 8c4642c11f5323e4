import type { Kernel } from '../runtime/group.js'
import { nodeThreads } from './platform.js'
import { sharedColumn } from './shared-memory.js'
import { CHUNK, RETIRED } from './work-queue.js'
import { Workers } from './workers.js'

/** Indices in `control`. The first two are a cache line apart. */
const [UNCLAIMED, FINISHED, KERNEL, TABLE, SIZE, ROWS] = [0, 16, 32, 33, 34, 35]
/** Vectors finish a chunk in microseconds, so a large tree's are handed out up to this many at a time. */
const MOST_AT_ONCE = 16

/** A worker that needs nothing but the modules. It is text, so that no bundler has to find a file for it. */
const SOURCE = `
const serve = ({ kernels, control }) => {
  const runs = kernels.map(({ module, memory }) => new WebAssembly.Instance(module, { env: { memory } }).exports.tick)
  for (;;) {
    Atomics.wait(control, ${UNCLAIMED}, 0)
    const left = Atomics.load(control, ${UNCLAIMED})
    if (left === ${RETIRED}) return
    if (left === 0 || Atomics.compareExchange(control, ${UNCLAIMED}, left, left - 1) !== left) continue
    const size = control[${SIZE}]
    runs[control[${KERNEL}]](control[${TABLE}], (left - 1) * size, Math.min(left * size, control[${ROWS}]))
    Atomics.add(control, ${FINISHED}, 1)
  }
}
const port = globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ?? globalThis
port.addEventListener('message', ({ data }) => serve(data))
port.postMessage({ trees: [] })`

/** Workers that run trees which have been compiled to WebAssembly, one tree at a time. */
export class KernelWorkers {
  readonly workers: Workers = new Workers()
  /** The chunks since these were last set to 0, and those that the main thread ran. */
  chunks = 0
  ownChunks = 0
  private control = sharedColumn(Int32Array, ROWS + 1)
  /** Those that the workers have been sent. */
  private kernels: Kernel[] = []

  async start(count: number): Promise<void> {
    if (nodeThreads()) {
      await this.workers.start(
        new URL(`data:text/javascript,${encodeURIComponent(SOURCE)}`),
        count,
        "Picket's own module",
      )
      return
    }
    const url = URL.createObjectURL(new Blob([SOURCE], { type: 'text/javascript' }))
    try {
      await this.workers.start(url, count, "Picket's own module, which needs blob: in worker-src,")
    } finally {
      URL.revokeObjectURL(url)
    }
  }

  has(kernel: Kernel): boolean {
    return this.kernels.includes(kernel)
  }

  /** Replaces the workers' kernels. Until a worker has the new ones, the other threads do its share. */
  send(kernels: Kernel[]): void {
    this.retire()
    this.kernels = kernels
    this.control = sharedColumn(Int32Array, ROWS + 1)
    this.workers.post({ kernels: kernels.map(({ module, memory }) => ({ module, memory })), control: this.control })
  }

  /** Opens a tree's chunks to the workers, and runs those that none takes. */
  run(kernel: Kernel, table: number, end: number): void {
    const { control } = this
    const size = CHUNK * Math.min(MOST_AT_ONCE, 1 + (end >> 15))
    // No step gives a fraction, which would be boxed.
    const chunks = (end - 1 - ((end - 1) % size)) / size + 1
    control[SIZE] = size
    control[KERNEL] = this.kernels.indexOf(kernel)
    control[TABLE] = table
    control[ROWS] = end
    Atomics.store(control, FINISHED, -chunks)
    Atomics.store(control, UNCLAIMED, chunks)
    if (chunks > 1) Atomics.notify(control, UNCLAIMED)
    this.chunks += chunks
    for (let left = chunks; left > 0; left = Atomics.load(control, UNCLAIMED)) {
      if (Atomics.compareExchange(control, UNCLAIMED, left, left - 1) !== left) continue
      kernel.run(table, (left - 1) * size, Math.min(left * size, end))
      Atomics.add(control, FINISHED, 1)
      this.ownChunks++
    }
  }

  get isDone(): boolean {
    return Atomics.load(this.control, FINISHED) === 0
  }

  stop(): void {
    this.retire()
    this.workers.stop()
  }

  private retire(): void {
    Atomics.store(this.control, UNCLAIMED, RETIRED)
    Atomics.notify(this.control, UNCLAIMED)
  }
}
