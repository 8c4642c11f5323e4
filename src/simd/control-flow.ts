import {
  type Block,
  type Expr,
  flatten,
  isRangeCheck,
  Moment,
  type Op,
  type Routine,
  statusTest,
} from '../compiler/ops.js'
import type { ColumnWrite } from '../compiler/typed/column-write.js'
import type { Compute } from '../compiler/typed/compute.js'
import { mix } from '../core/random.js'
import { Status } from '../core/status.js'
import { type ActiveLanes, LaneAccumulator, Masks, withStatus } from './active-lanes.js'
import { type Code, type Func, labelled, leb, Variable, when } from './assembler.js'
import { Refusal } from './inputs.js'
import { and, andNot, any, constant, ints, type LaneWriter, lanesOf, or } from './lanes.js'
import * as w from './opcodes.js'
import { type ModuleParts, ValueWriter } from './values.js'

/**
 * Code that costs less than this runs even if no lane wants it, since a mispredicted branch would cost more. Where rows are
 * sorted, branches are easy to predict.
 */
const WORTH_SKIPPING = { plain: 100, sorted: 10 }

/** The functions of one module. */
export class Functions {
  /** Index 0 is kept for the main function. */
  readonly list: (Func | undefined)[] = [undefined]
  /** The nodes that are being vectorised, innermost last. */
  readonly nodes: number[] = []
  cost = 0
  /** The cost of each run of instructions. */
  readonly arithmetic: number[] = []
  private readonly parts: ModuleParts
  private readonly routines = new Map<Routine, { readonly index: number; readonly setsStatus: boolean }>()

  constructor(parts: ModuleParts) {
    this.parts = parts
  }

  /** Code that gives the lanes in `mask` a turn. */
  turn(body: Block, mask: Code): Code {
    return this.write((flow) => flow.block(body, withStatus(mask, Status.Failure)))
  }

  /** A routine is called with a mask. The status goes in and out through globals. */
  routine(routine: Routine): { readonly index: number; readonly setsStatus: boolean } {
    if (!this.routines.has(routine)) {
      const mask = new Variable()
      let setsStatus = false
      const body = this.write((flow) => {
        const before = flow.loadStatus(mask.get)
        const after = flow.block(routine.body, before)!
        setsStatus = after !== before
        if (setsStatus) flow.storeStatus(after)
      })
      this.routines.set(routine, { index: this.list.push({ params: [mask], body }) - 1, setsStatus })
    }
    return this.routines.get(routine)!
  }

  private write(build: (flow: ControlFlow) => unknown): Code {
    const flow = new ControlFlow(this, this.parts)
    const code = flow.writer.capture(() => build(flow))
    this.cost += flow.writer.cost
    return code
  }
}

/** Both sides of a branch run, each with a mask of the lanes that take it. Each method returns the lanes that go on. */
class ControlFlow {
  readonly writer: LaneWriter
  private readonly values: ValueWriter
  private readonly masks: Masks
  private readonly functions: Functions
  private readonly parts: ModuleParts
  /** The open blocks, innermost last, with the lanes that have left each. */
  private readonly open: { readonly label: symbol; readonly loops: boolean; readonly left: LaneAccumulator }[] = []
  /** The index of the outermost open block that the code being written has left. */
  private outermostLeft = Infinity
  private readonly worthSkipping: number

  constructor(functions: Functions, parts: ModuleParts) {
    this.functions = functions
    this.parts = parts
    this.worthSkipping = WORTH_SKIPPING[parts.isSorted ? 'sorted' : 'plain']
    this.values = new ValueWriter(parts)
    this.writer = this.values.writer
    this.masks = new Masks(this.writer)
  }

  /** Whenever lanes drop out, the rest is skipped if none remains. */
  block(body: Block, entering: ActiveLanes): ActiveLanes | undefined {
    const { writer } = this
    const statements: { readonly code: Code; readonly cost: number; readonly rest: Code | undefined }[] = []
    let active: ActiveLanes | undefined = entering
    for (const op of flatten(body, true)) {
      const before = active
      if (op.is === 'probe') this.trackNode(op)
      if (op.is === 'probe' || !before) continue
      const code = writer.capture(() => {
        active = this.op(op, before)
      })
      statements.push({ code, cost: writer.cost, rest: active?.all === before.all ? undefined : active?.all })
    }
    const skips = statements.map(({ cost, rest }) => (writer.cost - cost > this.worthSkipping ? rest : undefined))
    if (!skips.some(Boolean)) {
      writer.code.push(statements.map(({ code }) => code))
      return active
    }
    const skip = (rest: Code | undefined, end: Code): Code => (rest ? [any(rest), w.I32_EQZ, w.BR_IF, end] : [])
    return this.skippable(active, (last) =>
      labelled(w.BLOCK, (end) => [statements.map(({ code }, i) => [code, skip(skips[i], end)]), last]),
    )
  }

  loadStatus(all: Code): ActiveLanes {
    const [succeeded, running] = this.parts.state.status
    return this.masks.from(all, succeeded.get, running.get)
  }

  storeStatus({ byStatus }: ActiveLanes): void {
    this.writer.add(this.parts.state.status.map((variable, i) => variable.set(byStatus[i + 1] ?? ints(0))))
  }

  /** For code that may be skipped, after which its masks would be stale. `wrap` puts `last` at its end. */
  private skippable(result: ActiveLanes | undefined, wrap: (last: Code) => Code): ActiveLanes | undefined {
    const kept = new LaneAccumulator()
    this.writer.code.push(result ? [kept.clear(), wrap(kept.add(result, true))] : wrap([]))
    return kept.active
  }

  private trackNode({ node, moment }: Op & { is: 'probe' }): void {
    if (moment === Moment.Start) this.functions.nodes.push(node)
    if (moment === Moment.End) this.functions.nodes.pop()
  }

  private op(op: Exclude<Op, { is: 'probe' }>, active: ActiveLanes): ActiveLanes | undefined {
    const { values, writer, parts, open } = this
    const mask = active.all
    values.byStatus = active.byStatus
    switch (op.is) {
      case 'set':
        if (op.target === 'status') return this.setStatus(op.to, active)
        parts.state.write(writer, op.target, values.of(op.to, mask), mask)
        return active
      case 'run':
        this.run(op.expr, mask)
        return active
      case 'if':
        return this.branch(op, active)
      case 'block':
        return this.labelled(op, active)
      case 'leave': {
        const depth = open.findLastIndex(({ label }) => label === op.label)
        const { left } = open[depth]!
        this.outermostLeft = Math.min(this.outermostLeft, depth)
        writer.add(left.add(active, !left.active && !open.slice(depth).some(({ loops }) => loops)))
        return undefined
      }
      case 'routine': {
        const { index, setsStatus } = this.functions.routine(op)
        this.storeStatus(active)
        writer.add(mask, w.CALL, leb(index))
        writer.cost += this.worthSkipping
        return setsStatus ? this.loadStatus(mask) : active
      }
      case 'call':
        throw new Refusal('', { cause: op.site })
    }
  }

  private run(expr: Expr, mask: Code): void {
    const { values, writer, parts, functions } = this
    const { instructions = [], column, value } = expr as Partial<Compute & ColumnWrite>
    const before = writer.cost
    if (column) values.store(parts.world.resolve(column), value!, mask)
    else if (instructions.length === 0) values.of(expr, mask)
    for (const instruction of instructions) writer.code.push(writer.capture(() => values.run(instruction, mask)))
    functions.arithmetic.push(writer.cost - before)
    if (parts.isSorted && instructions.some(({ into }) => !into))
      writer.assign(parts.state.lastWrite, constant('i32', mix(functions.arithmetic.length)), mask)
  }

  private setStatus(to: Expr, active: ActiveLanes): ActiveLanes | undefined {
    const { writer, masks } = this
    const { all } = active
    if (typeof to === 'number') return withStatus(all, to)
    if (to.is === 'choose') {
      const [yes, no] = this.split(to.test, active)
      return masks.join(yes && this.setStatus(to.yes, yes), no && this.setStatus(to.no, no), all)
    }
    const status = writer.held(writer.convert(this.values.of(to, all), 'i32'))
    const is = (wanted: Status): Code => and(all, writer.compare(w.EQUAL, status, constant('i32', wanted)))
    return masks.from(all, is(Status.Success), is(Status.Running))
  }

  /** The lanes that pass a test, and the rest. */
  private split(condition: Expr, active: ActiveLanes): [ActiveLanes | undefined, ActiveLanes | undefined] {
    const { writer, masks } = this
    const passes = statusTest(condition)
    if (passes) return [masks.having(active, passes), masks.having(active, (status) => !passes(status))]
    const { parts, opposite, constant: fixed } = writer.convert(this.values.of(condition, active.all), 'bool')
    if (fixed !== undefined) return fixed ? [active, undefined] : [undefined, active]
    const test = writer.hold(opposite ?? parts[0]!)
    const [yes, no] = (opposite ? [andNot, and] : [and, andNot]).map((keep) =>
      masks.narrow(active, (mask) => keep(mask, test)),
    )
    writer.cost += 2
    return [yes, no]
  }

  private branch({ test, yes, no }: Op & { is: 'if' }, active: ActiveLanes): ActiveLanes | undefined {
    const { writer } = this
    const { errors } = this.parts.state
    const entering = this.split(test, active)
    // A value out of range is an error, which only JavaScript can report.
    const isCheck = isRangeCheck(test)
    this.parts.state.canFail ||= isCheck
    if (isCheck) writer.add(errors.set(lanesOf('bool', or(errors.parts[0]!, entering[1]!.all))))
    const [results, staysIn] = this.trackingExits(() =>
      [yes, isCheck ? [] : no].map((body, i) => entering[i] && this.side(body, entering[i], entering[i] !== active)),
    )
    if (results.every((result, i) => result === entering[i])) return active
    return this.masks.join(results[0], results[1], staysIn ? active.all : undefined)
  }

  private side(body: Block, entering: ActiveLanes, mayBeEmpty: boolean): ActiveLanes | undefined {
    const { writer } = this
    const before = writer.cost
    let result: ActiveLanes | undefined
    const code = writer.capture(() => {
      result = this.block(body, entering)
    })
    if (!mayBeEmpty || writer.cost - before <= this.worthSkipping) {
      writer.code.push(code)
      return result
    }
    const isUnchanged = result === entering
    const kept = this.skippable(isUnchanged ? undefined : result, (last) => when(any(entering.all), [code, last]))
    return isUnchanged ? entering : kept
  }

  private labelled({ label, loops, body }: Op & { is: 'block' }, active: ActiveLanes): ActiveLanes | undefined {
    const { writer, masks } = this
    const left = new LaneAccumulator()
    writer.code.push(left.clear())
    const [result, staysIn] = this.trackingExits(() => {
      this.open.push({ label, loops, left })
      const onward = loops ? this.loop(body, active) : this.block(body, active)
      this.open.pop()
      return onward
    })
    const all = staysIn ? active.all : undefined
    const joined = masks.join(result, left.active, all)
    return joined && all && joined.all !== all
      ? { all, byStatus: joined.byStatus.map((mask) => (mask === joined.all ? all : mask)) }
      : joined
  }

  /** Lanes go on from a loop only by leaving it. */
  private loop(body: Block, active: ActiveLanes): undefined {
    const { writer } = this
    const looping = new LaneAccumulator()
    writer.code.push(looping.add({ ...active, byStatus: active.byStatus.map((mask) => mask ?? ints(0)) }, true))
    const { all } = looping.active!
    let result: ActiveLanes | undefined
    const code = writer.capture(() => {
      result = this.block(body, looping.active!)
    })
    // A lane with an error may never leave, and its turn will be thrown away.
    const again = (top: Code): Code => [any(andNot(all, this.parts.state.errors.parts[0]!)), w.BR_IF, top]
    writer.add(labelled(w.LOOP, (top) => [code, result ? [looping.add(result, true), again(top)] : []]))
  }

  /** Also says whether every lane stayed within the blocks that were open before. */
  private trackingExits<T>(build: () => T): [T, boolean] {
    const outer = this.outermostLeft
    this.outermostLeft = Infinity
    const result = build()
    const staysIn = this.outermostLeft >= this.open.length
    this.outermostLeft = Math.min(outer, this.outermostLeft)
    return [result, staysIn]
  }
}
