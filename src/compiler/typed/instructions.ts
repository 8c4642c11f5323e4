// Typed arithmetic in three-address form. Expressions are lowered to it, and each back end runs it to the same bits.
import { overlap } from '../../core/arrays.js'
import type { ColumnRef, KeySpec } from '../../state/key.js'
import type { Machine } from '../machine.js'
import type { Link, Slot, SourceWriter, Typed } from '../ops.js'
import type { Read } from '../readers.js'
import type * as Opcode from './opcodes.js'

/** An `i32` is an entity's id, with -1 for none, or a status. */
export type ValueType = 'f32' | 'f64' | 'i32' | 'bool'

export type AnyOpcode = (typeof Opcode)[keyof typeof Opcode]

export interface TypedColumn {
  readonly link: Link<ColumnRef>
  /** The type of its array, such as `Float32Array`, or `Array` for a plain one. */
  readonly storage: string
  /** A game's typed array, as it was when the tree was lowered. */
  readonly view?: ArrayBufferView
  readonly key: KeySpec
}

/** Whether a write to one may change the other. A game can give two keys one array, or rebind them to one. */
export function mayAlias(a: TypedColumn, b: TypedColumn): boolean {
  if (a === b || a.key.type || b.key.type) return a === b
  return a.storage === b.storage || (!!a.view && !!b.view && overlap(a.view, b.view))
}

export interface Instruction {
  readonly opcode: AnyOpcode
  readonly into: Register | undefined
  readonly args: readonly Operand[]
  readonly column?: TypedColumn
  readonly slot?: Slot
  /** For a load: a register, perhaps of another expression, that holds the element already. */
  readonly sameAs?: Register
}

/** Where the interpreter keeps one expression's registers and constants. A `bool` is 0 or 1 there. */
export type RegisterFile = Link<Float64Array>

/** In generated code it is a local variable, so it lasts only within the routine that set it. */
export class Register implements Typed {
  readonly is = 'typed'
  readonly type: ValueType
  readonly file: RegisterFile
  readonly index: number
  /** Unique in its tree. */
  readonly name: string
  /** The one instruction that sets it. A register that joins two branches has none. */
  definition: Instruction | undefined

  constructor(type: ValueType, file: RegisterFile, index: number, name: string) {
    this.type = type
    this.file = file
    this.index = index
    this.name = name
  }

  write(): string {
    return this.name
  }

  link(machine: Machine): Read {
    const [registers, index] = [machine.resolve(this.file), this.index]
    return () => registers[index]!
  }
}

export class Constant implements Typed {
  readonly is = 'typed'
  readonly type: ValueType
  readonly index: number
  readonly value: number

  constructor(type: ValueType, index: number, value: number) {
    this.type = type
    this.index = index
    this.value = value
  }

  write(writer: SourceWriter): string {
    // The writer would turn -0 into 0.
    if (Object.is(this.value, -0)) return '(-0)'
    return this.type === 'bool' ? String(this.value !== 0) : writer.value(this.value)
  }

  link(): Read {
    return () => this.value
  }
}

export type Operand = Register | Constant

/** A plain array may hold anything. True and false count as 1 and 0, and what is no number as NaN. */
export function numberFrom(held: unknown): number {
  return typeof held === 'number' ? held : held === true ? 1 : held === false ? 0 : Number.NaN
}
