import type { AnyOpcode } from '../compiler/typed/instructions.js'
import * as Opcode from '../compiler/typed/opcodes.js'
import type { NumberArray } from '../core/keys.js'
import { outlineOf } from '../core/outline.js'
import { pathOf } from '../core/place.js'
import type { Group } from '../runtime/group.js'
import type { Runtime } from '../runtime/runtime.js'
import { AgentState } from './agent-state.js'
import { type Code, type Func, Variable } from './assembler.js'
import { Functions } from './control-flow.js'
import { type ArrayInput, DT, Inputs, Refusal, TIME } from './inputs.js'
import { ALL } from './lanes.js'
import { MainLoop, type RowLoop } from './main-loop.js'
import type { ModuleParts } from './values.js'

/** Past this, the four lanes' different branches cost more than sorting the rows and reading them lane by lane. */
const WORTH_SORTING = 400
/**
 * Every iteration loads all of a tree's keys and bytes, where compiled code touches only those of its active nodes. Past this
 * many vectors, that costs more than leaves of ordinary length gain.
 */
const MAX_STATE = 20
/** Past this, compiling the module would stall the game. */
const MAX_COST = 100_000

/** A tree as the functions of a module, whose main one takes a table, a first row and an end. */
export interface Vectorised extends RowLoop {
  readonly functions: readonly Func[]
  readonly inputs: Inputs
  /** It is expected to be slower than compiled code. */
  readonly isSlow: boolean
  /** An agent may store a reference to itself. */
  readonly needsHandles: boolean
}

/** Choices that depend on the tree's code. A first pass with `PLAIN` finds them, and a second pass applies them. */
interface Plan {
  /** The columns that the tree writes, and that an agent also reads on other entities. */
  readonly contested: ReadonlySet<unknown>
  readonly isUndoable: boolean
  readonly isSorted: boolean
}

const PLAIN: Plan = { contested: new Set(), isUndoable: false, isSorted: false }

/** Throws a `Refusal` with the node or key that cannot be vectorised. */
export function vectorise(runtime: Runtime, group: Group, plan: Plan = PLAIN): Vectorised {
  const { contested, isSorted } = plan
  const { world, lowered, rows } = group
  const inputs = new Inputs(runtime, group)
  const state = new AgentState(inputs, rows.layout, plan)
  const dt = inputs.everyLane(DT)
  const parts: ModuleParts = {
    world,
    inputs,
    state,
    time: inputs.everyLane(TIME),
    dt,
    contested,
    isSorted,
    opcodes: new Set<AnyOpcode>(),
  }
  const functions = new Functions(parts)
  const active = new Variable()
  // This refuses a watched key in a plain array by name. The code that watches it would be refused without the name.
  for (const { name, isPlain } of lowered.watches.keys())
    if (isPlain.includes(true)) inputs.column(world.blackboard.key(name).columns[isPlain.indexOf(true)]!)
  let body: Code
  try {
    body = functions.turn(lowered.program.tick, active.get)
  } catch (thrown) {
    if (!(thrown instanceof Refusal) || thrown.message) throw thrown
    const place = lowered.sites[thrown.cause as number]
    const node = place ? pathOf(place) : outlineOf(group.tree)[functions.nodes.at(-1) ?? 0]!.label
    throw new Refusal(`${node}: it calls JavaScript`)
  }
  if (functions.cost > MAX_COST) throw new Refusal('the tree is too large')
  if (plan === PLAIN) {
    const found = [...inputs.arrays].flatMap(([id, { isWritten, isLookedUp }]) => (isWritten && isLookedUp ? [id] : []))
    const isUndoable = state.canFail || found.length > 0
    const sorts = functions.cost > WORTH_SORTING && found.length === 0
    if (isUndoable || sorts)
      return vectorise(runtime, group, { contested: new Set(found), isUndoable, isSorted: sorts })
  }

  const own = (name: string, data: NumberArray): ArrayInput =>
    inputs.array(name, { data }, { padding: 32, isOfTree: true })
  const isOrdered = contested.size > 0
  const loop: RowLoop = {
    turns: own('turns', new Float64Array(0)),
    stops: own('stops', new Int32Array(0)),
    isOrdered,
    sorting: isSorted
      ? { order: own('order', new Int32Array(0)), hashes: own('hashes', new Uint8Array(0)) }
      : undefined,
  }
  const sleeps = lowered.program.skipsSleepers
  const isSimple = plan === PLAIN && !sleeps && functions.cost <= WORTH_SORTING
  const unmaskedBody = isSimple ? functions.turn(lowered.program.tick, ALL) : undefined
  const main = new MainLoop(parts, { ...loop, body, active, unmaskedBody, sleeps }).write()
  const { arithmetic } = functions
  const meanLeaf = arithmetic.reduce((sum, cost) => sum + cost, 0) / arithmetic.length
  const isHeavy = state.size > MAX_STATE || (isOrdered && functions.cost > WORTH_SORTING)
  const isSlow = !isSimple && isHeavy && !(meanLeaf > Math.max(MAX_STATE, state.size))
  const needsHandles = parts.opcodes.has(Opcode.Entity) && parts.opcodes.has(Opcode.ToHandle)
  return { ...loop, functions: [main, ...(functions.list.slice(1) as Func[])], inputs, isSlow, needsHandles }
}
