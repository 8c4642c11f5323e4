import type { ValueType } from '../compiler/typed/instructions.js'
import { blend, type Code, int, Variable, type VariableKind, vector, vectorOf } from './assembler.js'
import * as w from './opcodes.js'

/** One value for each of four agents. A `bool` is all ones or all zeros, and an `f64` takes two vectors. */
export interface Lanes {
  readonly type: ValueType
  /** Code with no effects, which may be run late, or twice. */
  readonly parts: readonly Code[]
  readonly constant?: number
  /** For a `bool` that is a negation: what it negates. */
  readonly opposite?: Code
  /** For doubles that do not change during a turn: their values in single precision. */
  readonly single?: Lanes
}

const ARRAYS = { f32: Float32Array, f64: Float64Array, i32: Int32Array, bool: Int32Array }

export function constant(type: ValueType, value: number): Lanes {
  const held = new ARRAYS[type](new ArrayBuffer(16)).fill(type === 'bool' ? -Boolean(value) : value)
  const part = vectorOf(held)
  return { type, parts: type === 'f64' ? [part, part] : [part], constant: type === 'bool' ? -held[0]! || 0 : held[0]! }
}

export const ints = (value: number): Code => constant('i32', value).parts[0]!
export const lanesOf = (type: ValueType, ...parts: Code[]): Lanes => ({ type, parts })

/** Picks 32-bit words: 0 to 3 from `a`, and 4 to 7 from `b`. */
export function shuffle(a: Code, b: Code, ...words: number[]): Code {
  return [vector(w.SHUFFLE, a, b), words.flatMap((word) => [0, 1, 2, 3].map((byte) => 4 * word + byte))]
}

export const ALL: Code = /* @__PURE__ */ ints(-1)
export const and = (a: Code, b: Code): Code => (a === ALL ? b : b === ALL ? a : vector(w.AND, a, b))
export const or = (a: Code, b: Code): Code => vector(w.OR, a, b)
export const andNot = (a: Code, b: Code): Code => vector(w.AND_NOT, a, b)
export const equalInts = (a: Code, b: Code): Code => vector(w.EQUAL[2]!, a, b)
export const not = (mask: Code): Lanes => ({ type: 'bool', parts: [vector(w.NOT, mask)], opposite: mask })
export const shift = (opcode: number, a: Code, bits: number): Code => (bits ? vector(opcode, a, int(bits)) : a)
/** An `i32` that is not 0 if any lane is true. */
export const any = (mask: Code): Code => vector(w.BITMASK, mask)

/** Variables that hold one value. */
export class LaneVariables implements Lanes {
  readonly type: ValueType
  readonly variables: readonly Variable[]
  readonly parts: readonly Code[]

  constructor(type: ValueType, kind: VariableKind = 'local') {
    this.type = type
    this.variables = (type === 'f64' ? [0, 1] : [0]).map(() => new Variable(kind))
    this.parts = this.variables.map(({ get }) => get)
  }

  /** Both halves are worked out before either is set. */
  set({ parts }: Pick<Lanes, 'parts'>): Code {
    return [parts, this.variables.map((variable) => variable.set()).reverse()]
  }
}

/** Doubles that are rounded once, where they are set, and not at each use. */
export class Uniform extends LaneVariables {
  readonly single: LaneVariables = new LaneVariables('f32', 'fixed')

  constructor() {
    super('f64', 'fixed')
  }

  override set(value: Pick<Lanes, 'parts'>): Code {
    return [super.set(value), this.single.set(rounded(this))]
  }
}

function rounded({ parts: [low, high] }: Lanes): Lanes {
  return lanesOf('f32', shuffle(vector(w.DEMOTE, low!), vector(w.DEMOTE, high!), 0, 1, 4, 5))
}

/** Adding one of these leaves a whole number in the low bits. It is much faster than the saturating conversion. */
const MAGIC = { f32: 1.5 * 2 ** 23, f64: 1.5 * 2 ** 52 }

/** Writes one function's statements, and does arithmetic on lanes. */
export class LaneWriter {
  code: Code[] = []
  /** Roughly how many instructions have been written. */
  cost = 0
  /** Variables for parts of a statement. They are reused, since compile time grows with their number. */
  private readonly scratch: Variable[] = []
  private used = 0

  add(...code: Code[]): void {
    this.code.push(code)
    this.cost++
  }

  /** The statements that `build` adds. Whatever it held is released. */
  capture(build: () => void): Code {
    const [outer, used] = [this.code, this.used]
    const inner: Code[] = []
    this.code = inner
    build()
    this.code = outer
    this.used = used
    return inner
  }

  /** A variable that starts with this value, and lasts until the innermost `capture` ends. */
  variable(code: Code): Variable {
    this.scratch[this.used] ??= new Variable()
    const variable = this.scratch[this.used++]!
    this.code.push(variable.set(code))
    return variable
  }

  /** Puts the result of some code in a variable, so that it can be used more than once. */
  hold(code: Code): Code {
    return typeof code === 'function' ? code : this.variable(code).get
  }

  /** As `hold`, for each part of a value. */
  held(lanes: Lanes): Lanes {
    return lanes.constant === undefined ? { ...lanes, parts: lanes.parts.map((part) => this.hold(part)) } : lanes
  }

  /** All operands have the first one's type. */
  apply(opcodes: w.OpcodeByType, ...operands: Lanes[]): Lanes {
    const { type, parts } = operands[0]!
    const opcode = opcodes[type === 'f32' ? 0 : type === 'f64' ? 1 : 2]!
    this.cost += parts.length
    return { type, parts: parts.map((_, i) => vector(opcode, ...operands.map((operand) => operand.parts[i]!))) }
  }

  compare(opcodes: w.OpcodeByType, a: Lanes, b: Lanes): Code {
    const [low, high] = this.apply(opcodes, a, b).parts as [Code, Code?]
    return high ? shuffle(low, high, 0, 2, 4, 6) : low
  }

  select(mask: Code, yes: Lanes, no: Lanes): Lanes {
    if (yes.constant !== undefined && Object.is(yes.constant, no.constant)) return yes
    if (mask === ALL) return yes
    const masks = this.widen(mask, yes.type)
    this.cost += 2 * masks.length
    const pick = (each: Code, i: number): Code => {
      if (yes.type === 'bool' && yes.constant === 1) return no.constant === 0 ? each : or(no.parts[i]!, each)
      if (Object.is(yes.constant, 0)) return andNot(no.parts[i]!, each)
      if (Object.is(no.constant, 0)) return and(yes.parts[i]!, each)
      return [yes.parts[i]!, no.parts[i]!, each, blend]
    }
    return { type: yes.type, parts: masks.map(pick) }
  }

  /** Sets the lanes of `mask`, and leaves the others. */
  assign(target: LaneVariables, value: Lanes, mask: Code): void {
    this.add(target.set(this.select(mask, this.convert(value, target.type), target)))
  }

  /** As in JavaScript, 0 and NaN are false. */
  truth(value: Lanes): Code {
    return this.convert(value, 'bool').parts[0]!
  }

  /** A float that becomes an `i32` must be whole, and below 2^22 for an `f32` or 2^51 for an `f64`. It wraps round. */
  convert(value: Lanes, to: ValueType): Lanes {
    const { type, parts } = value
    const first = parts[0]!
    if (type === to) return value
    if (value.constant !== undefined) return constant(to, value.constant)
    if (to === 'f32' && value.single) return value.single
    if (type === 'bool') return this.select(first, constant(to, 1), constant(to, 0))
    this.cost++
    if (to === 'bool') {
      const zero = constant(type, 0)
      if (type === 'i32') return not(this.compare(w.EQUAL, value, zero))
      return lanesOf(to, this.compare(w.LESS, zero, this.apply(w.ABS, value)))
    }
    if (to === 'f64') return this.toDoubles(type === 'f32' ? w.PROMOTE : w.F64_FROM_I32, first)
    if (type === 'i32') return lanesOf(to, vector(w.F32_FROM_I32, first))
    if (to === 'f32') return rounded(value)
    const magic = constant(type, MAGIC[type])
    const [low, high] = this.apply(w.ADD, value, magic).parts as [Code, Code?]
    return lanesOf(to, high ? shuffle(low, high, 0, 2, 4, 6) : vector(w.SUBTRACT[2]!, low, magic.parts[0]!))
  }

  toDoubles(opcode: number, code: Code): Lanes {
    const all = this.hold(code)
    return lanesOf('f64', vector(opcode, all), vector(opcode, shuffle(all, all, 2, 3, 2, 3)))
  }

  private widen(mask: Code, type: ValueType): Code[] {
    if (type !== 'f64') return [mask]
    const all = this.hold(mask)
    return [shuffle(all, all, 0, 0, 1, 1), shuffle(all, all, 2, 2, 3, 3)]
  }
}
