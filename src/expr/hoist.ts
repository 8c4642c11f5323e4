import type { Program } from '../compiler/machine.js'
import type { Block, Expr, Op, Routine, Slot, Typed } from '../compiler/ops.js'

/** A placeholder for a parameter's value. `hoistReads` replaces it with `result`, and puts `code` before the operation. */
export class PendingRead implements Typed {
  readonly is = 'typed'
  readonly code: Block
  readonly result: Slot

  constructor(code: Block, result: Slot) {
    this.code = code
    this.result = result
  }

  write(): never {
    throw new Error('a parameter was read outside the program')
  }

  link(): never {
    return this.write()
  }
}

/** Works out each parameter once for each operation that reads it, just before that operation. */
export function hoistReads(program: Program): Program {
  const routines = new Map<Routine, Routine>()
  const inRoutine = (routine: Routine): Routine => {
    if (!routines.has(routine)) routines.set(routine, { is: 'routine', body: inBlock(routine.body) })
    return routines.get(routine)!
  }

  const inBlock = (body: Block): Block => {
    if (!('is' in body)) return body.map(inBlock)
    const reads = new Set<PendingRead>()
    const op = inOp(body, reads)
    return reads.size > 0 ? [[...reads].map(({ code }) => code), op] : op
  }

  const inOp = (op: Op, reads: Set<PendingRead>): Op => {
    switch (op.is) {
      case 'set':
        return { ...op, to: inExpr(op.to, reads) }
      case 'run':
        return { ...op, expr: inExpr(op.expr, reads) }
      case 'if':
        return { ...op, test: inExpr(op.test, reads), yes: inBlock(op.yes), no: inBlock(op.no) }
      case 'block':
        return { ...op, body: inBlock(op.body) }
      case 'call':
        return { ...op, args: op.args.map((arg) => inExpr(arg, reads)) }
      case 'routine':
        return inRoutine(op)
      default:
        return op
    }
  }

  const inExpr = (expr: Expr, reads: Set<PendingRead>): Expr => {
    if (typeof expr === 'number') return expr
    if (expr instanceof PendingRead) {
      reads.add(expr)
      return expr.result
    }
    switch (expr.is) {
      case 'binary':
        return { ...expr, left: inExpr(expr.left, reads), right: inExpr(expr.right, reads) }
      case 'choose':
        return { ...expr, test: inExpr(expr.test, reads), yes: inExpr(expr.yes, reads), no: inExpr(expr.no, reads) }
      case 'helper':
        return { ...expr, args: expr.args.map((arg) => inExpr(arg, reads)) }
      case 'routine':
        return inRoutine(expr)
      default:
        return expr
    }
  }

  return { ...program, tick: inBlock(program.tick), abort: inBlock(program.abort) }
}
