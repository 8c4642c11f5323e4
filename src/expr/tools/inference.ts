// Infers the types of names from how code uses them. It finds no faults: a wrong use is left for `attach` to report.
import { own } from '../../core/data.js'
import type { ExprFunction } from '../functions.js'
import type { Statement, Term, TermOf } from '../syntax/ast.js'
import { SYSTEM_FUNCTIONS } from '../system-functions.js'
import { MATHS } from '../translate/maths.js'
import { BUILT_IN_KINDS } from '../translate/names.js'
import { XYZ } from '../translate/values.js'
import { TypeVariable } from './type-variable.js'

/** The variables, parameters and bindings that hide keys. */
export type LocalNames = Map<string, TypeVariable>

/** A function that is not built in, as the code calls it. */
export interface Calls {
  readonly params: TypeVariable[]
  readonly result: TypeVariable
  /** The fewest arguments that it is given. */
  required: number
  use: 'statement' | 'condition' | 'value'
}

/** Its result is a vector if any operand is. */
interface AxisByAxis {
  readonly result: TypeVariable
  readonly operands: readonly TypeVariable[]
}

/** `Status` counts, since code may write `Status.Running`. */
export function builtInKindOf(name: string): string | undefined {
  return name === 'Status' ? 'status' : own(BUILT_IN_KINDS, name)
}

const { named } = TypeVariable

export class Inference {
  readonly keys: Map<string, TypeVariable> = new Map()
  /** The keys that code names. */
  readonly used: Set<string> = new Set()
  readonly enumNames: Set<string> = new Set()
  readonly calls: Map<string, Calls> = new Map()
  private readonly operations: AxisByAxis[] = []
  private readonly returned: TypeVariable[] = []
  private readonly functions: readonly ExprFunction[]

  constructor(functions: readonly ExprFunction[]) {
    this.functions = functions
  }

  key(name: string): TypeVariable {
    if (!this.keys.has(name)) this.keys.set(name, new TypeVariable())
    return this.keys.get(name)!
  }

  statement(statement: Statement | undefined, names: LocalNames): void {
    switch (statement?.is) {
      case 'block': {
        const inner = new Map(names)
        for (const each of statement.body) this.statement(each, inner)
        break
      }
      case 'if':
        this.term(statement.test, names, 'condition')
        for (const side of [statement.yes, statement.no]) this.statement(side, new Map(names))
        break
      case 'let':
        names.set(statement.name, this.term(statement.value, names))
        break
      case 'assign':
        this.term(statement.target, names).merge(this.term(statement.value, names))
        break
      case 'return':
        if (statement.value) this.returned.push(this.term(statement.value, names))
        break
      case 'call':
        this.term(statement.call, names, 'statement')
    }
  }

  term(term: Term, names: LocalNames, use: Calls['use'] = 'value'): TypeVariable {
    switch (term.is) {
      case 'number':
        return named('number')
      case 'string':
        this.enumNames.add(term.value)
        return named('enum')
      case 'name': {
        const builtIn = this.keys.has(term.name) ? undefined : builtInKindOf(term.name)
        return names.get(term.name) ?? (builtIn ? named(builtIn) : this.usedKey(term.name))
      }
      case 'member':
        return this.member(this.term(term.object, names), term.name)
      case 'call': {
        const args = term.args.map((arg) => this.term(arg, names))
        return Object.hasOwn(MATHS, term.name) ? this.maths(term.name, args) : this.call(term.name, args, use)
      }
      case 'unary':
        if (term.operator !== '!') return this.axisByAxis([this.term(term.operand, names)])
        this.term(term.operand, names, 'condition')
        return named('boolean')
      case 'binary':
        return this.binary(term, names)
      case 'conditional':
        this.term(term.test, names, 'condition')
        return this.term(term.yes, names).merge(this.term(term.no, names))
    }
  }

  /** Settles what had to wait until all the code was seen. */
  finish(): void {
    for (const value of this.returned) if (!value.guess.kind) value.require('boolean')
    let open = this.operations
    // A vector is assumed only where nothing else can be learnt, and for the outermost operation first.
    for (;;) {
      const left = open.filter((operation) => !settle(operation))
      const stuck = left.length === open.length && left.findLast(({ result }) => result.guess.kind === 'vector')
      if (stuck) stuck.result.merge(stuck.operands.find(({ guess }) => !guess.kind) ?? stuck.result)
      else if (left.length === open.length) break
      open = left.filter((operation) => operation !== stuck)
    }
    for (const { result, operands } of this.operations) {
      for (const each of [result, ...operands]) if (each.guess.kind === 'vector') result.merge(each)
      for (const each of [result, ...operands]) if (each.guess.kind !== 'vector') each.require('number')
    }
  }

  private usedKey(name: string): TypeVariable {
    this.used.add(name)
    return this.key(name)
  }

  private member(object: TypeVariable, name: string): TypeVariable {
    const { kind } = object.guess
    if (kind === 'status') return object
    if (kind === 'vector' || (kind !== 'entity' && XYZ.includes(name))) {
      object.merge(new TypeVariable({ kind: 'vector', axes: [name] }))
      return named('number')
    }
    object.require('entity')
    return this.usedKey(name)
  }

  private binary({ operator, left, right }: TermOf<'binary'>, names: LocalNames): TypeVariable {
    const isLogical = operator === '&&' || operator === '||'
    const operands = [left, right].map((side) => this.term(side, names, isLogical ? 'condition' : 'value'))
    if ('+-*/%'.includes(operator)) return this.axisByAxis(operands)
    if (operator === '==' || operator === '!=') operands[0]!.merge(operands[1]!)
    else if (!isLogical) for (const operand of operands) operand.require('number')
    return named('boolean')
  }

  private axisByAxis(operands: readonly TypeVariable[]): TypeVariable {
    const result = new TypeVariable()
    this.operations.push({ result, operands })
    return result
  }

  private maths(name: string, args: readonly TypeVariable[]): TypeVariable {
    const { params } = MATHS[name]!
    for (const [i, arg] of args.entries()) arg.require(params[i])
    const result = this.axisByAxis(args.filter((_, i) => params[i] !== 'number'))
    // Either could be a number, but two points are far more likely.
    if ((name === 'distance' || name === 'moveToward') && args[1]) args[0]!.merge(args[1])
    if (name === 'vec2' || name === 'vec3') return named(name)
    return ['length', 'distance', 'dot', 'random'].includes(name) ? named('number') : result
  }

  private call(name: string, args: readonly TypeVariable[], use: Calls['use']): TypeVariable {
    const known = this.functions.find((each) => each.name === name) ?? own(SYSTEM_FUNCTIONS, name)
    const calls = this.calls.get(name) ?? { params: [], result: named(known?.returns), required: args.length, use }
    this.calls.set(name, calls)
    calls.required = Math.min(calls.required, args.length)
    if (use === 'value' || calls.use === 'statement') calls.use = use
    for (const [i, arg] of args.entries()) {
      calls.params[i] ??= named(known?.params[i])
      calls.params[i].merge(arg)
    }
    return calls.result
  }
}

/** Decides whether an operation gives a number or a vector. Returns false if that cannot be told yet. */
function settle({ result, operands }: AxisByAxis): boolean {
  const vector = operands.find(({ guess }) => guess.kind === 'vector')
  if (vector) {
    result.merge(vector)
    return true
  }
  const isScalar = ({ guess }: TypeVariable): boolean => guess.kind === 'number' || guess.kind === 'boolean'
  if (!isScalar(result) && !operands.every(isScalar)) return false
  for (const each of [result, ...operands]) each.require('number')
  return true
}
