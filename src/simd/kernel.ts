import type { Executable } from '../compiler/machine.js'
import { resized } from '../core/arrays.js'
import { LeafError, type PicketError } from '../core/errors.js'
import { Clock } from '../runtime/clock.js'
import type { Group, Kernel } from '../runtime/group.js'
import { VACANT } from '../runtime/rows.js'
import type { Runtime } from '../runtime/runtime.js'
import type { ColumnRef } from '../state/key.js'
import { CHUNK } from '../threads/work-queue.js'
import { assemble } from './assembler.js'
import type { Heap } from './heap.js'
import { type ArrayInput, DT, HAS_TURNS, TIME } from './inputs.js'
import { Placement } from './placement.js'
import { RowOrder } from './row-order.js'
import { type Vectorised, vectorise } from './vectorise.js'

const NO_TURN = -1
/** One row in this many is enough to tell whether most are flagged. */
const SAMPLING = 13
const MOSTLY_CONTROL = 'it has much state or many branches, and little arithmetic, so vectors would be slower'
const MOSTLY_IDLE = 'most of its agents are paused or have intervals, so vectors would be slower'
const CHUNK_BITS = Math.log2(CHUNK)

interface SharedKey {
  readonly column: ColumnRef
  /** Its index in the table. */
  readonly index: number
}

/** Runs one tree's turns as WebAssembly. Aborts, errors and watched agents are left to the tree's JavaScript, on the same state. */
export class VectorKernel implements Kernel, Executable {
  readonly module: WebAssembly.Module
  readonly memory: WebAssembly.Memory
  readonly run: Kernel['run']
  readonly abort: () => void
  private readonly runtime: Runtime
  private readonly group: Group
  private readonly scalar: Executable
  private readonly program: Omit<Vectorised, 'functions'>
  private readonly placement: Placement
  private readonly sharedKeys: readonly SharedKey[]
  private readonly order: RowOrder | undefined
  private readonly always: boolean
  private hasTurns = false
  private readonly report = (error: PicketError): void => {
    this.runtime.lifecycle.errors.push(new LeafError(this.group.tree.name, -1, error))
  }

  /** Throws a `Refusal` if the tree cannot be vectorised. */
  constructor(heap: Heap, runtime: Runtime, group: Group, always: boolean) {
    const { functions, ...program } = vectorise(runtime, group)
    this.always = always
    this.runtime = runtime
    this.group = group
    this.scalar = group.executable
    this.abort = group.executable.abort
    this.program = program
    this.placement = new Placement(heap, runtime, group, program.inputs)
    this.sharedKeys = [...program.inputs.shared].map(([column, { index }]) => ({ column, index }))
    this.order = program.sorting && new RowOrder(program.sorting, group.rows)
    this.memory = heap.memory
    warmUp(this.sharedKeys, program.inputs.size)
    this.module = new WebAssembly.Module(assemble(functions, heap.target))
    this.run = new WebAssembly.Instance(this.module, { env: { memory: heap.memory } }).exports.tick as Kernel['run']
  }

  /** Why the next tick cannot use vectors, if it cannot. */
  reason(): string | undefined {
    return this.prepare(this.group.rows.count, () => {})
  }

  /** Only the scheduler calls it, so `first` is 0. */
  tick(first: number, end: number, dt: number): void {
    const { placement, sharedKeys, runtime } = this
    if (end === 0) return
    if (this.prepare(end, this.report) !== undefined) {
      this.scalar.tick(first, end, dt)
      return
    }
    const { clock, scheduler } = runtime
    const table = placement.table.data as Float64Array
    writeInputs(clock, sharedKeys, table)
    if (this.hasTurns) this.startTurns(end)
    table[HAS_TURNS] = this.hasTurns ? 1 : 0
    this.order?.update(end)
    placement.copyIn()
    if (scheduler.pool && !this.program.isOrdered) scheduler.pool.spread(this, placement.address, end)
    else this.run(placement.address, 0, end)
    placement.copyOut()
    this.finishStopped(dt)
  }

  private prepare(end: number, report: (error: PicketError) => void): string | undefined {
    const { turns, stops, isOrdered, isSlow, sorting, needsHandles } = this.program
    const { scheduler, handles } = this.runtime
    const { rows, vacancies } = this.group
    const { entities } = rows
    if (isOrdered && scheduler.tracer) return "it is being inspected, and its agents read each other's keys"
    const mayHaveFlags = vacancies.length > 0 || scheduler.schedule.earliest.length > 0
    // With a thread pool, vectors are faster even in these two cases.
    if (!this.always && !scheduler.pool) {
      if (isSlow) return MOSTLY_CONTROL
      if (mayHaveFlags && 2 * SAMPLING * countNegative(entities, end, SAMPLING) > end + 2 * SAMPLING) return MOSTLY_IDLE
    }
    this.hasTurns = mayHaveFlags && countNegative(entities, end, 1) > 0
    if (this.hasTurns) makeRoom(turns, entities.length)
    makeRoom(stops, 2 * ((entities.length >> CHUNK_BITS) + 1))
    if (sorting) {
      makeRoom(sorting.order, entities.length + 3)
      makeRoom(sorting.hashes, entities.length)
    }
    if (needsHandles)
      for (let row = 0; row < end; row++) if (entities[row] !== VACANT) handles.handleOf(rows.entityAt(row))
    return end === 0 ? undefined : this.placement.prepare(end, report)
  }

  /** Asks the scheduler about each flagged row. It runs a watched agent's turn itself. */
  private startTurns(end: number): void {
    const { world, rows } = this.group
    const { cursor, clock } = this.runtime
    const { entities } = rows
    const turns = this.program.turns.store.data as Float64Array
    for (let row = 0; row < end; row++)
      turns[row] = entities[row]! >= 0 ? clock.dt : world.startTurn(row) ? cursor.dt : NO_TURN
  }

  /** The module stops short of an agent that has an error. The rest of its rows take their turns here, in order. */
  private finishStopped(dt: number): void {
    const stops = this.program.stops.store.data
    for (let i = 0; i < stops.length; i += 2) {
      if (stops[i + 1]! > 0) this.tickInJavaScript(stops[i]!, stops[i + 1]!, dt)
      stops[i + 1] = 0
    }
  }

  private tickInJavaScript(first: number, end: number, dt: number): void {
    const { turns, sorting } = this.program
    const { rows } = this.group
    const order = sorting?.order.store.data
    order?.subarray(first, end).sort()
    for (let i = first; i < end; i++) {
      const row = order?.[i] ?? i
      const [stored, turn] = [rows.entities[row]!, this.hasTurns ? turns.store.data[row]! : dt]
      if (turn === NO_TURN) continue
      // Its turn has been started already, so it must not look flagged.
      rows.entities[row] = rows.entityAt(row)
      this.scalar.tick(row, row + 1, turn)
      rows.entities[row] = stored
    }
  }
}

function makeRoom({ store }: ArrayInput, length: number): void {
  if (store.data.length < length) store.data = resized(store.data, length)
}

function writeInputs(clock: Clock, sharedKeys: readonly SharedKey[], table: Float64Array): void {
  clock.catchUp()
  table[TIME] = clock.time
  table[DT] = clock.dt
  for (let i = 0; i < sharedKeys.length; i++) table[sharedKeys[i]!.index] = sharedKeys[i]!.column.array[0] as number
}

/** Until V8 optimises a function it boxes each fraction, and at one call a tick that would take half a minute. */
function warmUp(sharedKeys: readonly SharedKey[], size: number): void {
  const [clock, table] = [new Clock(), new Float64Array(size)]
  // Called from a built-in loop, it is optimised itself, and not as part of its caller.
  const calls = Array(500).fill(0)
  for (let round = 0; round < 16; round++) {
    clock.advance(0.1)
    calls.forEach(writeInputs.bind(null, clock, sharedKeys, table))
  }
}

function countNegative(numbers: Int32Array, end: number, stride: number): number {
  let count = 0
  for (let i = 0; i < end; i += stride) count += numbers[i]! >>> 31
  return count
}
