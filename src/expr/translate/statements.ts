import { type Block, block, choose, type Expr, type Op, result } from '../../compiler/ops.js'
import { Constant, type Operand } from '../../compiler/typed/instructions.js'
import { describe } from '../../core/errors.js'
import { pathOf } from '../../core/place.js'
import { Status } from '../../core/status.js'
import { warnOnce } from '../../core/warnings.js'
import type { Statement, StatementOf, Term } from '../syntax/ast.js'
import { at, fail } from '../syntax/fault.js'
import { branch } from './branches.js'
import { holdsIntegers, type KeyAccess, writeKey } from './keys.js'
import { MATHS } from './maths.js'
import { LITERALS } from './names.js'
import type { TermTranslator, Variable } from './terms.js'
import { addsTimeStep, isTimeStep } from './time-steps.js'
import { anyUnknown, describeValue, partsAlong, UNKNOWN, type Value } from './values.js'

/** A `bool` or an `i32`, as a status. */
export function statusOf(operand: Operand): Expr {
  if (operand instanceof Constant) return operand.value
  return operand.type === 'bool' ? choose(operand, Status.Success, Status.Failure) : operand
}

/** An act's body. It leaves its result in the status register. */
export function translateBody(terms: TermTranslator, body: Statement): Block {
  return block((leave) => {
    if (!new StatementTranslator(terms, leave).run(body)) terms.emitter.add(result(Status.Success))
    return terms.emitter.blockOf()
  })
}

/** A variable has no storage of its own. It names the registers that were last assigned to it, and a branch joins those. */
class StatementTranslator {
  private readonly terms: TermTranslator
  private readonly leave: Op
  /** Where the innermost block's variables start. */
  private firstInBlock = 0
  /** The variables whose latest value is made from `dt`. */
  private readonly timeSteps = new Set<Variable>()
  private readonly isStep = (name: string): boolean => {
    const variable = this.terms.variable(name)
    return variable ? this.timeSteps.has(variable) : name === 'dt' && !this.terms.names.find(name)
  }

  constructor(terms: TermTranslator, leave: Op) {
    this.terms = terms
    this.leave = leave
  }

  /** Returns true if every path through the statement ends in a `return`. */
  run(statement: Statement): boolean {
    return at(statement.at, () => this.terms.unit.withinLimits(() => this.translate(statement)))
  }

  private translate(statement: Statement): boolean {
    switch (statement.is) {
      case 'block':
        return this.block(statement.body)
      case 'if':
        return this.branch(statement)
      case 'return':
        this.return(statement.value)
        return true
      case 'let':
        this.declare(statement)
        return false
      case 'assign':
        this.assign(statement)
        return false
      case 'call':
        if (Object.hasOwn(MATHS, statement.call.name))
          fail(`the result of ${statement.call.name} is not used; assign it`)
        this.terms.value(statement.call)
        return false
    }
  }

  private block(body: readonly Statement[]): boolean {
    const { variables } = this.terms
    const outer = this.firstInBlock
    this.firstInBlock = variables.length
    let hasReturned = false
    for (const statement of body) {
      if (hasReturned) fail('this never runs, as it comes after a "return"', statement.at)
      hasReturned = this.run(statement)
    }
    variables.length = this.firstInBlock
    this.firstInBlock = outer
    return hasReturned
  }

  private branch(statement: StatementOf<'if'>): boolean {
    const { emitter, variables } = this.terms
    const test = this.terms.test(statement.test)
    const held = (): Value[] => variables.map(({ value }) => value)
    const hold = (values: readonly Value[]): void => {
      for (const [i, value] of values.entries()) variables[i]!.value = value
    }
    const before = held()
    const returns: boolean[] = []
    const [yes, no] = [statement.yes, statement.no].map((side, i) =>
      this.terms.side(test, i === 0, () => {
        hold(before)
        returns.push(this.block(side ? [side] : []))
        return held()
      }),
    )
    // After the branch, the variables have their values from the sides that do not return.
    const goesOn = returns[0] ? no!.values : returns[1] ? yes!.values : undefined
    hold(branch(emitter, test, { ...yes!, values: goesOn ?? yes!.values }, { ...no!, values: goesOn ?? no!.values }))
    return returns.every(Boolean)
  }

  private return(term: Term | undefined): void {
    const value = term && this.terms.value(term)
    if (value && !['status', 'boolean', 'unknown'].includes(value.kind))
      fail(`return takes Success, Failure, Running, true or false, got ${describeValue(value)}`, term.start)
    const [part] = value?.parts ?? []
    this.terms.noteReturn()
    this.terms.emitter.add([result(part ? statusOf(part) : Status.Success), this.leave])
  }

  private declare({ name, isConst, value: term }: StatementOf<'let'>): void {
    const { variables } = this.terms
    if (Object.hasOwn(LITERALS, name)) fail(`${describe(name)} cannot be a variable`)
    if (variables.slice(this.firstInBlock).some((variable) => variable.name === name))
      fail(`${describe(name)} is declared already`)
    const value = this.terms.value(term)
    if (value.kind === 'nothing') fail('this function gives no value', term.start)
    const variable = { name, isConst, value }
    this.noteValue(variable, term)
    variables.push(variable)
  }

  private assign({ target, value: term }: StatementOf<'assign'>): void {
    const { terms } = this
    const value = terms.value(term)
    const found = terms.resolve(target)
    const root = target.is === 'member' ? target.object : target
    const variable = root.is === 'name' ? terms.variable(root.name) : undefined
    if ('key' in found) {
      writeKey(terms.emitter, found, value)
      this.warnOfLostSteps(found, target, term)
    } else if (variable) {
      assignVariable(variable, target, value)
      this.noteValue(variable, term)
    } else if (found.kind !== 'unknown') fail('only a key or a variable can be assigned', target.start)
  }

  private noteValue(variable: Variable, term: Term): void {
    if (isTimeStep(term, this.isStep)) this.timeSteps.add(variable)
    else this.timeSteps.delete(variable)
  }

  private warnOfLostSteps(access: KeyAccess, target: Term, term: Term): void {
    const { scope } = this.terms.unit
    if (!scope || !holdsIntegers(access) || !addsTimeStep(target, term, this.isStep)) return
    warnOnce(
      `${pathOf(scope.place)}: ${describe(access.name)} holds integers, so a step made from dt loses its fraction in every tick. Use a key that holds fractions, such as key.f32(), or put the step in round() if that is meant`,
    )
  }
}

function assignVariable(variable: Variable, target: Term, value: Value): void {
  const { name, isConst, value: held } = variable
  const axis = target.is === 'member' ? target.name : undefined
  if (isConst && axis === undefined) fail(`${describe(name)} is a const; declare it with "let"`, target.start)
  if (anyUnknown(held, value)) variable.value = UNKNOWN
  else if (axis === undefined) {
    if (value.kind !== held.kind) fail(`${describe(name)} holds ${describeValue(held)}, not ${describeValue(value)}`)
    variable.value = held.axes ? { ...value, axes: held.axes, parts: partsAlong(held.axes, value) } : value
  } else {
    if (value.kind !== 'number') fail(`an axis holds a number, not ${describeValue(value)}`)
    const parts = held.parts.with(held.axes!.indexOf(axis), value.parts[0]!)
    variable.value = { ...held, parts, isWide: held.isWide || value.isWide }
  }
}
