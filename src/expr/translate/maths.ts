import type { AnyOpcode, Operand } from '../../compiler/typed/instructions.js'
import * as Opcode from '../../compiler/typed/opcodes.js'
import { Arithmetic } from './arithmetic.js'
import { branch, sideOf } from './branches.js'
import { scalar, type Value, XYZ } from './values.js'

/** A function that becomes instructions. It works in the precision of its widest argument. */
export interface MathFunction {
  /** `either` is a number or a vector. */
  readonly params: readonly ('number' | 'vector' | 'either')[]
  /** Its last parameter may be given again and again. */
  readonly repeats?: boolean
  apply(math: Arithmetic, args: readonly Value[]): Value
}

function byAxis(count: number, work: (math: Arithmetic, ...parts: Operand[]) => Operand): MathFunction {
  return {
    params: Array(count).fill('either'),
    apply: (math, args) => math.map(args, (...parts) => work(math, ...parts)),
  }
}

const unary = (opcode: AnyOpcode): MathFunction => byAxis(1, (math, x) => math.op(opcode, x))

function extreme(opcode: AnyOpcode): MathFunction {
  return { ...byAxis(2, (math, ...parts) => parts.reduce((a, b) => math.op(opcode, a, b))), repeats: true }
}

function vector(count: number): MathFunction {
  return {
    params: Array(count).fill('number'),
    apply: ({ isWide }, args) => ({
      kind: 'vector',
      axes: XYZ.slice(0, count),
      parts: args.map(({ parts }) => parts[0]!),
      isWide,
    }),
  }
}

const round = (math: Arithmetic, x: Operand): Operand => math.op(Opcode.Floor, math.add(x, 0.5))

/** A Taylor series, since `Math.sin` differs between engines. */
function sin(math: Arithmetic, angle: Operand): Operand {
  const halfTurns = round(math, math.divide(angle, Math.PI))
  const x = math.subtract(angle, math.multiply(halfTurns, Math.PI))
  const xx = math.multiply(x, x)
  let series = math.convert(1)
  for (let n = math.isWide ? 21 : 13; n > 1; n -= 2)
    series = math.subtract(1, math.multiply(series, math.multiply(xx, 1 / (n * (n - 1)))))
  const sine = math.clamp(math.multiply(x, series), -1, 1)
  const half = math.multiply(halfTurns, 0.5)
  return math.select(math.compare(Opcode.Equal, math.op(Opcode.Floor, half), half), sine, math.op(Opcode.Negate, sine))
}

function dot(math: Arithmetic, a: Value, b: Value): Operand {
  return math.map([a, b], (x, y) => math.multiply(x, y)).parts.reduce((sum, part) => math.add(sum, part))
}

function length(math: Arithmetic, of: Value): Value {
  if (!of.axes) return math.number(math.op(Opcode.Abs, of.parts[0]!))
  const squared = dot(math, of, of)
  return { ...math.number(math.op(Opcode.Sqrt, squared)), squared }
}

const offset = (math: Arithmetic, from: Value, to: Value): Value => math.map([from, to], (a, b) => math.subtract(b, a))

function normalize(math: Arithmetic, of: Value): Value {
  const size = length(math, of).parts[0]!
  const isZero = math.compare(Opcode.Equal, size, 0)
  return math.map([of], (part) => math.select(isZero, 0, math.divide(part, size)))
}

function moveToward(math: Arithmetic, from: Value, to: Value, step: Operand): Value {
  const way = offset(math, from, to)
  const size = length(math, way).parts[0]!
  const { emitter } = math
  const [isWithin, isThere] = [math.compare(Opcode.AtMost, size, step), math.compare(Opcode.Equal, size, 0)]
  const arrived = sideOf(emitter, () => [math.map([way, to], (_, end) => math.convert(end))])
  const onTheWay = sideOf(emitter, () => {
    const share = math.divide(step, size)
    return [math.map([way, from], (along, start) => math.add(start, math.multiply(along, share)))]
  })
  return branch(emitter, emitter.emit(Opcode.Or, 'bool', isWithin, isThere), arrived, onTheWay)[0]!
}

export const MATHS: Readonly<Record<string, MathFunction>> = {
  abs: unary(Opcode.Abs),
  floor: unary(Opcode.Floor),
  ceil: unary(Opcode.Ceil),
  round: byAxis(1, round),
  sqrt: unary(Opcode.Sqrt),
  sin: byAxis(1, sin),
  cos: byAxis(1, (math, angle) => sin(math, math.add(angle, Math.PI / 2))),
  min: extreme(Opcode.Min),
  max: extreme(Opcode.Max),
  clamp: byAxis(3, (math, x, low, high) => math.clamp(x, low, high)),
  lerp: byAxis(3, (math, a, b, t) => math.add(a, math.multiply(math.subtract(b, a), t))),
  fround: {
    params: ['either'],
    apply({ emitter }, args) {
      const single = new Arithmetic(emitter, false)
      return single.map(args, (part) => single.convert(part))
    },
  },
  vec2: vector(2),
  vec3: vector(3),
  length: { params: ['either'], apply: (math, [of]) => length(math, of!) },
  distance: { params: ['either', 'either'], apply: (math, [a, b]) => length(math, offset(math, a!, b!)) },
  dot: { params: ['vector', 'vector'], apply: (math, [a, b]) => math.number(dot(math, a!, b!)) },
  normalize: { params: ['vector'], apply: (math, [of]) => normalize(math, of!) },
  moveToward: {
    params: ['either', 'either', 'number'],
    apply: (math, [from, to, step]) => moveToward(math, from!, to!, step!.parts[0]!),
  },
  random: { params: [], apply: (math) => scalar('number', math.emitter.random()) },
}
