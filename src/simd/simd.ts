import type { ArrayClass } from '../core/arrays.js'
import { checkOptions, messageOf, PicketError } from '../core/errors.js'
import type { NumberArray } from '../core/keys.js'
import type { Tree } from '../core/node.js'
import { checkedNumber, refuseSetting } from '../core/settings.js'
import type { AnyBehaviorSystem, VectorBackend } from '../runtime/api.js'
import type { Group } from '../runtime/group.js'
import { type Runtime, runtimeOf } from '../runtime/runtime.js'
import { bytesOfColumn, type ColumnType, canShare } from '../threads/shared-memory.js'
import { assemble, blend, Variable } from './assembler.js'
import { Heap } from './heap.js'
import { Refusal } from './inputs.js'
import { VectorKernel } from './kernel.js'
import { ints } from './lanes.js'
import { outOfMemory } from './placement.js'

const PAGES_PER_MEGABYTE = 16

/** The settings of `createSimd`. */
export interface SimdOptions {
  /** The size of its memory, which cannot grow. Pages that are never used cost nothing. Default 128. */
  readonly megabytes?: number
  /** Lets a thread pool use it, where threads can share memory. Copying a game's own columns is then slower. */
  readonly shared?: boolean
  /** Uses vectors even where compiled code is expected to be faster, unless that is because of copying. */
  readonly always?: boolean
}

/** The back end that ticks four agents at a time. Give it to any number of behavior systems as their `backend`. */
export interface Simd extends VectorBackend {
  /** Why no tree can use vectors here, if none can. They then run as they would by default. */
  readonly reason: string | undefined
  /** A column that needs no copying: `simd.column(Float32Array, 10_000)`. It throws if the memory is used up. */
  column<T extends NumberArray>(type: ColumnType<T>, length: number): T
  /** Why a tree's agents run without vectors, or undefined if they use them. It names the node or the key. */
  reasonFor(behavior: AnyBehaviorSystem, tree: Tree<never>): string | undefined
}

/** Makes the back end that compiles trees of stock nodes and expressions to WebAssembly SIMD. */
export function createSimd(options: SimdOptions = {}): Simd {
  checkOptions('createSimd', options, ['megabytes', 'shared', 'always'])
  const { megabytes = 128, shared = false, always = false } = options
  checkedNumber('megabytes', megabytes, { above: 0, max: 2047 })
  for (const [name, flag] of Object.entries({ shared, always }))
    if (typeof flag !== 'boolean') refuseSetting(name, 'true or false', flag)
  const isShared = shared && canShare()
  const opened = openHeap(Math.ceil(megabytes * PAGES_PER_MEGABYTE), isShared)
  const [heap, reason] = typeof opened === 'string' ? [undefined, opened] : [opened, undefined]
  const refusals = new WeakMap<Group, string>()

  const simd: Simd = {
    reason,
    isShared,
    always,

    column<T extends NumberArray>(type: ColumnType<T>, length: number): T {
      const bytes = bytesOfColumn('column', type, length)
      if (!heap) return new type((isShared ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes)) as ArrayBuffer)
      const start = heap.allocate(bytes, () => false)
      if (start === undefined)
        throw new PicketError(`there is no room for a column of ${length}, as ${outOfMemory(heap)}`)
      return new (type as unknown as ArrayClass<T>)(heap.buffer, start, length)
    },

    reasonFor(behavior, tree) {
      const runtime = runtimeOf('reasonFor', behavior)
      if (runtime.vectors !== simd) throw new PicketError('this behavior system was not given this back end')
      const group = runtime.groupFor(tree)
      runtime.vectorise(group)
      if (!group.kernel) return reason ?? refusals.get(group)
      const kernel = group.kernel as VectorKernel
      return group.executable === kernel ? kernel.reason() : 'the inspector is counting its agents'
    },

    compile(runtime: Runtime, group: Group) {
      try {
        if (heap) group.executable = group.kernel = new VectorKernel(heap, runtime, group, always)
      } catch (thrown) {
        if (thrown instanceof Refusal) refusals.set(group, thrown.message)
        // An engine may refuse a module that is too large to compile at once.
        else if (thrown instanceof WebAssembly.CompileError || thrown instanceof RangeError)
          refusals.set(group, `its module was refused: ${messageOf(thrown)}`)
        else throw thrown
      }
    },
  }
  return simd
}

/** The memory, or the reason why vectors cannot be used. */
function openHeap(pages: number, isShared: boolean): Heap | string {
  if (typeof WebAssembly !== 'object') return 'there is no WebAssembly here'
  const body = new Variable().set([ints(0), ints(0), ints(0), blend])
  const probe = (isRelaxed: boolean): BufferSource =>
    assemble([{ params: [], body }], { pages: 1, isShared: false, isRelaxed })
  try {
    if (!WebAssembly.validate(probe(false))) return 'this WebAssembly has no SIMD'
    new WebAssembly.Module(probe(false))
  } catch (thrown) {
    return `WebAssembly is forbidden here; a Content-Security-Policy needs 'wasm-unsafe-eval': ${messageOf(thrown)}`
  }
  try {
    return new Heap({ pages, isShared, isRelaxed: WebAssembly.validate(probe(true)) })
  } catch (thrown) {
    return `its memory could not be had; try fewer "megabytes": ${messageOf(thrown)}`
  }
}
