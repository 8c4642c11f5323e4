import type { Program } from '../machine.js'
import { type Block, type Expr, isConstantStatus, type Op, type Routine, statusTest } from '../ops.js'
import { Compute } from './compute.js'
import { type Instruction, mayAlias, type Register, type TypedColumn } from './instructions.js'
import * as Opcode from './opcodes.js'

/** The columns whose element is in a register, on every path to some point. Undefined if no path reaches it. */
type Loaded = ReadonlyMap<TypedColumn, Register> | undefined
/** By the value of the status register, so that a leaf's writes do not count on paths that its result rules out. */
type State = readonly Loaded[]

/** The three statuses, and any other number. */
const CASES = [0, 1, 2, 3]
const UNREACHED: State = CASES.map(() => undefined)
const NOTHING_LOADED: State = CASES.map(() => new Map())

/**
 * Marks each load that repeats an earlier one, in any node. V8 reads a typed array again every time, but once two leaves
 * share their loads, it shares the arithmetic that follows from them by itself.
 */
export function reuseLoads(program: Program): Program {
  const routines = new Map<Routine, Routine>()
  /** By label, the state at its `leave`s so far. */
  const exits = new Map<symbol, State>()
  let state = NOTHING_LOADED

  const inBlock = (body: Block): Block => ('is' in body ? inOp(body) : body.map(inBlock))

  const inOp = (op: Op): Op => {
    switch (op.is) {
      case 'probe':
        return op
      case 'set': {
        if (op.target !== 'status') return op
        const [all, { to }] = [state.reduce(common), op]
        state = CASES.map((status) => (isConstantStatus(to) && to !== status ? undefined : all))
        return op
      }
      case 'if': {
        const before = state
        state = onSide(before, op.test, true)
        const yes = inBlock(op.yes)
        const afterYes = state
        state = onSide(before, op.test, false)
        const no = inBlock(op.no)
        state = join(afterYes, state)
        return { ...op, yes, no }
      }
      case 'block': {
        if (op.loops) state = NOTHING_LOADED
        const body = inBlock(op.body)
        state = join(op.loops ? UNREACHED : state, exits.get(op.label))
        exits.delete(op.label)
        return { ...op, body }
      }
      case 'leave':
        exits.set(op.label, join(state, exits.get(op.label)))
        state = UNREACHED
        return op
      case 'routine':
        // Its registers are its own, and it may write any key.
        state = NOTHING_LOADED
        if (!routines.has(op)) routines.set(op, { ...op, body: inBlock(op.body) })
        state = NOTHING_LOADED
        return routines.get(op)!
      default:
        if (op.is === 'run' && op.expr instanceof Compute) return { ...op, expr: op.expr.map(inInstruction) }
        state = NOTHING_LOADED
        return op
    }
  }

  const inInstruction = (instruction: Instruction): Instruction => {
    const { opcode, column, into } = instruction
    if (opcode === Opcode.Store)
      state = state.map((loaded) => loaded && new Map([...loaded].filter(([other]) => !mayAlias(column!, other))))
    if (opcode !== Opcode.Load) return instruction
    const sameAs = state.reduce(common)?.get(column!)
    if (!sameAs) state = state.map((loaded) => loaded && new Map(loaded).set(column!, into!))
    return { ...instruction, sameAs }
  }

  return { ...program, tick: inBlock(program.tick) }
}

/** The state on one side of a branch. */
function onSide(state: State, test: Expr, passes: boolean): State {
  const accepts = statusTest(test)
  return accepts ? state.map((loaded, status) => (accepts(status) === passes ? loaded : undefined)) : state
}

function join(a: State, b: State = UNREACHED): State {
  return a.map((loaded, status) => common(loaded, b[status]))
}

function common(a: Loaded, b: Loaded): Loaded {
  return a && b && a !== b ? new Map([...a].filter(([column, register]) => b.get(column) === register)) : (a ?? b)
}
