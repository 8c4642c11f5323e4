// Typed arithmetic in three-address form. Expressions are lowered to it, and each back end runs it to the same bits.
import type { ColumnRef } from '../../state/key.js'
import type { Machine } from '../machine.js'
import type { Link, Slot, SourceWriter, Typed } from '../ops.js'
import type { Read } from '../readers.js'

/** An `i32` is an entity's id, with -1 for none, or a status. */
export type ValueType = 'f32' | 'f64' | 'i32' | 'bool'

/** Operands have the result's type, unless a comment says otherwise. */
export const Opcode = {
  Add: 0,
  Subtract: 1,
  Multiply: 2,
  Divide: 3,
  Remainder: 4,
  Min: 5,
  Max: 6,
  Negate: 7,
  Abs: 8,
  Sqrt: 9,
  Floor: 10,
  Ceil: 11,
  Truncate: 12,
  /** The comparisons take two of any one type. */
  Less: 13,
  AtMost: 14,
  Equal: 15,
  And: 16,
  Or: 17,
  Not: 18,
  /** The second operand if the first, a `bool`, is true, or else the third. */
  Select: 19,
  /** Its operand may be the other type of float. */
  Copy: 20,
  /** The rest depend on the world. */
  Dt: 21,
  Time: 22,
  Entity: 23,
  /** The top 24 bits of a draw from the agent's stream. */
  Random: 24,
  /** Reads `slot`, which is in `temps`. */
  Temp: 25,
  /** The agent's element of `column`. */
  Load: 26,
  /** The element at an `i32`, or NaN if there is none. */
  LoadOf: 27,
  /** Has no result, and writes nothing if its operand is NaN. Only a plain array takes a `bool`. */
  Store: 28,
  /** From a handle to an `i32`, and back. */
  ToEntity: 29,
  ToHandle: 30,
  /** Its `i32` if that entity has a tree, or else -1. */
  AsAgent: 31,
} as const
export type Opcode = (typeof Opcode)[keyof typeof Opcode]

export interface TypedColumn {
  readonly link: Link<ColumnRef>
  /** The type of its array, such as `Float32Array`, or `Array` for a plain one. */
  readonly storage: string
  /** A game's typed array, as it was when the tree was lowered. */
  readonly view?: ArrayBufferView
  readonly isOfGame: boolean
}

/** Whether a write to one may change the other. A game can give two keys one array, or rebind them to one. */
export function mayAlias(a: TypedColumn, b: TypedColumn): boolean {
  if (a === b || !a.isOfGame || !b.isOfGame) return a === b
  const [x, y] = [a.view, b.view]
  if (a.storage === b.storage || !x || x.buffer !== y?.buffer) return a.storage === b.storage
  return x.byteOffset < y.byteOffset + y.byteLength && y.byteOffset < x.byteOffset + x.byteLength
}

export interface Instruction {
  readonly opcode: Opcode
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
    // The writer keeps its values in a Map, which takes -0 for 0.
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
