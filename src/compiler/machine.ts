import { describe, PicketError } from '../core/errors.js'
import type { Block, Moment, Slot } from './ops.js'

/** Which agent is being run. Views, parameters and memory all read through it. */
export class Cursor {
  entity = 0
  row = 0
  // NaN makes V8 keep these as raw doubles from the start, so that writing one allocates nothing.
  dt: number = Number.NaN
  time: number = Number.NaN
  /** The agent was stopped from inside its own leaf, so no more of its operations may run. */
  halted = false
}

/** A slot lives at `bank[row * widths[bank] + index]`. */
export interface BankArrays {
  /** Negative where the agent has to ask `admit` for its turn. */
  readonly entities: Int32Array
  readonly bytes: Uint8Array
  readonly floats: Float64Array
  readonly alarms: Float64Array
  /** Its width is 0. */
  readonly temps: Float64Array
}

/** One tree's agents. Any call may replace the arrays. */
export interface Banks extends BankArrays {
  readonly widths: Readonly<Record<Slot['bank'], number>>
  /** The same arrays, held so that the JIT can treat them as constants. */
  readonly constants: BankArrays
}

/** Sets fields that V8 will fold into optimised code. It drops that code when the prototype changes. */
export function setConstants<T extends object>(holder: T, fields: T): void {
  Object.setPrototypeOf(holder, Object.assign(Object.create({}), fields))
}

/** What a program is linked to. */
export interface Machine {
  readonly cursor: Cursor
  readonly banks: Banks
  /** Whether a marked row takes this turn. If so, it has set the cursor's entity and `dt`. */
  admit(row: number): boolean
  /** A call threw. On return the cursor is halted. */
  fault(site: number, thrown: unknown): void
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
  /** Moves the clock on by `elapsed`, then gives a turn to each row from `first` up to `end`. */
  tick(first: number, end: number, dt: number, elapsed: number): void
  /** Aborts the agent under the cursor. */
  abort(): void
}

export type BackEnd = (program: Program, machine: Machine) => Executable

const EXPECTED = { status: 'a Status', truth: 'true or false', number: 'a finite number' }

export function refuseResult(wanted: keyof typeof EXPECTED, returned: unknown): never {
  throw new PicketError(`must return ${EXPECTED[wanted]}, but returned ${describe(returned)}`)
}
