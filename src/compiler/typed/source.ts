import { ENTITY, element, type Link, NOW, type SourceWriter } from '../ops.js'
import { RANDOM } from '../scope.js'
import { link, type World } from '../world.js'
import { type AnyOpcode, Constant, type Instruction, numberFrom, type Operand } from './instructions.js'
import * as Opcode from './opcodes.js'

type Template = (a: string, b: string, c: string) => string

const PURE: Partial<Record<AnyOpcode, Template>> = {
  [Opcode.Add]: (a, b) => `${a} + ${b}`,
  [Opcode.Subtract]: (a, b) => `${a} - ${b}`,
  [Opcode.Multiply]: (a, b) => `${a} * ${b}`,
  [Opcode.Divide]: (a, b) => `${a} / ${b}`,
  [Opcode.Remainder]: (a, b) => `${a} % ${b}`,
  [Opcode.Min]: (a, b) => `Math.min(${a}, ${b})`,
  [Opcode.Max]: (a, b) => `Math.max(${a}, ${b})`,
  [Opcode.Negate]: (a) => `-${a}`,
  [Opcode.Abs]: (a) => `Math.abs(${a})`,
  [Opcode.Sqrt]: (a) => `Math.sqrt(${a})`,
  [Opcode.Floor]: (a) => `Math.floor(${a})`,
  [Opcode.Ceil]: (a) => `Math.ceil(${a})`,
  [Opcode.Truncate]: (a) => `Math.trunc(${a})`,
  [Opcode.Less]: (a, b) => `${a} < ${b}`,
  [Opcode.AtMost]: (a, b) => `${a} <= ${b}`,
  [Opcode.Equal]: (a, b) => `${a} === ${b}`,
  [Opcode.And]: (a, b) => `${a} && ${b}`,
  [Opcode.Or]: (a, b) => `${a} || ${b}`,
  [Opcode.Not]: (a) => `!${a}`,
  [Opcode.Select]: (a, b, c) => `${a} ? ${b} : ${c}`,
  [Opcode.Copy]: (a) => a,
}

/** Working in doubles and rounding once gives the single-precision result of each of these. The rest are exact. */
const INEXACT: readonly AnyOpcode[] = [Opcode.Add, Opcode.Subtract, Opcode.Multiply, Opcode.Divide, Opcode.Sqrt]

const HANDLES = link(({ blackboard }) => blackboard.handles)

/** Gives an entity if it has a tree, and otherwise -1. */
export function agentFilter({ runtime }: World): (entity: number) => number {
  const { agents } = runtime as { agents: { groupOf(entity: number): unknown } }
  return (entity) => (entity >= 0 && agents.groupOf(entity) ? entity : -1)
}

const AS_AGENT: Link<(entity: number) => number> = link(agentFilter)

/** An instruction as a JavaScript statement. */
export function sourceOf(instruction: Instruction, writer: SourceWriter): string {
  const { opcode, into, args, column, sameAs } = instruction
  const [a, b, c] = args.map((arg) => writer.expr(arg)) as [string, string, string]
  if (!into) {
    const write = `${writer.expr(element(column!.link))} = ${a};`
    return args[0] instanceof Constant || args[0]!.type === 'bool' ? write : `if (${a} === ${a}) ${write}`
  }
  const exact = sameAs?.name ?? PURE[opcode]?.(a, b, c) ?? inputOf(instruction, a, writer)
  const source = withEstimate(instruction, exact, writer)
  const rounds =
    into.type === 'f32' && (INEXACT.includes(opcode) || (opcode === Opcode.Copy && args[0]!.type === 'f64'))
  return `var ${into.name} = ${rounds ? `Math.fround(${source})` : source};`
}

/** Well above the error of the five roundings in a squared distance. */
const MARGIN = 2 ** -19

/**
 * Each `Math.fround` is two conversions, which delay a branch that is hard to predict. So a squared length is first
 * compared with its bound unrounded, and is rounded only if it is within `MARGIN` of the bound.
 */
function withEstimate({ opcode, args: [left, right] }: Instruction, exact: string, writer: SourceWriter): string {
  if (opcode !== Opcode.Less && opcode !== Opcode.AtMost) return exact
  const [bound, sum] = left instanceof Constant ? [left, right!] : [right, left!]
  if (!(bound instanceof Constant && bound.type === 'f32' && bound.value > 1e-30 && bound.value < 1e30)) return exact
  const estimate = sumOfSquares(sum, writer)
  if (!estimate) return exact
  const [low, high] = [1 - MARGIN, 1 + MARGIN].map((share) => writer.value(bound.value * share))
  return `${estimate} > ${high} ? ${bound === left} : ${estimate} < ${low} ? ${bound !== left} : ${exact}`
}

/** Undefined unless it is the sum of at most `terms` squares. */
function sumOfSquares(operand: Operand, writer: SourceWriter, terms = 3): string | undefined {
  const { opcode, args: [a, b] = [] } = definitionOf(operand) ?? {}
  if (opcode === Opcode.Add && terms > 1) {
    const [first, last] = [sumOfSquares(a!, writer, terms - 1), sumOfSquares(b!, writer, 1)]
    return first && last && `${first} + ${last}`
  }
  if (opcode !== Opcode.Multiply || a !== b) return undefined
  const root = definitionOf(a!)
  const side =
    root?.opcode === Opcode.Subtract ? `(${root.args.map((arg) => writer.expr(arg)).join(' - ')})` : writer.expr(a!)
  return `${side} * ${side}`
}

const definitionOf = (operand: Operand): Instruction | undefined =>
  operand instanceof Constant ? undefined : operand.definition

function inputOf({ opcode, column, slot }: Instruction, a: string, writer: SourceWriter): string {
  const asNumber = (held: string): string =>
    column!.storage === 'Array' ? `${writer.value(numberFrom)}(${held})` : held
  switch (opcode) {
    case Opcode.Dt:
      return 'cursor.dt'
    case Opcode.Time:
      return writer.expr(NOW)
    case Opcode.Entity:
      return writer.expr(ENTITY)
    case Opcode.Random:
      return `Math.floor(${writer.expr(RANDOM)} * 16777216) / 16777216`
    case Opcode.Temp:
      return writer.expr(slot!)
    case Opcode.Load:
      return asNumber(writer.expr(element(column!.link)))
    case Opcode.LoadOf: {
      const array = `${writer.value(link(({ resolve }) => resolve(column!.link).constants))}.array`
      return `${a} >= 0 && ${a} < ${array}.length ? ${asNumber(`${array}[${a}]`)} : NaN`
    }
    case Opcode.ToEntity:
      return `${writer.value(HANDLES)}.entityOf(${a}) ?? -1`
    case Opcode.ToHandle:
      return `${a} < 0 ? 0 : ${writer.value(HANDLES)}.handleOf(${a})`
    default:
      return `${writer.value(AS_AGENT)}(${a})`
  }
}
