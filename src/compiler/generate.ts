import { evaluate } from './evaluate.js'
import { type BankArrays, type Executable, type Machine, type Program, refuseResult } from './machine.js'
import { type Block, type Expr, flatten, isEmpty, isValue, type Op, type Routine, type Slot } from './ops.js'
import { BATCH, MAX_PADDED, MAX_UNPADDED, NESTING, PADDING } from './v8.js'

/** The back end that writes JavaScript. Each leaf gets a call site of its own, so the JIT can inline it. */
export function generate(program: Program, machine: Machine): Executable {
  const { source, scope } = writeProgram(program, machine, machine.banks.constants)
  return evaluate(source, scope)
}

/** Programs that differ only in their values have the same source. `banks` is what it finds the rows' arrays in. */
export function writeProgram(program: Program, machine: Machine, banks: BankArrays): { source: string; scope: object } {
  const writer = new Writer(machine, program.calls > MAX_UNPADDED)
  const tick = writer.block(program.tick, 'break turn')
  const abort = writer.block(program.abort, 'return')
  // After a halt, or a turn with its own dt, the loop sets the cursor again. Any other turn leaves it as it was.
  const source = `${writer.declarations()}
const batch = (first, end, dt) => {
  clock.catchUp();
  const now = clock.time;
  cursor.dt = dt;
  cursor.halted = false;
  ${NESTING}for (let row = first; ; row++) {
    if (row >= end) return;
    const entity = banks.entities[row];
    if (entity >= 0) {
      ${program.skipsSleepers ? 'if (banks.alarms[row] > now) continue;' : ''}
      cursor.entity = entity;
    } else if (!startTurn(row)) continue;
    cursor.row = row;
    let status = 0, returned;
    turn: {
      ${tick}
      if (entity >= 0) continue;
    }
    cursor.dt = dt;
    cursor.halted = false;
  }
};
return {
  batch,
  tick(first, end, dt) {
    for (let row = first; row < end; row += ${BATCH}) batch(row, end - row < ${BATCH} ? end : row + ${BATCH}, dt);
  },
  abort() {
    const row = cursor.row;
    let status = 0, returned;
    ${abort}
  },
};`
  return { source, scope: { ...machine, banks, refuseResult, never: false, values: writer.values } }
}

/** Writes only its own words and numbers. Everything from a tree is referred to by its index in `values`. */
class Writer {
  readonly values: unknown[] = []
  private readonly valueNames = new Map<unknown, string>()
  private readonly routines = new Map<Op, string>()
  private readonly functions: string[] = []
  private readonly labels = new Map<symbol, string>()
  private readonly machine: Machine
  private readonly pads: boolean

  constructor(machine: Machine, pads: boolean) {
    this.machine = machine
    this.pads = pads
  }

  declarations(): string {
    const constants = this.values.map((_, index) => `const value${index} = values[${index}];`)
    return [...constants, ...this.functions].join('\n')
  }

  /** `halt` is the statement that ends the agent's turn from inside this code. */
  block(body: Block, halt: string): string {
    return flatten(body, this.machine.probe !== undefined)
      .map((op) => this.op(op, halt))
      .join('\n')
  }

  private op(op: Op, halt: string): string {
    switch (op.is) {
      case 'set':
        return `${op.target === 'status' ? 'status' : this.slot(op.target)} = ${this.expr(op.to)};`
      case 'run':
        return `${this.expr(op.expr)};`
      case 'if': {
        const otherwise = isEmpty(op.no) ? '' : ` else {\n${this.block(op.no, halt)}\n}`
        return `if (${this.expr(op.test)}) {\n${this.block(op.yes, halt)}\n}${otherwise}`
      }
      case 'block':
        return `${nameIn(this.labels, op.label, 'block')}: ${op.loops ? 'for (;;) ' : ''}{\n${this.block(op.body, halt)}\n}`
      case 'leave':
        return `break ${nameIn(this.labels, op.label, 'block')};`
      case 'call':
        return `try { ${this.call(op)} } catch (thrown) { fault(${op.site}, thrown); ${halt}; }\nif (cursor.halted === true) ${halt};`
      case 'probe':
        return `probe(${op.node}, ${op.moment}, status);`
      case 'routine':
        return `status = ${this.routine(op)}(row, status);\nif (cursor.halted === true) ${halt};`
    }
  }

  private call({ fn, args, returns }: Op & { is: 'call' }): string {
    // A padded function would box the number that it returns.
    const call = returns === 'truth' || typeof returns === 'object' ? this.apply(fn, args) : this.padded(fn, args)
    if (returns === 'nothing') return `${call};`
    if (returns === 'status') {
      return `status = ${call}; if (status !== 2 && status !== 1 && status !== 0) refuseResult('status', status);`
    }
    if (returns === 'truth') {
      return `returned = ${call}; status = returned === false ? 0 : returned === true ? 1 : returned === 0 ? 0 : returned === 1 ? 1 : refuseResult('truth', returned);`
    }
    return `returned = ${call}; ${this.slot(returns)} = Number.isFinite(returned) ? returned : refuseResult('number', returned);`
  }

  /**
   * Moves a call into a function that is too long to be inlined. The leaf is then always inlined there, with its view
   * as a constant. Left to run alone, a leaf that has met the views of several worlds is many times slower.
   */
  private padded(fn: unknown, args: readonly Expr[]): string {
    const call = this.apply(fn, args)
    if (!this.pads || this.functions.length >= MAX_PADDED) return call
    const name = `leaf${this.functions.length}`
    const locals = args.every(isValue) ? '' : 'row, status'
    this.functions.push(`const ${name} = (${locals}) => (never === true ? ${PADDING}never : ${call});`)
    return `${name}(${locals})`
  }

  private routine(op: Routine): string {
    const written = this.routines.has(op)
    const name = nameIn(this.routines, op, 'routine')
    if (!written) {
      const body = this.block(op.body, 'return 0')
      this.functions.push(`const ${name} = (row, status) => {\nlet returned;\n${body}\nreturn status;\n};`)
    }
    return name
  }

  expr(expr: Expr): string {
    if (typeof expr === 'number') return `(${expr})`
    switch (expr.is) {
      case 'slot':
        return this.slot(expr)
      case 'status':
        return 'status'
      case 'now':
        return 'clock.time'
      case 'entity':
        return 'cursor.entity'
      case 'routine':
        return this.routine(expr)
      case 'value':
        return this.value(expr.value)
      case 'element': {
        const { constants, at } = this.machine.resolve(expr.column)
        return `${this.value(constants)}.array[${this.value(at)}.entity]`
      }
      case 'binary':
        return `(${this.expr(expr.left)} ${expr.operator} ${this.expr(expr.right)})`
      case 'choose':
        return `(${this.expr(expr.test)} ? ${this.expr(expr.yes)} : ${this.expr(expr.no)})`
      case 'helper':
        return this.apply(expr.fn, expr.args)
      default:
        return expr.write(this)
    }
  }

  private apply(fn: unknown, args: readonly Expr[]): string {
    return `${this.value(fn)}(${args.map((arg) => this.expr(arg)).join(', ')})`
  }

  value(value: unknown): string {
    const resolved = this.machine.resolve(value)
    // Each number has its own name, or the source would depend on which of them happen to be equal.
    if (typeof resolved === 'number' || !this.valueNames.has(resolved))
      this.valueNames.set(resolved, `value${this.values.push(resolved === 0 ? 0 : resolved) - 1}`)
    return this.valueNames.get(resolved)!
  }

  private slot({ bank, index }: Slot): string {
    const width = this.machine.banks.widths[bank]
    return `banks.${bank}[${width === 0 ? index : width === 1 ? 'row' : `row * ${width} + ${index} | 0`}]`
  }
}

function nameIn<K>(names: Map<K, string>, thing: K, prefix: string): string {
  if (!names.has(thing)) names.set(thing, `${prefix}${names.size}`)
  return names.get(thing)!
}
