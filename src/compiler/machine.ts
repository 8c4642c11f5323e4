import { describe, PicketError } from '../core/errors.js'
import type { Block, Link, Moment, Slot } from './ops.js'

/** Which agent is being run. Views, parameters and memory all read through it. */
export class Cursor {
  entity = 0
  row = 0
  // NaN makes V8 keep it as a raw double from the start, so that writing it allocates nothing.
  dt: number = Number.NaN
  /** The agent was stopped from inside its own leaf, so no more of its operations may run. */
  halted = false
}

/** A slot lives at `bank[row * widths[bank] + index]`. */
export interface BankArrays {
  /** Negative for a flagged agent, which runs only if `startTurn` says so. */
  readonly entities: Int32Array
  readonly bytes: Uint8Array
  readonly floats: Float64Array
  readonly alarms: Float64Array
  /** Its width is 0. */
  readonly temps: Float64Array
}

/** One tree's agents. Any call may replace the arrays. */
export interface Banks extends BankArrays {
  readonly count: number
  readonly widths: Readonly<Record<Slot['bank'], number>>
  /** The same arrays, held so that the JIT can treat them as constants. */
  readonly constants: BankArrays
}

/** What a back end links a program to. */
export interface Machine {
  readonly cursor: Cursor
  /** A program calls `catchUp` before it reads the time. */
  readonly clock: { readonly time: number; catchUp(): void }
  readonly banks: Banks
  /** A link's value in this world. Anything else is returned as it is. */
  resolve<T>(value: T | Link<T>): T
  /** Whether a flagged row takes this turn. If so, it has set the cursor's entity and `dt`. */
  startTurn(row: number): boolean
  /** A call threw. On return the cursor is halted. */
  fault(site: number, thrown: unknown): void
  /** Called when a tree on shared code has gained enough agents to get code of its own. */
  onCrowd?(): void
  /** With it, the program is the traced variant. It must not throw, or touch the agent. */
  readonly probe?: (node: number, moment: Moment, status: number) => void
}

export interface Program {
  readonly tick: Block
  readonly abort: Block
  /** Nothing but its alarm or an event wakes a sleeper, so the loop may pass over its row. */
  readonly skipsSleepers: boolean
  /** How many places in it call a game's function. */
  readonly calls: number
}

export interface Executable {
  /** Gives a turn to each row from `first` up to `end`. */
  tick(first: number, end: number, dt: number): void
  /** As `tick`, without splitting the rows into batches. It saves a call where there are few. */
  readonly batch?: Executable['tick']
  /** Aborts the agent under the cursor. */
  abort(): void
  /** It starts on code that other trees share. */
  readonly isInterim?: boolean
}

export type BackEnd = (program: Program, machine: Machine) => Executable

/** Thrown through a game's composite when a child has stopped the agent. It is not an error. */
export const HALTED: object = {}

const EXPECTED = { status: 'a Status', truth: 'true or false', number: 'a finite number' }

export function refuseResult(wanted: keyof typeof EXPECTED, returned: unknown): never {
  throw new PicketError(`must return ${EXPECTED[wanted]}, but returned ${describe(returned)}`)
}
