import type { Emitter } from '../../compiler/typed/emitter.js'
import type { Operand } from '../../compiler/typed/instructions.js'
import { own } from '../../core/data.js'
import { describe, unknownName } from '../../core/errors.js'
import type { ParsedCode } from '../parsed-code.js'
import type { Term, TermOf } from '../syntax/ast.js'
import { at, CodeFault, fail } from '../syntax/fault.js'
import { branch, type Side, sideOf } from './branches.js'
import { translateCall } from './calls.js'
import { type KeyAccess, readKey, UNKNOWN_KEY } from './keys.js'
import { MATHS } from './maths.js'
import { CONSTANTS, constantOf, INPUTS, LITERALS, type Names, refuseName } from './names.js'
import { applySign, calculate, compareOrder, equal, not, truthOf } from './operators.js'
import type { Unit } from './unit.js'
import { describeValue, scalar, UNKNOWN, type Value } from './values.js'

export interface Variable {
  readonly name: string
  readonly isConst: boolean
  value: Value
}

/** The branches that lead to some code: each one's test, and what that must be. */
export type BranchPath = readonly (readonly [test: Operand, passes: boolean])[]

/** A value that the inspector shows after the text that ends at `end`. */
export interface ShownValue {
  readonly end: number
  readonly value: Value
  /** The code is reached if `path` is taken, and none of the paths to an earlier `return`. */
  readonly path: BranchPath
  readonly returns: readonly BranchPath[]
  /** It follows an "=", and so needs no brackets. */
  readonly isResult?: boolean
}

/** Translates the terms of one piece of code into instructions. */
export class TermTranslator {
  readonly unit: Unit
  readonly emitter: Emitter
  /** Those in scope, innermost last. */
  readonly variables: Variable[] = []
  readonly shown: ShownValue[] = []
  /** The code names the status Running. */
  mayRun = false
  readonly names: Names
  private path: BranchPath = []
  private returns: readonly BranchPath[] = []
  /** Above 0 inside a call or a member access, whose parts the inspector does not show. */
  private hidden = 0

  constructor(unit: Unit, names: Names) {
    this.unit = unit
    this.emitter = unit.emitter
    this.names = names
  }

  /** The value of a whole piece of code, which must be a number. */
  number(parsed: ParsedCode): Value {
    try {
      const value = this.value(parsed.term!)
      if (value.kind === 'number' || value.kind === 'unknown') return value
      const advice = value.kind === 'boolean' ? '; write "… ? 1 : 0"' : ''
      return fail(`expected a number, got ${describeValue(value)}${advice}`, parsed.term!.start)
    } catch (thrown) {
      if (thrown instanceof CodeFault) thrown.parsed ??= parsed
      throw thrown
    }
  }

  value(term: Term): Value {
    const isWhole = term.is === 'name' || term.is === 'member' || term.is === 'call'
    if (isWhole) this.hidden++
    const value = at(term.at, () => this.unit.withinLimits(() => this.translate(term)))
    if (isWhole && --this.hidden === 0 && !this.isConstant(term))
      this.shown.push({ end: term.end, value, path: this.path, returns: this.returns })
    return value
  }

  test(term: Term): Operand {
    const value = this.value(term)
    return at(term.start, () => truthOf(this.emitter, value))
  }

  /** One side of a branch on `test`. */
  side(test: Operand, passes: boolean, build: () => readonly Value[]): Side {
    const outer = this.path
    this.path = [...outer, [test, passes]]
    const side = sideOf(this.emitter, build)
    this.path = outer
    return side
  }

  noteReturn(): void {
    this.returns = [...this.returns, this.path]
  }

  variable(name: string): Variable | undefined {
    return this.variables.findLast((variable) => variable.name === name)
  }

  /** The key that a term names, or else its value. An axis of a key is read alone, in its own precision. */
  resolve(term: Term): KeyAccess | Value {
    if (term.is === 'name') return at(term.at, () => this.named(term.name))
    if (term.is !== 'member') return this.value(term)
    if (this.isStatus(term)) return this.constant(term.name)
    this.hidden++
    const object = this.resolve(term.object)
    this.hidden--
    return at(term.at, () => this.member(object, term.name))
  }

  private translate(term: Term): Value {
    const { emitter } = this
    switch (term.is) {
      case 'number':
      case 'string':
        return constantOf(emitter, '', term.value)
      case 'name':
      case 'member':
        return this.read(this.resolve(term))
      case 'call':
        return translateCall(this.unit, term, (arg) => this.value(arg))
      case 'unary':
        if (term.operator === '!') return not(emitter, this.test(term.operand))
        return applySign(emitter, term.operator, this.value(term.operand))
      case 'binary':
        return this.binary(term)
      case 'conditional':
        return this.choose(
          this.test(term.test),
          () => this.value(term.yes),
          () => this.value(term.no),
        )
    }
  }

  private binary({ operator, left, right }: TermOf<'binary'>): Value {
    const { emitter } = this
    if (operator === '&&' || operator === '||') {
      if (right.is === 'number') fail(`"${operator}" gives true or false; to choose a number, write "a ? b : c"`)
      const test = this.test(left)
      const second = (): Value => scalar('boolean', this.test(right))
      const settled = (): Value => constantOf(emitter, '', operator === '||')
      return operator === '&&' ? this.choose(test, second, settled) : this.choose(test, settled, second)
    }
    const [a, b] = [this.value(left), this.value(right)]
    switch (operator) {
      case '==':
      case '!=': {
        const same = at((left.is === 'string' ? left : right).start, () => equal(emitter, a, b))
        return operator === '==' ? scalar('boolean', same) : not(emitter, same)
      }
      case '<':
      case '<=':
      case '>':
      case '>=':
        return compareOrder(emitter, operator, a, b)
      default:
        return calculate(emitter, operator, a, b)
    }
  }

  private choose(test: Operand, yes: () => Value, no: () => Value): Value {
    const [ifYes, ifNo] = [this.side(test, true, () => [yes()]), this.side(test, false, () => [no()])]
    return branch(this.emitter, test, ifYes, ifNo)[0]!
  }

  private named(name: string): KeyAccess | Value {
    const { unit, emitter, names } = this
    if (Object.hasOwn(LITERALS, name)) return constantOf(emitter, name, LITERALS[name])
    const variable = this.variable(name)
    if (variable) return variable.value
    const meaning = names.find(name)
    if (meaning) return 'key' in meaning ? { name, key: meaning.key } : meaning.valueIn(unit)
    if (Object.hasOwn(CONSTANTS, name)) return this.constant(name)
    const variables = this.variables.map((each) => each.name)
    const input = own(INPUTS, name) ?? refuseName(name, names, variables, Object.hasOwn(MATHS, name))
    if (name !== 'entity') unit.isVolatile = true
    return input(emitter)
  }

  private constant(name: string): Value {
    if (name === 'Running') this.mayRun = true
    return CONSTANTS[name]!(this.emitter)
  }

  private member(object: KeyAccess | Value, name: string): KeyAccess | Value {
    const axisIn = (axes: readonly string[]): number =>
      axes.includes(name)
        ? axes.indexOf(name)
        : fail(`unknown axis ${describe(name)}; the vector has ${axes.join(', ')}`)
    if ('key' in object && object.key === UNKNOWN_KEY) return object
    if ('key' in object && object.key.axes && object.axis === undefined)
      return { ...object, name: `${object.name}.${name}`, axis: axisIn(object.key.axes) }
    const value = this.read(object)
    if (value.kind === 'unknown') return UNKNOWN
    if (value.axes) return scalar('number', value.parts[axisIn(value.axes)]!, value.isWide)
    if (value.kind !== 'entity') fail(`${describeValue(value)} has no ${describe(name)}`)
    const known = (): string[] => this.names.keys().map((key) => key.name)
    const key = this.names.key(name) ?? fail(unknownName('key', name, known()))
    if (key.type?.shared) fail(`${describe(name)} is shared by all agents; write it alone`)
    return { name, key, entity: value.parts[0]! }
  }

  private read(found: KeyAccess | Value): Value {
    if (!('key' in found)) return found
    if (found.entity) this.unit.dependOnWorld()
    else this.unit.keysRead.add(found.key)
    return readKey(this.emitter, found)
  }

  /** `Status.Running`, as it is written in TypeScript. */
  private isStatus({ object, name }: TermOf<'member'>): boolean {
    if (object.is !== 'name' || object.name !== 'Status' || this.variable('Status')) return false
    const statuses = ['Success', 'Failure', 'Running']
    if (statuses.includes(name)) return true
    return !this.names.find('Status') && fail(unknownName('status', name, statuses), object.start)
  }

  private isConstant(term: Term): boolean {
    if (term.is === 'member') return this.isStatus(term)
    if (term.is !== 'name') return false
    const isHidden = this.variable(term.name) ?? this.names.find(term.name)
    return Object.hasOwn(LITERALS, term.name) || (Object.hasOwn(CONSTANTS, term.name) && !isHidden)
  }
}
