import type { Batch } from './effects.js'

const HEADER = 4
const MAX_BYTES = 2 ** 28

interface Growable extends SharedArrayBuffer {
  grow(bytes: number): void
}

/** A worker's effects on their way to the main thread, which is in mid-tick and so cannot take a message. */
export class Outbox {
  readonly buffer: SharedArrayBuffer
  private readonly length: Int32Array

  constructor(buffer?: SharedArrayBuffer) {
    this.buffer = buffer ?? Reflect.construct(SharedArrayBuffer, [4096, { maxByteLength: MAX_BYTES }])
    this.length = new Int32Array(this.buffer, 0, 1)
  }

  /** Appends a line of JSON. */
  put(batch: Batch): void {
    const bytes = new TextEncoder().encode(`${JSON.stringify(batch)}\n`)
    const start = HEADER + Atomics.load(this.length, 0)
    const end = start + bytes.length
    if (end > this.buffer.byteLength) (this.buffer as Growable).grow(Math.max(end, Math.min(2 * end, MAX_BYTES)))
    new Uint8Array(this.buffer, start, bytes.length).set(bytes)
    Atomics.store(this.length, 0, end - HEADER)
  }

  /** Call it only while the worker is idle. */
  emptyInto(batches: Batch[]): void {
    const length = Atomics.exchange(this.length, 0, 0)
    if (length === 0) return
    // Copied, since `TextDecoder` does not accept shared memory.
    const text = new TextDecoder().decode(Uint8Array.from(new Uint8Array(this.buffer, HEADER, length - 1)))
    for (const line of text.split('\n')) batches.push(JSON.parse(line))
  }
}
