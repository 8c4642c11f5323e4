import { type Block, iff, type Op, type Slot } from '../ops.js'
import { link, type World } from '../world.js'
import { Compute } from './compute.js'
import { execute, LinkedInstruction } from './execute.js'
import {
  type AnyOpcode,
  Constant,
  type Instruction,
  mayAlias,
  type Operand,
  Register,
  type RegisterFile,
  type TypedColumn,
  type ValueType,
} from './instructions.js'
import * as Opcode from './opcodes.js'

/** Instructions and other operations, in order. */
export type Listing = (Instruction | { readonly op: Block })[]

/** What a register holds in the interpreter before it is set. No instruction is likely to give this number. */
export const UNSET = -1.2345678901234567e-301

/** Builds one expression's operations. It folds constants, and works nothing out twice. */
export class Emitter {
  readonly file: RegisterFile
  /** The register file as it starts. */
  readonly initial: number[] = []
  listing: Listing = []
  private readonly prefix: string
  private readonly constants = new Map<string, Constant>()
  /** Results that are still at hand, by a description of their instruction. */
  private readonly known = new Map<string, Register>()
  private readonly columnIds = new Map<TypedColumn, number>()
  /** The calls and stores so far. Either may change a key, which must then be loaded again. */
  private calls = 0
  private readonly stores = new Map<TypedColumn, number>()

  /** `id` is unique in the tree. */
  constructor(id: number) {
    this.prefix = `r${id}_`
    this.file = link(() => Float64Array.from(this.initial))
  }

  constant(type: ValueType, given: number): Constant {
    const value = type === 'f32' ? Math.fround(given) : given
    const id = `${type} ${Object.is(value, -0) ? '-0' : value}`
    if (!this.constants.has(id)) this.constants.set(id, new Constant(type, this.initial.push(value) - 1, value))
    return this.constants.get(id)!
  }

  register(type: ValueType): Register {
    const index = this.initial.push(UNSET) - 1
    return new Register(type, this.file, index, this.prefix + index)
  }

  /** For an instruction without side effects. Its result is reused; if it reads the world, only until the next call. */
  emit(opcode: AnyOpcode, type: ValueType, ...args: Operand[]): Operand {
    const [first] = args
    if (opcode === Opcode.Copy && first!.type === type) return first!
    if (opcode === Opcode.Select && args[1] === args[2]) return args[1]!
    if (opcode === Opcode.Select && first instanceof Constant) return args[first.value ? 1 : 2]!
    if (opcode > Opcode.Copy) return this.reuse(`${this.calls}`, type, { opcode, args })
    if (args.every((arg) => arg instanceof Constant)) return this.constant(type, fold(opcode, args))
    return this.reuse('', type, { opcode, args })
  }

  /** The agent's own element of a column, or another entity's. */
  load(type: ValueType, column: TypedColumn, entity?: Operand): Operand {
    if (!this.columnIds.has(column)) this.columnIds.set(column, this.columnIds.size)
    const parts: Pick<Instruction, 'opcode' | 'args'> = entity
      ? { opcode: Opcode.LoadOf, args: [entity] }
      : { opcode: Opcode.Load, args: [] }
    let writes = this.calls
    for (const [other, count] of this.stores) if (mayAlias(column, other)) writes += count
    return this.reuse(`${writes} ${this.columnIds.get(column)}`, type, { ...parts, column })
  }

  store(column: TypedColumn, value: Operand): void {
    if (value instanceof Constant && Number.isNaN(value.value)) return
    this.stores.set(column, (this.stores.get(column) ?? 0) + 1)
    this.listing.push({ opcode: Opcode.Store, into: undefined, args: [value], column })
  }

  random(): Operand {
    return this.append('f32', { opcode: Opcode.Random, args: [] })
  }

  readTemp(type: ValueType, slot: Slot): Operand {
    return this.append(type, { opcode: Opcode.Temp, args: [], slot })
  }

  /** For a value that differs between the two sides of a branch. */
  copyInto(into: Register, value: Operand): void {
    this.listing.push({ opcode: Opcode.Copy, into, args: [value] })
  }

  /** Any other operation that changes no key. */
  add(op: Block): void {
    this.listing.push({ op })
  }

  /** An operation that runs the game's code, which may change anything. */
  call(op: Block): void {
    this.calls++
    this.add(op)
  }

  /** Adds to a listing that may not run, so that nothing after it relies on its results. */
  within<T>(listing: Listing, build: () => T): T {
    const [outer, count] = [this.listing, this.known.size]
    this.listing = listing
    try {
      return build()
    } finally {
      this.listing = outer
      if (this.known.size > count) for (const id of [...this.known.keys()].slice(count)) this.known.delete(id)
    }
  }

  branch(test: Operand, yes: Listing, no: Listing): void {
    this.listing.push({ op: iff(test, this.blockOf(yes), this.blockOf(no)) })
  }

  blockOf(listing: Listing = this.listing): Block {
    const ops: Block[] = []
    let pending: Instruction[] = []
    const flush = (): void => {
      if (pending.length > 0) ops.push(computeOp(pending, this.file))
      pending = []
    }
    for (const item of listing) {
      if ('opcode' in item) pending.push(item)
      else {
        flush()
        ops.push(item.op)
      }
    }
    flush()
    return ops
  }

  private reuse(context: string, type: ValueType, parts: Omit<Instruction, 'into'>): Register {
    const id = `${parts.opcode} ${type} ${parts.args.map((arg) => arg.index)} ${context}`
    if (!this.known.has(id)) this.known.set(id, this.append(type, parts))
    return this.known.get(id)!
  }

  private append(type: ValueType, parts: Omit<Instruction, 'into'>): Register {
    const into = this.register(type)
    into.definition = { ...parts, into }
    this.listing.push(into.definition)
    return into
  }
}

function computeOp(instructions: readonly Instruction[], file: RegisterFile): Op {
  // An instruction makes about half the bytecode of another operation.
  return { is: 'run', expr: new Compute(instructions, file), size: instructions.length >> 1 }
}

/** Through the interpreter, so that a folded result has the bits that it would have at run time. */
function fold(opcode: AnyOpcode, args: readonly Constant[]): number {
  const registers = Float64Array.from(args, ({ value }) => value)
  const operands = args.map(({ type, value }, index) => new Constant(type, index, value))
  execute(
    [new LinkedInstruction({ opcode, into: undefined, args: operands })],
    registers,
    undefined as unknown as World,
  )
  return registers[0]!
}
