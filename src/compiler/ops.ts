import { Status } from '../core/status.js'
import type { ColumnRef } from '../state/key.js'

/** A number that each agent keeps for a node. It starts at 0. One in `temps` is shared by all, and lasts only for a turn. */
export interface Slot {
  readonly is: 'slot'
  readonly bank: 'bytes' | 'floats' | 'alarms' | 'temps'
  readonly index: number
}

/**
 * A value that only a world can supply, such as the blackboard view or a column. A program holds this in its place, and
 * a back end resolves it. `make` runs once for each world.
 */
export class Link<T> {
  readonly make: (world: never) => T
  /** Its value is an object with accessors that belong to one tree. */
  readonly hasOwnAccessors: boolean

  constructor(make: (world: never) => T, hasOwnAccessors = false) {
    this.make = make
    this.hasOwnAccessors = hasOwnAccessors
  }
}

export type Operator = '+' | '-' | '*' | '/' | '<' | '<=' | '===' | '!==' | '&&' | '||'
export type Callable = (...args: never[]) => unknown
export type Callee = Callable | Link<Callable>

/** A bare number may be written into generated source. Anything from a user's tree must be a `value`, which never is. */
export type Expr =
  | number
  | Slot
  | { readonly is: 'status' | 'now' | 'entity' }
  | { readonly is: 'value'; readonly value: unknown }
  | { readonly is: 'element'; readonly column: Link<ColumnRef> }
  | { readonly is: 'binary'; readonly operator: Operator; readonly left: Expr; readonly right: Expr }
  | { readonly is: 'choose'; readonly test: Expr; readonly yes: Expr; readonly no: Expr }
  | { readonly is: 'helper'; readonly fn: Callee; readonly args: readonly Expr[]; readonly range?: Range }
  | Routine
  | Typed

/** The JSON Schema of the numbers that a range check accepts. */
type Range = Readonly<Record<string, unknown>>

/** What a back end that writes JavaScript offers. Each returns source text. */
export interface SourceWriter {
  expr(expr: Expr): string
  value(value: unknown): string
}

/** One of the operations in `typed`. They carry their own code for both JavaScript back ends, so that only their users ship it. */
export interface Typed {
  readonly is: 'typed'
  write(writer: SourceWriter): string
  link(machine: object): (status: number) => number
}

/** As an operation it is called. As an expression it is a `RoutineFunction`, for code outside the program to call. */
export type Routine = { readonly is: 'routine'; readonly body: Block }
/** Runs for the agent under the cursor, starting with `status` in the status register, and returns the register. */
export type RoutineFunction = (row: number, status: number) => number

/** What a call must return. `status` and `truth` set the status; a slot takes a finite number. */
export type Returns = 'nothing' | 'status' | 'truth' | Slot

export type Op =
  | { readonly is: 'set'; readonly target: Slot | 'status'; readonly to: Expr }
  | { readonly is: 'run'; readonly expr: Expr; readonly size?: number }
  | { readonly is: 'if'; readonly test: Expr; readonly yes: Block; readonly no: Block }
  | { readonly is: 'block'; readonly label: symbol; readonly loops: boolean; readonly body: Block }
  | { readonly is: 'leave'; readonly label: symbol }
  | {
      readonly is: 'call'
      readonly site: number
      readonly fn: Callee
      readonly args: readonly Expr[]
      readonly returns: Returns
    }
  | Routine
  /** For tracing. It is left out unless the machine has a `probe`, and never affects how other code is laid out. */
  | { readonly is: 'probe'; readonly node: number; readonly moment: Moment }

/** The last three are a state tree's: a score is ready, a transition is taken, and the active states have changed. */
export const Moment = { Start: 0, End: 1, Abort: 2, Score: 3, Transition: 4, Switch: 5 } as const
export type Moment = (typeof Moment)[keyof typeof Moment]

/** Operations in order. Lists may be nested, so that nodes need not flatten them. */
export type Block = Op | readonly Block[]

/** The one register: the result of the node that ran last. */
export const STATUS: Expr = { is: 'status' }
export const NOW: Expr = { is: 'now' }
export const ENTITY: Expr = { is: 'entity' }

export const value = (passed: unknown): Expr => ({ is: 'value', value: passed })
export const element = (column: Link<ColumnRef>): Expr => ({ is: 'element', column })
export const choose = (test: Expr, yes: Expr, no: Expr): Expr => ({ is: 'choose', test, yes, no })
/** Calls a function of the engine's own, which neither throws nor runs a game's code. */
export const helper = (fn: Callee, ...args: Expr[]): Expr => ({ is: 'helper', fn, args })

/** A range check. Use it only as the test of an `if` whose `no` side throws. */
export const isAccepted = (fn: Callable, number: Expr, range: Range): Expr => ({
  is: 'helper',
  fn,
  args: [number],
  range,
})

type Binary = (left: Expr, right: Expr) => Expr
const binary =
  (operator: Operator): Binary =>
  (left, right) => ({ is: 'binary', operator, left, right })

export const plus: Binary = binary('+')
export const minus: Binary = binary('-')
export const times: Binary = /* @__PURE__ */ binary('*')
export const divide: Binary = /* @__PURE__ */ binary('/')
export const below: Binary = binary('<')
export const atMost: Binary = binary('<=')
export const equal: Binary = binary('===')
export const unequal: Binary = binary('!==')
export const and: Binary = binary('&&')
export const or: Binary = binary('||')

export const RUNNING: Expr = equal(STATUS, Status.Running)
export const FINISHED: Expr = unequal(STATUS, Status.Running)
export const SUCCEEDED: Expr = equal(STATUS, Status.Success)
export const FAILED: Expr = /* @__PURE__ */ equal(STATUS, Status.Failure)

export const set = (target: Slot, to: Expr): Op => ({ is: 'set', target, to })
/** Evaluates a helper for its effect. */
export const run = (expr: Expr): Op => ({ is: 'run', expr })
export const result = (to: Expr): Op => ({ is: 'set', target: 'status', to })

/** A test has no side effects, so it is dropped if both branches are empty. */
export function iff(test: Expr, yes: Block, no: Block = []): Block {
  return isEmpty(yes) && isEmpty(no) ? [] : { is: 'if', test, yes, no }
}

function labelled(loops: boolean, build: (leave: Op) => Block): Op {
  const label = Symbol()
  return { is: 'block', label, loops, body: build({ is: 'leave', label }) }
}

/** Runs once, or until the `leave` that it is handed. */
export const block = (build: (leave: Op) => Block): Op => labelled(false, build)
/** Repeats until the `leave` that it is handed. */
export const loop = (build: (leave: Op) => Block): Op => labelled(true, build)

/** Code that exists once, however often it is used. No `leave` may reach out of it. */
export function routine(body: Block): Block {
  const ops = flatten(body)
  const isCheaperThanACall = ops.length <= 3 && ops.every((op) => op.is === 'set')
  return isCheaperThanACall || (ops.length === 1 && ops[0]!.is === 'routine') ? body : { is: 'routine', body }
}

export function isValue(expr: Expr | undefined): expr is Extract<Expr, { is: 'value' }> {
  return typeof expr === 'object' && expr.is === 'value'
}

export function isRangeCheck(test: Expr): boolean {
  return typeof test === 'object' && 'range' in test
}

/** Which statuses pass a test, if it only compares the status register with a constant status. */
export function statusTest(test: Expr): ((status: number) => boolean) | undefined {
  if (typeof test === 'number' || test.is !== 'binary') return undefined
  const { operator, left, right } = test
  if (left !== STATUS || !isConstantStatus(right) || (operator !== '===' && operator !== '!==')) return undefined
  return (status) => (status === right) === (operator === '===')
}

export function isConstantStatus(expr: Expr): boolean {
  return expr === Status.Failure || expr === Status.Success || expr === Status.Running
}

export function isEmpty(body: Block): boolean {
  return 'is' in body ? body.is === 'probe' : body.every(isEmpty)
}

export function flatten(body: Block, withProbes = false, into: Op[] = []): Op[] {
  if (!('is' in body)) for (const part of body) flatten(part, withProbes, into)
  else if (withProbes || body.is !== 'probe') into.push(body)
  return into
}
