import type { RowLayout } from '../compiler/layout.js'
import type { Slot } from '../compiler/ops.js'
import { FIRST_MIXER } from '../core/random.js'
import { atOffset, type Code, int, Variable, vector, when } from './assembler.js'
import { type ElementType, elementType, gather, LANES, loadContiguous, storeContiguous, storeLane } from './elements.js'
import { type ArrayInput, addressOf, type Inputs } from './inputs.js'
import { and, constant, ints, type Lanes, LaneVariables, type LaneWriter, lanesOf, shift } from './lanes.js'
import * as w from './opcodes.js'

/** Part of each row: one double, or up to four bytes. */
interface RowPart {
  readonly input: ArrayInput
  readonly element: ElementType
  readonly width: number
  readonly offset: number
}

/** A part that is kept in variables during the turns. */
interface CachedPart extends RowPart {
  readonly held: LaneVariables
}

/**
 * What four agents' turns read and write. It is loaded into variables before the turns, and stored after them, so
 * turns that cannot be finished can be undone.
 */
export class AgentState {
  readonly row: Variable = new Variable('local', true)
  readonly ids: LaneVariables = new LaneVariables('i32', 'fixed')
  /** For a routine's call and return: the lanes whose status is Success, and those whose status is Running. */
  readonly status: readonly [Variable, Variable] = [new Variable('shared'), new Variable('shared')]
  /** Lanes that have met an error, whose turn has to be run in JavaScript. */
  readonly errors: LaneVariables = new LaneVariables('bool', 'shared')
  /** Lanes that have read the agent in another lane. */
  readonly conflicts: LaneVariables = new LaneVariables('bool', 'shared')
  /** With sorted rows: a number for the code that last wrote a key, since a branch need not have any slot. */
  readonly lastWrite: LaneVariables = new LaneVariables('i32', 'shared')
  /** Whether any code sets `errors`. */
  canFail = false
  private readonly columns: Map<ArrayInput, LaneVariables> = new Map()
  private readonly cachedParts = new Map<string, CachedPart>()
  /** By array: where the iteration's first row starts, or each of its rows if they are sorted. */
  private readonly addresses = new Map<ArrayInput, { readonly width: number; readonly starts: readonly Variable[] }>()
  /** With sorted rows, most iterations write little, and storing is slow. These say which variables need it. */
  private readonly changed = new Map<LaneVariables, Variable>()
  private readonly temps: LaneVariables[] = []
  private readonly inputs: Inputs
  private readonly layout: RowLayout
  /** Each lane's row, where they are not the four from `row` on. */
  private readonly rows: readonly Variable[] | undefined

  private readonly isUndoable: boolean

  constructor(
    inputs: Inputs,
    layout: RowLayout,
    { isUndoable, isSorted }: { readonly isUndoable: boolean; readonly isSorted: boolean },
  ) {
    this.rows = isSorted ? LANES.map(() => new Variable('local', true)) : undefined
    this.isUndoable = isUndoable
    this.inputs = inputs
    this.layout = layout
  }

  /** How many vectors are loaded for each four agents. */
  get size(): number {
    return [...this.columns.values(), ...[...this.cachedParts.values()].map(({ held }) => held)].flatMap(
      ({ parts }) => parts,
    ).length
  }

  column(input: ArrayInput): LaneVariables {
    if (!this.columns.has(input)) this.columns.set(input, new LaneVariables(input.element.type, 'shared'))
    return this.columns.get(input)!
  }

  /** Sets the lanes of `mask` in the variables of a column or of a cached part. */
  assign(writer: LaneWriter, held: LaneVariables, value: Lanes, mask: Code): void {
    writer.assign(held, value, mask)
    if (!this.rows) return
    if (!this.changed.has(held)) this.changed.set(held, new Variable('shared', true))
    writer.add(this.changed.get(held)!.set(int(1)))
  }

  read(writer: LaneWriter, slot: Slot): Lanes {
    const part = this.inMemory(writer, slot)
    if (part) return writer.held(this.load(part))
    const [held, bits] = this.find(slot)
    if (slot.bank !== 'bytes') return held
    return lanesOf('i32', and(shift(w.SHIFT_RIGHT_UNSIGNED, held.parts[0]!, bits), ints(255)))
  }

  write(writer: LaneWriter, slot: Slot, value: Lanes, mask: Code): void {
    const part = this.inMemory(writer, slot)
    if (part) {
      writer.add(
        this.store(part, writer.held(writer.select(mask, writer.convert(value, 'f64'), this.read(writer, slot)))),
      )
      return
    }
    const [held, bits] = this.find(slot)
    if (slot.bank !== 'bytes') {
      this.assign(writer, held, value, mask)
      return
    }
    const byte = writer.convert(value, 'i32')
    const moved =
      byte.constant === undefined
        ? lanesOf('i32', shift(w.SHIFT_LEFT, byte.parts[0]!, bits))
        : constant('i32', byte.constant << bits)
    this.assign(writer, held, moved, this.layout.widths.bytes > 1 ? and(mask, ints(255 << bits)) : mask)
  }

  /** Finds the iteration's rows in each array. With `order`, `row` is an index into that list. Write it after all other code. */
  findRows(order: ArrayInput | undefined): Code {
    const { row, rows = [row] } = this
    return [
      order ? rows.map((each, lane) => each.set([addressOf(order, row.get), w.I32_LOAD, atOffset(4 * lane)])) : [],
      [...this.addresses].map(([input, { width, starts }]) =>
        starts.map((start, i) => start.set(addressOf(input, rows[i]!.get, width))),
      ),
    ]
  }

  /** From an array with one element for each row. */
  ofRows(input: ArrayInput): Lanes {
    return this.load({ input, element: input.element, width: 1, offset: 0 })
  }

  loadRows(): Code {
    const loads = [...this.cachedParts.values()].map((part) => part.held.set(this.load(part)))
    return [loads, [...this.changed.values()].map((flag) => flag.set(int(0)))]
  }

  /** Lanes that had no turn write back what they read. */
  storeRows(): Code {
    return [...this.cachedParts.values()].map((part) => this.ifChanged(part.held, this.store(part, part.held)))
  }

  /** Stores a hash of each agent's byte slots and last write. Agents in the same branch get the same hash. */
  storeBranchHashes(input: ArrayInput): Code {
    const branchBytes = new Map<LaneVariables, number>()
    for (const { slot, role } of this.layout.slots) {
      const [held, bits] = slot.bank === 'bytes' && role !== 'scratch' ? this.find(slot) : []
      if (held) branchBytes.set(held, (branchBytes.get(held) ?? 0) | (255 << bits!))
    }
    const hash = [...branchBytes].reduce(
      (sum: Code, [held, bytes]) =>
        vector(w.MULTIPLY[2]!, vector(w.XOR, sum, and(held.parts[0]!, ints(bytes))), ints(FIRST_MIXER)),
      this.lastWrite.parts[0]!,
    )
    const hashes = new LaneVariables('i32')
    const part = { input, element: input.element, width: 1, offset: 0 }
    return [hashes.set(lanesOf('i32', shift(w.SHIFT_RIGHT_UNSIGNED, hash, 24))), this.store(part, hashes)]
  }

  /** For four agents whose ids are consecutive, from `first`. */
  loadContiguousColumns(first: Code): Code {
    return [...this.columns].map(([input, held]) => held.set(loadContiguous(input.element, addressOf(input, first))))
  }

  storeContiguousColumns(first: Code): Code {
    return this.written().map(([input, held]) => storeContiguous(input.element, addressOf(input, first), held))
  }

  loadScatteredColumns(): Code {
    return [...this.columns].map(([input, held]) =>
      held.set(gather(input.element, (lane) => [addressOf(input, this.idOf(lane)), 0])),
    )
  }

  /**
   * `isAgent` has a bit for each lane, and a lane without its bit writes to `spare`. With a branch for each lane, V8 would
   * copy the turn's code into each.
   */
  storeScatteredColumns(isAgent: Code, spare: Code): Code {
    const storeAt = (choose: (address: Code, lane: number) => Code): Code =>
      this.written().map(([input, held]) =>
        this.ifChanged(
          held,
          LANES.map((lane) =>
            storeLane(input.element, () => [choose(addressOf(input, this.idOf(lane)), lane), 0], held, lane),
          ),
        ),
      )
    // Setting the ids again makes V8 work the addresses out again, which is cheaper than keeping those of the loads.
    return when(
      [this.ids.set(this.ids), isAgent, int(15), w.I32_GE],
      storeAt((address) => address),
      storeAt((address, lane) => [address, spare, isAgent, int(1 << lane), w.I32_AND, w.SELECT]),
    )
  }

  idOf(lane: number): Code {
    return [vector(w.EXTRACT, this.ids.parts[0]!), lane]
  }

  private ifChanged(held: LaneVariables, store: Code): Code {
    const flag = this.changed.get(held)
    return flag ? when(flag.get, store) : store
  }

  private written(): [ArrayInput, LaneVariables][] {
    return [...this.columns].filter(([input]) => input.isWritten)
  }

  /** A turn touches few of a tree's doubles, so they stay in memory unless it may have to be undone. */
  private inMemory(writer: LaneWriter, { bank, index }: Slot): RowPart | undefined {
    if (bank !== 'floats' || this.isUndoable) return undefined
    const input = this.inputs.ofRows(bank)
    writer.cost += 6
    return { input, element: input.element, width: this.layout.widths.floats, offset: 8 * index }
  }

  private load(part: RowPart): Lanes {
    const where = this.locate(part)
    return this.isContiguous(part) ? loadContiguous(part.element, where(0)[0]) : gather(part.element, where)
  }

  private store(part: RowPart, value: Lanes): Code {
    const [{ element }, where] = [part, this.locate(part)]
    return this.isContiguous(part)
      ? storeContiguous(element, where(0)[0], value)
      : LANES.map((lane) => storeLane(element, where, value, lane))
  }

  /** Whether the rows are consecutive, and hold nothing else. */
  private isContiguous({ input, element, width }: RowPart): boolean {
    return !this.rows && width * input.element.size === element.size
  }

  private locate({ input, width, offset }: RowPart): (lane: number) => [Code, number] {
    const { rows, addresses } = this
    if (!addresses.has(input)) {
      addresses.set(input, {
        width,
        starts: (rows ?? [this.row]).map(
          () => new Variable(input === this.inputs.arrays.get('floats') ? 'fixed' : 'local', true),
        ),
      })
    }
    const { starts } = addresses.get(input)!
    return (lane) => (rows ? [starts[lane]!.get, offset] : [starts[0]!.get, lane * width * input.element.size + offset])
  }

  /** The variables that hold a slot, and for a byte its lowest bit in them. */
  private find({ bank, index }: Slot): [LaneVariables, number] {
    if (bank === 'temps') {
      this.temps[index] ??= new LaneVariables('f64', 'shared')
      return [this.temps[index], 0]
    }
    const width = this.layout.widths[bank]
    // A row of seven bytes is parts of four, two and one.
    const size = bank !== 'bytes' ? 1 : [4, 2, 1].find((each) => index - (index % each) + each <= width)!
    const first = index - (index % size)
    const id = bank + first
    if (!this.cachedParts.has(id)) {
      const input = this.inputs.ofRows(bank)
      const element = bank === 'bytes' ? elementType(`Uint${8 * size}`) : input.element
      this.cachedParts.set(id, {
        input,
        element,
        width,
        offset: first * input.element.size,
        held: new LaneVariables(element.type, 'shared'),
      })
    }
    return [this.cachedParts.get(id)!.held, 8 * (index - first)]
  }
}
