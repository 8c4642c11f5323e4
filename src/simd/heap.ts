import type { ArrayClass } from '../core/arrays.js'
import type { NumberArray } from '../core/keys.js'
import type { Store } from '../state/store.js'
import type { Target } from './assembler.js'

/** A cache line, so that no two arrays share one between threads. */
const ALIGNMENT = 64

interface Allocation {
  readonly start: number
  readonly end: number
  /** True if the space is no longer needed, and has been given up. */
  readonly release: () => boolean
}

/** WebAssembly memory of a fixed size, since growing it would detach every array that a game holds. */
export class Heap {
  readonly memory: WebAssembly.Memory
  readonly buffer: ArrayBuffer
  readonly target: Target
  /** Room for the copies of a game's own columns. Trees run one at a time, so all use the same. */
  readonly scratch: Pick<Store, 'data'> = { data: new Uint8Array(0) }
  /** In order of address. */
  private allocations: Allocation[] = []

  constructor(target: Target) {
    const { pages, isShared } = target
    this.memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: isShared })
    this.buffer = this.memory.buffer
    this.target = target
  }

  holds(array: NumberArray): boolean {
    return array.buffer === this.buffer
  }

  /** The address of some zeroed bytes, or undefined if there is no room. */
  allocate(bytes: number, release: () => boolean): number | undefined {
    const allocations = this.allocations.filter((allocation) => !allocation.release())
    const size = Math.ceil((bytes + 1) / ALIGNMENT) * ALIGNMENT
    const startOf = (index: number): number => allocations[index - 1]?.end ?? 0
    const index = [...allocations, { start: this.buffer.byteLength }].findIndex(
      ({ start }, i) => start - startOf(i) >= size,
    )
    this.allocations = allocations
    if (index < 0) return undefined
    const start = startOf(index)
    allocations.splice(index, 0, { start, end: start + size, release })
    new Uint8Array(this.buffer, start, size).fill(0)
    return start
  }

  /** Moves one of the engine's arrays here, until it is replaced or no longer needed. False if there is no room. */
  adopt(store: Pick<Store, 'data'>, padding: number, isNeeded: () => boolean): boolean {
    const outside = store.data
    if (this.holds(outside)) return true
    let inside: NumberArray | undefined
    const start = this.allocate(outside.byteLength + padding, () => {
      if (store.data === inside && !isNeeded()) store.data = inside.slice()
      return store.data !== inside
    })
    if (start === undefined) return false
    inside = new (outside.constructor as ArrayClass)(this.buffer, start, outside.length)
    inside.set(outside)
    store.data = inside
    return true
  }
}
