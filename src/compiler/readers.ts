import type { Machine } from './machine.js'
import { type Callee, type Expr, isValue, type Operator, type Routine, type RoutineFunction } from './ops.js'

export type Read = (status: number) => number

export interface ReadContext extends Machine {
  functionOf(routine: Routine): RoutineFunction
}

/** An expression as a closure. */
export function readerOf(expr: Expr, machine: ReadContext): Read {
  if (typeof expr === 'number') return () => expr
  const { cursor, clock, banks, resolve } = machine
  switch (expr.is) {
    case 'slot': {
      const { bank, index } = expr
      const width = banks.widths[bank]
      if (bank === 'bytes') return () => banks.bytes[cursor.row * width + index]!
      if (bank === 'temps') return () => banks.temps[index]!
      return bank === 'floats' ? () => banks.floats[cursor.row * width + index]! : () => banks.alarms[cursor.row]!
    }
    case 'status':
      return (status) => status
    case 'now':
      return () => clock.time
    case 'entity':
      return () => cursor.entity
    case 'value':
    case 'routine': {
      const constant = expr.is === 'value' ? resolve(expr.value) : machine.functionOf(expr)
      return () => constant as number
    }
    case 'element': {
      const column = resolve(expr.column)
      return () => column.array[column.at.entity] as number
    }
    case 'binary':
      return OPERATORS[expr.operator](readerOf(expr.left, machine), readerOf(expr.right, machine))
    case 'choose': {
      const [test, yes, no] = [expr.test, expr.yes, expr.no].map((part) => readerOf(part, machine)) as [
        Read,
        Read,
        Read,
      ]
      return (status) => (test(status) ? yes(status) : no(status))
    }
    case 'helper':
      return callerOf(expr.fn, expr.args, machine)
    default:
      return expr.link(machine)
  }
}

export function callerOf(callee: Callee, args: readonly Expr[], machine: ReadContext): Read {
  const fn = machine.resolve(callee) as (...args: unknown[]) => number
  if (args.every(isValue)) {
    const [a, b, c] = args.map(({ value }) => machine.resolve(value))
    if (args.length === 2) return () => fn(a, b)
    if (args.length === 3) return () => fn(a, b, c)
  }
  const reads = args.map((arg) => readerOf(arg, machine))
  const [a, b, c] = reads as [Read, Read, Read]
  if (reads.length === 0) return () => fn()
  if (reads.length === 1) return (status) => fn(a(status))
  if (reads.length === 2) return (status) => fn(a(status), b(status))
  if (reads.length === 3) return (status) => fn(a(status), b(status), c(status))
  return (status) => fn(...reads.map((read) => read(status)))
}

const OPERATORS: Record<Operator, (left: Read, right: Read) => Read> = {
  '+': (left, right) => (status) => left(status) + right(status),
  '-': (left, right) => (status) => left(status) - right(status),
  '*': (left, right) => (status) => left(status) * right(status),
  '/': (left, right) => (status) => left(status) / right(status),
  '<': (left, right) => (status) => (left(status) < right(status) ? 1 : 0),
  '<=': (left, right) => (status) => (left(status) <= right(status) ? 1 : 0),
  '===': (left, right) => (status) => (left(status) === right(status) ? 1 : 0),
  '!==': (left, right) => (status) => (left(status) !== right(status) ? 1 : 0),
  '&&': (left, right) => (status) => left(status) && right(status),
  '||': (left, right) => (status) => left(status) || right(status),
}
