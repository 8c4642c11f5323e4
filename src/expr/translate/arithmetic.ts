import type { Emitter } from '../../compiler/typed/emitter.js'
import type { AnyOpcode, Operand, ValueType } from '../../compiler/typed/instructions.js'
import * as Opcode from '../../compiler/typed/opcodes.js'
import { partsAlong, scalar, type Value } from './values.js'

type Input = Operand | number

/** Emits arithmetic in one precision, to which it converts every operand. */
export class Arithmetic {
  readonly isWide: boolean
  readonly type: ValueType
  readonly emitter: Emitter

  constructor(emitter: Emitter, isWide: boolean) {
    this.emitter = emitter
    this.isWide = isWide
    this.type = isWide ? 'f64' : 'f32'
  }

  /** In the precision of the widest of these. */
  static for(emitter: Emitter, values: readonly Value[]): Arithmetic {
    return new Arithmetic(
      emitter,
      values.some(({ isWide }) => isWide),
    )
  }

  convert(input: Input): Operand {
    const { emitter, type } = this
    if (typeof input === 'number') return emitter.constant(type, input)
    return input.type === 'bool' ? this.select(input, 1, 0) : emitter.emit(Opcode.Copy, type, input)
  }

  op(opcode: AnyOpcode, ...inputs: Input[]): Operand {
    return this.emitter.emit(opcode, this.type, ...inputs.map((input) => this.convert(input)))
  }

  add(a: Input, b: Input): Operand {
    return this.op(Opcode.Add, a, b)
  }

  subtract(a: Input, b: Input): Operand {
    return this.op(Opcode.Subtract, a, b)
  }

  multiply(a: Input, b: Input): Operand {
    return this.op(Opcode.Multiply, a, b)
  }

  divide(a: Input, b: Input): Operand {
    return this.op(Opcode.Divide, a, b)
  }

  clamp(input: Input, low: Input, high: Input): Operand {
    return this.op(Opcode.Min, this.op(Opcode.Max, input, low), high)
  }

  compare(opcode: AnyOpcode, a: Input, b: Input): Operand {
    return this.emitter.emit(opcode, 'bool', this.convert(a), this.convert(b))
  }

  select(test: Operand, yes: Input, no: Input): Operand {
    return this.emitter.emit(Opcode.Select, this.type, test, this.convert(yes), this.convert(no))
  }

  number(part: Operand): Value {
    return scalar('number', part, this.isWide)
  }

  /** Works axis by axis if any value is a vector, and uses a number for every axis. */
  map(values: readonly Value[], work: (...parts: Operand[]) => Operand): Value {
    const axes = values.find((value) => value.axes)?.axes
    if (!axes) return this.number(work(...values.map(({ parts }) => parts[0]!)))
    const aligned = values.map((value) => (value.axes ? partsAlong(axes, value) : axes.map(() => value.parts[0]!)))
    const parts = axes.map((_, axis) => work(...aligned.map((each) => each[axis]!)))
    return { kind: 'vector', parts, axes, isWide: this.isWide }
  }
}
