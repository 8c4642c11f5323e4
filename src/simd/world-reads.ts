// What lanes read beyond their own columns: their random streams, entity handles, and other entities' keys.
import { ENTITY_LIMIT } from '../core/arrays.js'
import { FIRST_MIXER, SECOND_MIXER, STEP } from '../core/random.js'
import type { AgentState } from './agent-state.js'
import { type Code, vector } from './assembler.js'
import { gather, numberOf } from './elements.js'
import { type ArrayInput, addressOf, type Inputs } from './inputs.js'
import {
  and,
  andNot,
  constant,
  equalInts,
  ints,
  type Lanes,
  type LaneWriter,
  lanesOf,
  or,
  shift,
  shuffle,
} from './lanes.js'
import * as w from './opcodes.js'

export interface LaneContext {
  readonly inputs: Inputs
  readonly state: AgentState
  readonly writer: LaneWriter
}

/** The 32 bits of each stream's next draw, as `draw` makes them. Only the streams in `mask` move on. */
export function drawBits({ inputs, state, writer }: LaneContext, mask: Code): Code {
  const input = inputs.ofEngine('streams')
  const streams = state.column(input)
  input.isWritten = true
  writer.add(streams.set(writer.apply(w.ADD, streams, lanesOf('i32', and(mask, ints(STEP))))))
  const fold = (code: Code, bits: number): Code => {
    const word = writer.hold(code)
    return vector(w.XOR, word, shift(w.SHIFT_RIGHT_UNSIGNED, word, bits))
  }
  const times = (code: Code, factor: number): Code => vector(w.MULTIPLY[2]!, code, ints(factor))
  writer.cost += 10
  return writer.hold(fold(times(fold(times(fold(streams.parts[0]!, 16), FIRST_MIXER), 15), SECOND_MIXER), 15))
}

/** The elements at these indices, and which of them are within the array. */
function lookUp({ writer }: LaneContext, input: ArrayInput, indices: Code): [Lanes, Code] {
  const wanted = writer.hold(indices)
  const isInside = writer.hold(vector(w.LESS_UNSIGNED, wanted, vector(w.SPLAT, input.length.get)))
  const safe = writer.hold(and(wanted, isInside))
  input.isLookedUp = true
  writer.cost += 12
  return [
    writer.held(gather(input.element, (lane) => [addressOf(input, [vector(w.EXTRACT, safe), lane]), 0])),
    isInside,
  ]
}

/** A handle's id, and whether its entity is still there. */
export function resolveHandle(context: LaneContext, handle: Lanes): [id: Lanes, isLive: Code] {
  const { inputs, writer } = context
  const id = writer.hold(and(writer.convert(handle, 'i32').parts[0]!, ints(ENTITY_LIMIT - 1)))
  const [current, isInside] = lookUp(context, inputs.ofEngine('handles'), id)
  return [lanesOf('i32', id), and(and(writer.compare(w.EQUAL, current, handle), writer.truth(handle)), isInside)]
}

/** Every id that can reach this has a handle already. */
export function handleOf(context: LaneContext, id: Lanes): Lanes {
  const [handle, isInside] = lookUp(context, context.inputs.ofEngine('handles'), id.parts[0]!)
  return context.writer.select(isInside, handle, constant('f64', 0))
}

export function asAgent(context: LaneContext, id: Lanes): Lanes {
  const [group, isInside] = lookUp(context, context.inputs.ofEngine('groupIds'), id.parts[0]!)
  return context.writer.select(and(context.writer.truth(group), isInside), id, constant('i32', -1))
}

/** Another entity's element, or NaN. `isChanging` says that this tree writes the column. */
export function loadOf(
  context: LaneContext,
  input: ArrayInput,
  id: Lanes,
  type: Lanes['type'],
  mask: Code,
  isChanging: boolean,
): Lanes {
  const { state, writer } = context
  const [wanted, own] = [id.parts[0]!, state.ids.parts[0]!]
  let [found, isInside] = lookUp(context, input, wanted)
  if (isChanging) {
    // These four agents' writes are not in memory yet. An agent finds its own in its lane, but to read another's is a conflict.
    const isOwn = writer.hold(equalInts(wanted, own))
    const others = [1, 2, 3].map((by) =>
      equalInts(wanted, shuffle(own, own, ...[0, 1, 2, 3].map((lane) => (lane + by) % 4))),
    )
    writer.add(
      state.conflicts.set(lanesOf('bool', or(state.conflicts.parts[0]!, andNot(and(others.reduce(or), mask), isOwn)))),
    )
    found = writer.select(isOwn, state.column(input), found)
  }
  return writer.select(
    isInside,
    writer.convert(numberOf(writer, input.element, found), type),
    constant(type, Number.NaN),
  )
}
