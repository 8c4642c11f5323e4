import type { Emitter } from '../../compiler/typed/emitter.js'
import { type AnyOpcode, Constant, type Operand } from '../../compiler/typed/instructions.js'
import * as Opcode from '../../compiler/typed/opcodes.js'
import { describe, unknownName } from '../../core/errors.js'
import { fail } from '../syntax/fault.js'
import { Arithmetic } from './arithmetic.js'
import { anyUnknown, describeValue, partsAlong, scalar, UNKNOWN, type Value } from './values.js'

type Operator = '+' | '-' | '*' | '/' | '%'
const ARITHMETIC: Record<Operator, AnyOpcode> = {
  '+': Opcode.Add,
  '-': Opcode.Subtract,
  '*': Opcode.Multiply,
  '/': Opcode.Divide,
  '%': Opcode.Remainder,
}
type Ordering = '<' | '<=' | '>' | '>='

const isNumeric = ({ kind }: Value): boolean => kind === 'number' || kind === 'vector' || kind === 'unknown'

/** As in JavaScript, 0, NaN and an empty entity are false. */
export function truthOf(emitter: Emitter, value: Value): Operand {
  const [part] = value.parts as [Operand]
  switch (value.kind) {
    case 'boolean':
      return part
    case 'unknown':
      return emitter.register('bool')
    case 'entity':
      return emitter.emit(Opcode.Less, 'bool', emitter.constant('i32', -1), part)
    case 'number':
      return emitter.emit(
        Opcode.Less,
        'bool',
        emitter.constant(part.type, 0),
        emitter.emit(Opcode.Abs, part.type, part),
      )
    default:
      return fail(`expected true or false, got ${describeValue(value)}`)
  }
}

export function not(emitter: Emitter, test: Operand): Value {
  return scalar('boolean', emitter.emit(Opcode.Not, 'bool', test))
}

/** A sign rounds nothing, so `-0.1` is still a literal. */
export function applySign(emitter: Emitter, operator: '-' | '+', value: Value): Value {
  if (!isNumeric(value)) fail(`"${operator}" needs a number or a vector, got ${describeValue(value)}`)
  if (operator === '+') return value
  return {
    ...value,
    squared: undefined,
    parts: value.parts.map((part) => emitter.emit(Opcode.Negate, part.type, part)),
  }
}

export function calculate(emitter: Emitter, operator: Operator, left: Value, right: Value): Value {
  const wrong = [left, right].find((value) => !isNumeric(value))
  if (wrong) fail(`"${operator}" needs numbers or vectors, got ${describeValue(wrong)}`)
  if (anyUnknown(left, right)) return UNKNOWN
  const math = Arithmetic.for(emitter, [left, right])
  return math.map([left, right], (a, b) => math.op(ARITHMETIC[operator], a, b))
}

export function compareOrder(emitter: Emitter, operator: Ordering, left: Value, right: Value): Value {
  const wrong = [left, right].find(({ kind }) => kind !== 'number' && kind !== 'unknown')
  if (wrong) {
    const advice = wrong.axes ? '; compare its length, or one axis' : ''
    fail(`"${operator}" needs numbers, got ${describeValue(wrong)}${advice}`)
  }
  if (anyUnknown(left, right)) return scalar('boolean', emitter.register('bool'))
  const math = Arithmetic.for(emitter, [left, right])
  const [low, high] = operator[0] === '<' ? [left, right] : [right, left]
  const opcode = operator.length === 1 ? Opcode.Less : Opcode.AtMost
  const [a, b] = [math.convert(low.parts[0]!), math.convert(high.parts[0]!)]
  // A length is compared with a constant by its square. The bound is exact, so the answer is the same.
  if (low.squared?.type === math.type && isUsableRange(b)) {
    const [first, last] = squaresWithRoot(b)
    return scalar('boolean', math.compare(opcode, low.squared, opcode === Opcode.Less ? first : last))
  }
  if (high.squared?.type === math.type && isUsableRange(a)) {
    const [first, last] = squaresWithRoot(a)
    return scalar('boolean', math.compare(opcode, opcode === Opcode.Less ? last : first, high.squared))
  }
  return scalar('boolean', math.compare(opcode, a, b))
}

/** Its square neither overflows nor underflows. */
function isUsableRange(operand: Operand): operand is Constant {
  return operand instanceof Constant && operand.value > 1e-15 && operand.value < 1e15
}

/** The least and the greatest float whose rounded square root is this one. */
function squaresWithRoot({ type, value: root }: Constant): [number, number] {
  const float = type === 'f32' ? new Float32Array(1) : new Float64Array(1)
  const [singleBits, doubleBits] = [new Int32Array(float.buffer), type === 'f64' && new BigInt64Array(float.buffer)]
  const furthest = (step: number): number => {
    float[0] = root * root
    for (;;) {
      const square = float[0]!
      if (doubleBits) doubleBits[0]! += BigInt(step)
      else singleBits[0]! += step
      const next = Math.sqrt(float[0]!)
      if ((doubleBits ? next : Math.fround(next)) !== root) return square
    }
  }
  return [furthest(-1), furthest(1)]
}

export function equal(emitter: Emitter, left: Value, right: Value): Operand {
  if (anyUnknown(left, right)) return emitter.register('bool')
  const math = Arithmetic.for(emitter, [left, right])
  const [a, b] = [left.parts[0]!, right.parts[0]!]
  const kinds = [left.kind, right.kind]
  // A game's column of flags holds numbers, and `alive == true` should work on it.
  if (kinds.includes('number') && kinds.every((kind) => kind === 'number' || kind === 'boolean'))
    return math.compare(Opcode.Equal, a, b)
  if (left.kind !== right.kind || left.kind === 'nothing')
    fail(`cannot compare ${describeValue(left)} with ${describeValue(right)}`)
  if (left.kind === 'enum') {
    const [key, other] = left.isLiteral ? [right, left] : [left, right]
    if (other.isLiteral && !key.isLiteral) checkNames(other, key.options!)
    return math.compare(Opcode.Equal, key.parts[0]!, indexIn(emitter, key.options!, other))
  }
  if (!left.axes) return emitter.emit(Opcode.Equal, 'bool', a, b)
  return partsAlong(left.axes, right)
    .map((part, axis) => math.compare(Opcode.Equal, left.parts[axis]!, part))
    .reduce((all, same) => emitter.emit(Opcode.And, 'bool', all, same))
}

/** Refuses an enum that may hold a name that is not among these. */
export function checkNames(value: Value, options: readonly string[]): void {
  const stray = value.options!.find((name) => !options.includes(name))
  if (stray === undefined) return
  const cause = unknownName('enum name', stray, options)
  fail(cause.endsWith('?') ? cause : `${cause}; the names are ${options.slice(0, 12).map(describe).join(', ')}`)
}

/** An enum's index among other names, or NaN if it is not one of them. */
export function indexIn(emitter: Emitter, options: readonly string[], value: Value): Operand {
  const [index] = value.parts as [Operand]
  if (value.options!.every((name, i) => options[i] === name)) return index
  const math = new Arithmetic(emitter, false)
  return value.options!.reduce(
    (rest, name, i) =>
      options.includes(name) ? math.select(math.compare(Opcode.Equal, index, i), options.indexOf(name), rest) : rest,
    math.convert(Number.NaN),
  )
}
