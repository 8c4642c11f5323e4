import { Status } from '../core/status.js'
import { type Code, Variable } from './assembler.js'
import { andNot, ints, type LaneWriter, or } from './lanes.js'

/**
 * The lanes that reach some code. There is no status register, but a mask of the lanes that have each status. So to set
 * or test the status is mostly free, and V8 drops the masks that nothing tests.
 */
export interface ActiveLanes {
  readonly all: Code
  /** Undefined for a status that no lane can have here. */
  readonly byStatus: readonly (Code | undefined)[]
}

const STATUSES: readonly Status[] = [Status.Failure, Status.Success, Status.Running]

export function withStatus(all: Code, status: number): ActiveLanes {
  return { all, byStatus: STATUSES.map((each) => (each === status ? all : undefined)) }
}

/** Works masks out into variables that are set once. Undefined stands for no lanes at all. */
export class Masks {
  private readonly writer: LaneWriter

  constructor(writer: LaneWriter) {
    this.writer = writer
  }

  define(code: Code): Code {
    if (typeof code === 'function') return code
    const variable = new Variable()
    this.writer.code.push(variable.set(code))
    return variable.get
  }

  /** From the lanes that succeeded and those that run, which are among `all`. */
  from(all: Code, succeeded: Code, running: Code): ActiveLanes {
    const [second, third] = [this.define([succeeded]), this.define([running])]
    return { all, byStatus: [this.define(andNot(all, or(second, third))), second, third] }
  }

  narrow(active: ActiveLanes, keep: (mask: Code) => Code): ActiveLanes {
    const all = this.define(keep(active.all))
    return {
      all,
      byStatus: active.byStatus.map((mask) => (mask === active.all ? all : mask && this.define(keep(mask)))),
    }
  }

  having(active: ActiveLanes, wanted: (status: number) => boolean): ActiveLanes | undefined {
    const byStatus = active.byStatus.map((mask, status) => (wanted(status) ? mask : undefined))
    const masks = byStatus.filter((mask) => mask !== undefined)
    if (masks.length === active.byStatus.filter(Boolean).length) return active
    return masks.length > 0 ? { all: this.define(masks.reduce(or)), byStatus } : undefined
  }

  /** `known` is their union, if that is at hand already. */
  join(a: ActiveLanes | undefined, b: ActiveLanes | undefined, known?: Code): ActiveLanes | undefined {
    if (!a || !b) return a ?? b
    const all = known ?? this.define(or(a.all, b.all))
    const joined = (x: Code | undefined, y: Code | undefined): Code | undefined =>
      x === a.all && y === b.all ? all : x && y ? this.define(or(x, y)) : (x ?? y)
    return { all, byStatus: a.byStatus.map((mask, status) => joined(mask, b.byStatus[status])) }
  }
}

/** Lanes in variables that can be set again: for a loop, a block's exits, or the end of code that may be skipped. */
export class LaneAccumulator {
  private readonly variables = [0, 1, 2, 3].map(() => new Variable())
  private readonly statuses = new Set<number>()

  get active(): ActiveLanes | undefined {
    const [all, ...masks] = this.variables.map(({ get }) => get)
    const { statuses } = this
    if (statuses.size === 0) return undefined
    return {
      all: all!,
      byStatus: masks.map((mask, i) => (!statuses.has(i) ? undefined : statuses.size > 1 ? mask : all)),
    }
  }

  clear(): Code {
    return this.variables.map((variable) => variable.set(ints(0)))
  }

  /** Adds lanes. `isFirst` says that it holds none yet. */
  add({ all, byStatus }: ActiveLanes, isFirst: boolean): Code {
    const values = [all, ...byStatus].map((mask, i): Code => {
      const held = this.variables[i]!.get
      if (mask && i > 0) this.statuses.add(i - 1)
      return isFirst ? (mask ?? ints(0)) : mask ? or(held, mask) : held
    })
    return [values, this.variables.map((variable) => variable.set()).reverse()]
  }
}
