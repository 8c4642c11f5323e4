import type { Machine } from './machine.js'
import { type Block, type Expr, flatten, isValue, type Op, type Routine, type Slot } from './ops.js'
import { callerOf, type Read, type ReadContext, readerOf } from './readers.js'
import * as Do from './step-kinds.js'

type StepKind = (typeof Do)[keyof typeof Do]

const NOTHING: Read = () => 0

/** One step of an interpreted program. All have one shape, so that the loop which runs them stays monomorphic. */
export class Step {
  kind: StepKind
  next: Step
  /** For a test, where it leads if false; for a routine, its first step. */
  other: Step = this
  /** The constant that it compares, stores or adds; for a call, the site. */
  number = 0
  slot: Slot | undefined = undefined
  /** The slot's index. */
  index = 0
  read: Read = NOTHING
  /** For a call with two constant arguments, as a leaf's is: the function and those. Other calls go through `read`. */
  leaf: ((view: unknown, params: unknown) => unknown) | undefined = undefined
  view: unknown = undefined
  params: unknown = undefined

  constructor(kind: StepKind, next?: Step, fields?: Partial<Step>) {
    this.kind = kind
    this.next = next ?? this
    Object.assign(this, fields)
    this.index = this.slot?.index ?? 0
  }
}

/** Turns operations into a graph of steps, from the end backward, in which each block and `leave` has become an edge. */
export class StepLinker {
  private readonly routines = new Map<Op, Step>()
  private readonly exits = new Map<symbol, Step>()
  private readonly machine: ReadContext

  constructor(machine: Machine, run: (first: Step, status: number) => number) {
    this.machine = {
      ...machine,
      functionOf: (routine) => {
        const first = this.routine(routine)
        return (_, status) => run(first, status)
      },
    }
  }

  link(body: Block, next: Step = new Step(Do.Return)): Step {
    return flatten(body, this.machine.probe !== undefined).reduceRight((later, op) => this.op(op, later), next)
  }

  private op(op: Op, next: Step): Step {
    const { machine } = this
    switch (op.is) {
      case 'set':
        return op.target === 'status'
          ? new Step(Do.SetStatus, next, { read: readerOf(op.to, machine) })
          : this.store(op.target, op.to, next)
      case 'run':
        return new Step(Do.Run, next, { read: readerOf(op.expr, machine) })
      case 'probe':
        return new Step(Do.Run, next, { read: (status) => machine.probe!(op.node, op.moment, status) ?? 0 })
      case 'if':
        return this.test(op.test, this.link(op.yes, next), this.link(op.no, next))
      case 'block': {
        this.exits.set(op.label, next)
        if (!op.loops) return this.link(op.body, next)
        const again = new Step(Do.Jump)
        again.next = this.link(op.body, again)
        return again
      }
      case 'leave':
        return this.exits.get(op.label)!
      case 'call':
        return this.call(op, next)
      case 'routine':
        return new Step(Do.Routine, next, { other: this.routine(op) })
    }
  }

  private routine(op: Routine): Step {
    if (!this.routines.has(op)) this.routines.set(op, this.link(op.body))
    return this.routines.get(op)!
  }

  private test(test: Expr, yes: Step, no: Step): Step {
    if (typeof test === 'number') return test ? yes : no
    if (isByteSlot(test)) return new Step(Do.IfByteIs, no, { slot: test, other: yes })
    if (test.is !== 'binary') return new Step(Do.If, yes, { read: readerOf(test, this.machine), other: no })
    const { operator, left, right } = test
    if (operator === '&&') return this.test(left, this.test(right, yes, no), no)
    if (operator === '||') return this.test(left, yes, this.test(right, yes, no))
    if (operator === '!==') return this.test({ ...test, operator: '===' }, no, yes)
    if (operator === '<' && typeof left === 'number' && isByteSlot(right)) {
      return this.test({ ...test, operator: '<=', left: right, right: left }, no, yes)
    }
    if (isByteConstant(right) && operator === '===' && isStatus(left))
      return new Step(Do.IfStatusIs, yes, { number: right, other: no })
    if (isByteConstant(right) && isByteSlot(left) && (operator === '===' || operator === '<=')) {
      return new Step(operator === '<=' ? Do.IfByteIsAtMost : Do.IfByteIs, yes, {
        slot: left,
        number: right,
        other: no,
      })
    }
    return new Step(Do.If, yes, { read: readerOf(test, this.machine), other: no })
  }

  private store(slot: Slot, to: Expr, next: Step): Step {
    if (isByteSlot(slot) && isByteConstant(to)) return new Step(Do.SetByte, next, { slot, number: to })
    if (
      isByteSlot(slot) &&
      typeof to === 'object' &&
      to.is === 'binary' &&
      to.operator === '+' &&
      isStatus(to.left) &&
      isByteConstant(to.right)
    ) {
      return new Step(Do.SetByteToStatusPlus, next, { slot, number: to.right })
    }
    return new Step(Do.Store, next, { slot, read: readerOf(to, this.machine) })
  }

  private call({ site, fn, args, returns }: Op & { is: 'call' }, next: Step): Step {
    const [view, params] = args
    const { resolve } = this.machine
    const target =
      args.length === 2 && isValue(view) && isValue(params)
        ? { leaf: resolve(fn) as Step['leaf'], view: resolve(view.value), params: resolve(params.value) }
        : { read: callerOf(fn, args, this.machine) }
    const kind = returns === 'truth' ? Do.CallCondition : returns === 'status' ? Do.CallAction : Do.Call
    return new Step(kind, next, { ...target, number: site, slot: typeof returns === 'object' ? returns : undefined })
  }
}

const isByteConstant = (expr: Expr): expr is number => typeof expr === 'number' && (expr & 255) === expr
const isStatus = (expr: Expr): boolean => typeof expr === 'object' && expr.is === 'status'
const isByteSlot = (expr: Expr): expr is Slot & { bank: 'bytes' } =>
  typeof expr === 'object' && expr.is === 'slot' && expr.bank === 'bytes'
