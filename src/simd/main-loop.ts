import * as Opcode from '../compiler/typed/opcodes.js'
import { VACANT } from '../runtime/rows.js'
import { CHUNK } from '../threads/work-queue.js'
import { atOffset, type Code, type Func, int, labelled, Variable, vector, vectorOf, when } from './assembler.js'
import { LANES } from './elements.js'
import { ANY_ID, type ArrayInput, addressOf, HAS_TURNS, SPARE } from './inputs.js'
import { and, andNot, any, constant, equalInts, ints, LaneWriter, lanesOf, shift, shuffle } from './lanes.js'
import * as w from './opcodes.js'
import type { ModuleParts } from './values.js'

/** How a module goes through its rows. */
export interface RowLoop {
  /** By row: its `dt`, or -1 if it has no turn. Used only in ticks that have a flagged row. */
  readonly turns: ArrayInput
  /** By chunk: the row at which a call stopped for an error, and that call's end. The end is 0 if none did. */
  readonly stops: ArrayInput
  /** Agents read what others write, so their order matters. */
  readonly isOrdered: boolean
  /** For a tree with many branches: the order in which to take the rows, and each row's hash of its active nodes. */
  readonly sorting: { readonly order: ArrayInput; readonly hashes: ArrayInput } | undefined
}

interface Turns {
  /** One turn for the lanes in `active`. */
  readonly body: Code
  readonly active: Variable
  /** For a small tree: a turn for all four lanes, which needs no mask at its start. */
  readonly unmaskedBody: Code | undefined
  /** Nothing but its alarm wakes a sleeper. */
  readonly sleeps: boolean
}

const OFFSETS = /* @__PURE__ */ vectorOf(Int32Array.from(LANES))
const scalar = (): Variable => new Variable('local', true)
const lanesBelow = (count: Code): Code => vector(w.LESS[2]!, OFFSETS, vector(w.SPLAT, count))

/** Each iteration takes four rows. A column is read with one instruction if their ids are consecutive, or else lane by lane. */
export class MainLoop {
  private readonly parts: ModuleParts
  private readonly loop: RowLoop & Turns
  private readonly first = scalar()
  private readonly end = scalar()
  private readonly hasTurns = scalar()
  /** How many rows the iteration takes: four, or one after a conflict. */
  private readonly stride = scalar()
  private readonly oneByOneUntil = scalar()
  private readonly hasAgent = new Variable()
  private readonly writer = new LaneWriter()

  constructor(parts: ModuleParts, loop: RowLoop & Turns) {
    this.parts = parts
    this.loop = loop
  }

  write(): Func {
    const { first, end, stride, hasTurns } = this
    const { inputs, state } = this.parts
    const { active, unmaskedBody, sorting } = this.loop
    const { row } = state
    const loop = labelled(w.LOOP, (top) => {
      const choose = this.chooseLanes()
      const turns = when(any(active.get), this.takeTurns(top))
      return [
        unmaskedBody ? this.contiguousLoop(unmaskedBody) : [],
        state.findRows(sorting?.order),
        choose,
        turns,
        row.set([row.get, stride.get, w.I32_ADD]),
        [row.get, end.get, w.I32_LT, w.BR_IF, top],
      ]
    })
    const start = [inputs.setUp, row.set(first.get), hasTurns.set(inputs.asInt(HAS_TURNS))]
    return { params: [inputs.table, first, end], body: [start, loop] }
  }

  /** The usual case has a loop of its own, with no masks to find: four agents whose ids are consecutive, and who all have a turn. */
  private contiguousLoop(turn: Code): Code {
    const { inputs, state } = this.parts
    const { row, ids } = state
    const id = scalar()
    const entities = inputs.ofRows('entities')
    const listed = state.ofRows(entities).parts[0]!
    const expected = vector(w.ADD[2]!, vector(w.SPLAT, id.get), OFFSETS)
    const loop = labelled(w.BLOCK, (done) =>
      labelled(w.LOOP, (top) => [
        [this.end.get, row.get, w.I32_SUB, int(4), w.I32_LT, w.BR_IF, done],
        state.findRows(undefined),
        id.set([addressOf(entities, row.get), w.I32_LOAD, atOffset()]),
        [any(equalInts(listed, expected)), int(15), w.I32_LT, w.BR_IF, done],
        this.parts.opcodes.has(Opcode.Entity) ? ids.set(lanesOf('i32', expected)) : [],
        [
          state.loadContiguousColumns(id.get),
          state.loadRows(),
          turn,
          state.storeRows(),
          state.storeContiguousColumns(id.get),
        ],
        row.set([row.get, int(4), w.I32_ADD]),
        [w.BR, top],
      ]),
    )
    return when([this.hasTurns.get, w.I32_EQZ], loop)
  }

  /** Finds the iteration's agents, and those of them who have a turn. */
  private chooseLanes(): Code {
    const { end, stride, hasAgent, writer } = this
    const { inputs, state, time, dt } = this.parts
    const { active, turns, isOrdered, sleeps } = this.loop
    const { row, ids } = state
    const id = ids.parts[0]!
    const alarms = sleeps && state.ofRows(inputs.ofRows('alarms'))
    return [
      stride.set(isOrdered ? [int(1), int(4), row.get, this.oneByOneUntil.get, w.I32_LT, w.SELECT] : int(4)),
      hasAgent.set(lanesBelow([end.get, row.get, w.I32_SUB])),
      isOrdered ? hasAgent.set(and(hasAgent.get, lanesBelow(stride.get))) : [],
      active.set(hasAgent.get),
      ids.set(state.ofRows(inputs.ofRows('entities'))),
      when(this.hasTurns.get, [
        // A flagged row holds its id's complement.
        ids.set(lanesOf('i32', vector(w.XOR, id, shift(w.SHIFT_RIGHT, id, 31)))),
        hasAgent.set(andNot(hasAgent.get, equalInts(id, ints(~VACANT)))),
        dt.set(state.ofRows(turns)),
        active.set(and(active.get, writer.compare(w.AT_MOST, constant('f64', 0), dt))),
      ]),
      alarms ? active.set(andNot(active.get, writer.compare(w.LESS, time, alarms))) : [],
    ]
  }

  private takeTurns(top: Code): Code {
    const { hasAgent } = this
    const { inputs, state } = this.parts
    const { body, isOrdered, sorting } = this.loop
    const { ids, errors, conflicts } = state
    const [id, isContiguous] = [ids.parts[0]!, scalar()]
    // This comes before `loadRows`, since it may add parts that have to be loaded.
    const storeBranchHashes = sorting ? state.storeBranchHashes(sorting.hashes) : []
    const either = (ifContiguous: Code, otherwise: Code): Code =>
      sorting ? otherwise : when(isContiguous.get, ifContiguous, otherwise)
    const areConsecutive = equalInts(id, vector(w.ADD[2]!, shuffle(id, id, 0, 0, 0, 0), OFFSETS))
    // A lane with no agent reads some agent's columns.
    const anyId = vector(w.SPLAT, inputs.asInt(ANY_ID))
    return [
      isContiguous.set([any(and(areConsecutive, hasAgent.get)), int(15), w.I32_GE]),
      either(state.loadContiguousColumns(state.idOf(0)), [
        ids.set(lanesOf('i32', vector(w.BITSELECT, id, anyId, hasAgent.get))),
        state.loadScatteredColumns(),
      ]),
      state.loadRows(),
      [errors, conflicts, state.lastWrite].map((held) => held.set(constant('i32', 0))),
      body,
      isOrdered ? this.retryOneByOne(top) : [],
      state.canFail ? this.stopOnError() : [],
      state.storeRows(),
      storeBranchHashes,
      either(
        state.storeContiguousColumns(state.idOf(0)),
        state.storeScatteredColumns(any(hasAgent.get), [inputs.table.get, int(8 * SPARE), w.I32_ADD]),
      ),
    ]
  }

  /** An agent has read a key of another in the same iteration, whose turn should have come first. */
  private retryOneByOne(top: Code): Code {
    const { row, conflicts } = this.parts.state
    return when(
      [any(conflicts.parts[0]!), int(0), this.stride.get, int(4), w.I32_GE, w.SELECT],
      [this.oneByOneUntil.set([row.get, int(4), w.I32_ADD]), w.BR, top],
    )
  }

  private stopOnError(): Code {
    const { row, errors } = this.parts.state
    const stop = addressOf(this.loop.stops, [this.first.get, int(Math.log2(CHUNK)), w.I32_SHR], 2)
    const note = [row, this.end].map(({ get }, i) => [stop, get, w.I32_STORE, atOffset(4 * i)])
    return when(any(errors.parts[0]!), [note, w.RETURN])
  }
}
