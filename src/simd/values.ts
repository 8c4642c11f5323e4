import { type Expr, type Operator, statusTest } from '../compiler/ops.js'
import { DT, RANDOM } from '../compiler/scope.js'
import { type AnyOpcode, Constant, type Instruction, type Operand, Register } from '../compiler/typed/instructions.js'
import * as Opcode from '../compiler/typed/opcodes.js'
import { LIVE_HANDLE } from '../compiler/watch.js'
import type { World } from '../compiler/world.js'
import { type ColumnRef, FIRST_ELEMENT } from '../state/key.js'
import type { ActiveLanes } from './active-lanes.js'
import type { AgentState } from './agent-state.js'
import type { Code } from './assembler.js'
import { asElement, numberOf } from './elements.js'
import { type Inputs, Refusal } from './inputs.js'
import {
  and,
  andNot,
  constant,
  ints,
  type Lanes,
  LaneVariables,
  LaneWriter,
  lanesOf,
  not,
  or,
  shift,
  Uniform,
} from './lanes.js'
import * as w from './opcodes.js'
import { remainder } from './remainder.js'
import { asAgent, drawBits, handleOf, type LaneContext, loadOf, resolveHandle } from './world-reads.js'

/** What all the functions of one module share. */
export interface ModuleParts {
  readonly world: World
  readonly inputs: Inputs
  readonly state: AgentState
  readonly time: LaneVariables
  readonly dt: LaneVariables
  /** The columns that the tree writes, and that an agent also reads on other entities. */
  readonly contested: ReadonlySet<unknown>
  readonly isSorted: boolean
  readonly opcodes: Set<AnyOpcode>
}

const OPERATORS: Partial<Record<Operator, w.OpcodeByType>> = {
  '+': w.ADD,
  '-': w.SUBTRACT,
  '*': w.MULTIPLY,
  '/': w.DIVIDE,
  '<': w.LESS,
  '<=': w.AT_MOST,
}
const FUNCTIONS = new Map<unknown, w.OpcodeByType>([
  [Math.sqrt, w.SQRT],
  [Math.floor, w.FLOOR],
  [Math.max, w.MAX],
])
const ARITHMETIC: Partial<Record<AnyOpcode, w.OpcodeByType>> = {
  [Opcode.Add]: w.ADD,
  [Opcode.Subtract]: w.SUBTRACT,
  [Opcode.Multiply]: w.MULTIPLY,
  [Opcode.Divide]: w.DIVIDE,
  [Opcode.Min]: w.MIN,
  [Opcode.Max]: w.MAX,
  [Opcode.Negate]: w.NEGATE,
  [Opcode.Abs]: w.ABS,
  [Opcode.Sqrt]: w.SQRT,
  [Opcode.Floor]: w.FLOOR,
  [Opcode.Ceil]: w.CEIL,
  [Opcode.Truncate]: w.TRUNCATE,
  [Opcode.Less]: w.LESS,
  [Opcode.AtMost]: w.AT_MOST,
  [Opcode.Equal]: w.EQUAL,
}

/** Helpers are compared by their functions, since the passes over a program copy the expressions. */
const fnOf = (helper: Expr): unknown => (helper as { fn: unknown }).fn
const bool = (code: Code): Lanes => lanesOf('bool', code)
const isWhole = ({ type }: Lanes): boolean => type === 'i32' || type === 'bool'

/** The narrowest type that holds both exactly. */
function commonType(...both: Lanes[]): Lanes['type'] {
  if (both.every(isWhole)) return 'i32'
  const isSingle = ({ type, constant: value }: Lanes): boolean =>
    type === 'f32' || (value !== undefined && Math.fround(value) === value)
  return both.every(isSingle) ? 'f32' : 'f64'
}

/** Turns the expressions and instructions of one function into lanes. Only lanes in `mask` may have effects. */
export class ValueWriter implements LaneContext {
  readonly writer: LaneWriter = new LaneWriter()
  readonly inputs: Inputs
  readonly state: AgentState
  /** The lanes that have each status, at the current operation. */
  byStatus: ActiveLanes['byStatus'] = []
  private readonly parts: ModuleParts
  private readonly registers = new Map<Register, Lanes>()
  private readonly halfSet = new Set<Register>()

  constructor(parts: ModuleParts) {
    this.parts = parts
    this.inputs = parts.inputs
    this.state = parts.state
  }

  /** An operation's own arithmetic is JavaScript's, in doubles. */
  of(expr: Expr, mask: Code): Lanes {
    const { writer, state, parts } = this
    if (typeof expr === 'number') return constant(Object.is(expr | 0, expr) ? 'i32' : 'f64', expr)
    if (expr instanceof Constant || expr instanceof Register) return this.operand(expr)
    switch (expr.is) {
      case 'slot':
        return state.read(writer, expr)
      case 'status': {
        const parts = this.byStatus.flatMap((lanes, status) => (lanes && status > 0 ? [and(lanes, ints(status))] : []))
        return parts.length > 0 ? lanesOf('i32', parts.reduce(or)) : constant('i32', 0)
      }
      case 'now':
        return parts.time
      case 'value': {
        const value = parts.world.resolve(expr.value)
        if (typeof value === 'number') return this.of(value, mask)
        break
      }
      case 'element':
        return this.element(parts.world.resolve(expr.column))
      case 'binary': {
        const passes = statusTest(expr)
        if (!passes) return this.binary(expr.operator, expr.left, expr.right, mask)
        const masks = this.byStatus.filter((lanes, status) => lanes && passes(status)) as Code[]
        return masks.length > 0 ? bool(masks.reduce(or)) : constant('bool', 0)
      }
      case 'choose': {
        const test = writer.hold(this.test(expr.test, mask))
        const sides = [this.of(expr.yes, and(mask, test)), this.of(expr.no, andNot(mask, test))]
        const [yes, no] = sides.map((side) => writer.convert(side, commonType(...sides))) as [Lanes, Lanes]
        return writer.select(test, yes, no)
      }
      case 'helper': {
        if (expr.fn === fnOf(DT)) return parts.dt
        if (expr.fn === fnOf(RANDOM)) return this.fraction(writer.toDoubles(w.F64_FROM_U32, drawBits(this, mask)), 32)
        const args = expr.args.map((arg) => writer.held(writer.convert(this.of(arg, mask), 'f64')))
        if (FUNCTIONS.has(expr.fn)) return writer.apply(FUNCTIONS.get(expr.fn)!, ...args)
        if (expr.fn === LIVE_HANDLE)
          return writer.select(resolveHandle(this, args[0]!)[1], args[0]!, constant('f64', 0))
        if (expr.range) return bool(this.isInRange(args[0]!, expr.range))
      }
    }
    throw new Refusal()
  }

  private test(expr: Expr, mask: Code): Code {
    return this.writer.truth(this.of(expr, mask))
  }

  /** Writes any number to the agent's element, as JavaScript would. */
  store(column: ColumnRef, value: Expr, mask: Code): void {
    const input = this.inputs.column(column, true)
    this.state.assign(
      this.writer,
      this.state.column(input),
      asElement(this.writer, input.element, this.of(value, mask)),
      mask,
    )
  }

  run(instruction: Instruction, mask: Code): void {
    const { writer } = this
    const { opcode, into, column } = instruction
    const args = instruction.args.map((arg) => this.operand(arg))
    const [first] = args as [Lanes]
    this.parts.opcodes.add(opcode)
    if (!into) {
      const target = this.state.column(this.inputs.column(this.parts.world.resolve(column!.link), true))
      const { opcode: source, args: [test, ...sides] = [] } = (instruction.args[0] as Register).definition ?? {}
      // A flag is a choice of two constants, which can be converted now.
      if (source === Opcode.Select && sides.every((side) => side instanceof Constant && !Number.isNaN(side.value))) {
        const [yes, no] = sides.map((side) => writer.convert(this.operand(side), target.type)) as [Lanes, Lanes]
        this.state.assign(writer, target, writer.select(this.operand(test!).parts[0]!, yes, no), mask)
        return
      }
      const isNumber = first.constant === undefined ? and(mask, writer.compare(w.EQUAL, first, first)) : mask
      this.state.assign(writer, target, first, isNumber)
      return
    }
    // A register that joins a branch is set on each side. The first side need not keep the other lanes.
    if (!into.definition && this.halfSet.delete(into)) {
      writer.assign(this.registers.get(into) as LaneVariables, first, mask)
      return
    }
    if (!into.definition) this.halfSet.add(into)
    const result = this.resultOf(instruction, args, mask)
    const value = writer.convert(result, into.type)
    if (into.definition && result instanceof Uniform) this.registers.set(into, value)
    else {
      // A block that is written in several places reuses its variables, since `sameAs` may refer to a load in any of them.
      if (!this.registers.has(into)) this.registers.set(into, new LaneVariables(into.type))
      writer.add((this.registers.get(into) as LaneVariables).set(value))
    }
  }

  private resultOf({ opcode, into, column, sameAs }: Instruction, args: Lanes[], mask: Code): Lanes {
    const { writer, parts } = this
    const [a, b, c] = args as [Lanes, Lanes, Lanes]
    const opcodes = ARITHMETIC[opcode]
    if (opcodes) return opcode < Opcode.Less ? writer.apply(opcodes, ...args) : bool(writer.compare(opcodes, a, b))
    const ref = column && parts.world.resolve(column.link)
    switch (opcode) {
      case Opcode.Remainder:
        return remainder(writer, a, b)
      case Opcode.And:
        return bool(and(a.parts[0]!, b.parts[0]!))
      case Opcode.Or:
        return bool(or(a.parts[0]!, b.parts[0]!))
      case Opcode.Not:
        return not(a.parts[0]!)
      case Opcode.Select:
        return writer.select(a.parts[0]!, b, c)
      case Opcode.Copy:
        return a
      case Opcode.Dt:
        return parts.dt
      case Opcode.Time:
        return parts.time
      case Opcode.Entity:
        return this.state.ids
      case Opcode.Random:
        return this.fraction(
          writer.convert(lanesOf('i32', shift(w.SHIFT_RIGHT_UNSIGNED, drawBits(this, mask), 8)), 'f32'),
          24,
        )
      case Opcode.Load:
        return sameAs ? this.registers.get(sameAs)! : this.element(ref!)
      case Opcode.LoadOf:
        return loadOf(this, this.inputs.column(ref!), a, into!.type, mask, parts.contested.has(ref))
      case Opcode.ToEntity: {
        const [id, isLive] = resolveHandle(this, a)
        return writer.select(isLive, id, constant('i32', -1))
      }
      case Opcode.ToHandle:
        return handleOf(this, a)
      case Opcode.AsAgent:
        return asAgent(this, a)
      default:
        throw new Refusal()
    }
  }

  private binary(operator: Operator, left: Expr, right: Expr, mask: Code): Lanes {
    const { writer } = this
    if (operator === '&&' || operator === '||') {
      const first = writer.hold(this.test(left, mask))
      if (operator === '&&') return bool(and(first, this.test(right, and(mask, first))))
      return bool(or(first, this.test(right, andNot(mask, first))))
    }
    const sides = [this.of(left, mask), this.of(right, mask)]
    const isArithmetic = '+-*/'.includes(operator)
    // A counter changes by a bare number, and stays an integer. Any other sum could overflow.
    const isCounter = '+-'.includes(operator) && typeof right === 'number' && sides.every(isWhole)
    const type = isArithmetic && !isCounter ? 'f64' : commonType(...sides)
    const [a, b] = sides.map((side) => writer.convert(side, type)) as [Lanes, Lanes]
    const opcodes = OPERATORS[operator] ?? w.EQUAL
    if (isArithmetic) return writer.apply(opcodes, a, b)
    const holds = writer.compare(opcodes, a, b)
    return operator === '!==' ? not(holds) : bool(holds)
  }

  private element(column: ColumnRef): Lanes {
    if (column.at === FIRST_ELEMENT && !Array.isArray(column.array)) return this.inputs.sharedKey(column)
    const input = this.inputs.column(column)
    return numberOf(this.writer, input.element, this.state.column(input))
  }

  private isInRange(value: Lanes, range: Readonly<Record<string, unknown>>): Code {
    const { writer } = this
    const { type, minimum = -Number.MAX_VALUE, maximum = Number.MAX_VALUE } = range
    const [low, high] = [minimum, maximum].map((bound) => constant('f64', bound as number)) as [Lanes, Lanes]
    const isWithin = and(writer.compare(w.AT_MOST, low, value), writer.compare(w.AT_MOST, value, high))
    return type === 'integer' ? and(isWithin, writer.compare(w.EQUAL, writer.apply(w.FLOOR, value), value)) : isWithin
  }

  private fraction(whole: Lanes, bits: number): Lanes {
    return this.writer.apply(w.MULTIPLY, whole, constant(whole.type, 2 ** -bits))
  }

  private operand(operand: Operand): Lanes {
    return operand instanceof Constant ? constant(operand.type, operand.value) : this.registers.get(operand)!
  }
}
