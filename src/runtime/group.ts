import type { LoweredTree } from '../compiler/lowering.js'
import type { Executable } from '../compiler/machine.js'
import type { World } from '../compiler/world.js'
import type { Tree } from '../core/node.js'
import type { Rows } from './rows.js'

/** A tree's WebAssembly, which any thread can run if its memory is shared. */
export interface Kernel {
  /** @internal A game without the DOM's types has none for WebAssembly either. */
  readonly module: WebAssembly.Module
  /** @internal */
  readonly memory: WebAssembly.Memory
  /** The module's `tick`. `table` is the address of its inputs. */
  run(table: number, first: number, end: number): void
}

/** A tree's program in one world, and the agents that run it. */
export interface Group {
  readonly tree: Tree<never>
  readonly lowered: LoweredTree
  /** What the program is linked to. A traced variant is linked to the same. */
  readonly world: World
  readonly rows: Rows
  /** False where no node has anything to forget. */
  readonly canAbort: boolean
  executable: Executable
  /** Whether the SIMD back end, if there is one, has been asked to compile it. */
  wasOffered: boolean
  /** Present if the tree has been compiled to WebAssembly. */
  kernel?: Kernel
  /** Its number in the agent index while it has rows, or else 0. */
  id: number
  /** How many rows the tick under way will visit. Later ones were added during it. */
  due: number
  readonly vacancies: number[]
}
