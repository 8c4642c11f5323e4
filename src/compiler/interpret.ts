import { type Executable, type Machine, type Program, refuseResult } from './machine.js'
import { type Block, type Callable, type Expr, flatten, isValue, type Op, type Operator, type Slot } from './ops.js'

/** Takes the status and returns it, in the low two bits. Any higher bits name a jump that is under way. */
type Step = (status: number) => number
type Read = (status: number) => number

const STATUS_BITS = 3
const HALT = 4

/** The back end for pages that forbid `new Function`: the same operations, as closures. */
export function interpret(program: Program, machine: Machine): Executable {
  const { cursor, banks, admit } = machine
  const linker = new Linker(machine)
  const tick = linker.block(program.tick)
  const abort = linker.block(program.abort)
  return {
    tick(first, end, dt, elapsed) {
      cursor.time += elapsed
      for (let row = first; row < end; row++) {
        const entity = banks.entities[row]!
        if (entity >= 0) {
          if (program.skipsSleepers && banks.alarms[row]! > cursor.time) continue
          cursor.entity = entity
          cursor.dt = dt
        } else if (!admit(row)) continue
        cursor.row = row
        cursor.halted = false
        tick(0)
      }
    },
    abort: () => void abort(0),
  }
}

/** Runs some code for the agent under the cursor. */
export function interpretBlock(body: Block, machine: Machine): () => void {
  const step = new Linker(machine).block(body)
  return () => void step(0)
}

class Linker {
  private readonly routines = new Map<Op, Step>()
  private readonly jumps = new Map<symbol, number>()
  private readonly machine: Machine

  constructor(machine: Machine) {
    this.machine = machine
  }

  block(body: Block): Step {
    const steps = flatten(body, this.machine.probe !== undefined).map((op) => this.op(op))
    if (steps.length === 1) return steps[0]!
    return (status) => {
      let next = status
      for (let i = 0; i < steps.length && next <= STATUS_BITS; i++) next = steps[i]!(next)
      return next
    }
  }

  private op(op: Op): Step {
    switch (op.is) {
      case 'set':
        return op.target === 'status' ? this.expr(op.to) : this.store(op.target, this.expr(op.to))
      case 'run':
        return ACCEPT.nothing(this.expr(op.expr))
      case 'if': {
        const [test, yes, no] = [this.expr(op.test), this.block(op.yes), this.block(op.no)]
        return (status) => (test(status) ? yes(status) : no(status))
      }
      case 'block':
        return this.labelled(op)
      case 'leave': {
        const jump = this.jump(op.label)
        return (status) => jump | status
      }
      case 'call':
        return this.call(op)
      case 'probe':
        return ACCEPT.nothing((status) => this.machine.probe!(op.node, op.moment, status))
      case 'routine':
        if (!this.routines.has(op)) this.routines.set(op, this.block(op.body))
        return this.routines.get(op)!
    }
  }

  private jump(label: symbol): number {
    if (!this.jumps.has(label)) this.jumps.set(label, HALT * (this.jumps.size + 2))
    return this.jumps.get(label)!
  }

  private labelled({ label, loops, body }: Op & { is: 'block' }): Step {
    const jump = this.jump(label)
    const run = this.block(body)
    return (status) => {
      let next = run(status)
      while (loops && next <= STATUS_BITS) next = run(next)
      return (next & ~STATUS_BITS) === jump ? next & STATUS_BITS : next
    }
  }

  private call({ site, fn, args, returns }: Op & { is: 'call' }): Step {
    const { cursor, fault } = this.machine
    const invoke = this.apply(fn, args)
    const step =
      typeof returns === 'string'
        ? ACCEPT[returns](invoke)
        : this.store(returns, (status) => {
            const returned = invoke(status)
            return Number.isFinite(returned) ? returned : refuseResult('number', returned)
          })
    return (status) => {
      try {
        const next = step(status)
        return cursor.halted ? HALT : next
      } catch (thrown) {
        fault(site, thrown)
        return HALT
      }
    }
  }

  private store({ bank, index }: Slot, read: Read): Step {
    const { cursor, banks } = this.machine
    const width = banks.widths[bank]
    return (status) => {
      // Read first: a call may replace the bank.
      const stored = read(status)
      const array =
        bank === 'bytes'
          ? banks.bytes
          : bank === 'floats'
            ? banks.floats
            : bank === 'temps'
              ? banks.temps
              : banks.alarms
      array[cursor.row * width + index] = stored
      return status
    }
  }

  private expr(expr: Expr): Read {
    if (typeof expr === 'number') return () => expr
    const { cursor, banks } = this.machine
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
        return () => cursor.time
      case 'value':
        return () => expr.value as number
      case 'element':
        return () => expr.lane.column[expr.lane.at.entity] as number
      case 'binary':
        return OPERATORS[expr.operator](this.expr(expr.left), this.expr(expr.right))
      case 'choose': {
        const [test, yes, no] = [this.expr(expr.test), this.expr(expr.yes), this.expr(expr.no)]
        return (status) => (test(status) ? yes(status) : no(status))
      }
      case 'helper':
        return this.apply(expr.fn, expr.args)
    }
  }

  private apply(callable: Callable, args: readonly Expr[]): Read {
    const fn = callable as (...args: unknown[]) => number
    const [first, second] = args
    if (args.length === 2 && isValue(first) && isValue(second)) return () => fn(first.value, second.value)
    const reads = args.map((arg) => this.expr(arg))
    const [a, b, c] = reads as [Read, Read, Read]
    if (reads.length === 0) return () => fn()
    if (reads.length === 1) return (status) => fn(a(status))
    if (reads.length === 2) return (status) => fn(a(status), b(status))
    if (reads.length === 3) return (status) => fn(a(status), b(status), c(status))
    return (status) => fn(...reads.map((read) => read(status)))
  }
}

const ACCEPT: Record<'nothing' | 'status' | 'truth', (invoke: (status: number) => unknown) => Step> = {
  nothing: (invoke) => (status) => {
    invoke(status)
    return status
  },
  status: (invoke) => (status) => {
    const returned = invoke(status)
    return returned === 2 || returned === 1 || returned === 0 ? returned : refuseResult('status', returned)
  },
  truth: (invoke) => (status) => {
    const returned = invoke(status)
    if (returned === false || returned === 0) return 0
    return returned === true || returned === 1 ? 1 : refuseResult('truth', returned)
  },
}

const OPERATORS: Record<Operator, (left: Read, right: Read) => Read> = {
  '+': (left, right) => (status) => left(status) + right(status),
  '-': (left, right) => (status) => left(status) - right(status),
  '*': (left, right) => (status) => left(status) * right(status),
  '<': (left, right) => (status) => (left(status) < right(status) ? 1 : 0),
  '<=': (left, right) => (status) => (left(status) <= right(status) ? 1 : 0),
  '===': (left, right) => (status) => (left(status) === right(status) ? 1 : 0),
  '!==': (left, right) => (status) => (left(status) !== right(status) ? 1 : 0),
  '&&': (left, right) => (status) => left(status) && right(status),
  '||': (left, right) => (status) => left(status) || right(status),
}
