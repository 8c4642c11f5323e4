import { storageOf } from '../core/arrays.js'
import { describe } from '../core/errors.js'
import type { NumberArray } from '../core/keys.js'
import { property } from '../runtime/declared.js'
import type { Group } from '../runtime/group.js'
import type { Runtime } from '../runtime/runtime.js'
import { type ColumnRef, FIRST_ELEMENT } from '../state/key.js'
import type { Store } from '../state/store.js'
import { atOffset, type Code, int, Variable, vector } from './assembler.js'
import { type ElementType, elementType } from './elements.js'
import { Uniform } from './lanes.js'
import * as w from './opcodes.js'

/** Thrown with the reason why a tree cannot be vectorised. */
export class Refusal extends Error {
  override readonly name = 'Refusal'
}

/** An array that the module uses. Its address and length are in the table, so it can move. */
export interface ArrayInput {
  readonly store: Pick<Store, 'data'>
  readonly element: ElementType
  /** The index of its address in the table. Its length follows. */
  readonly index: number
  readonly base: Variable
  readonly length: Variable
  /** For a column: its key's name, and whether the array is the game's, which may have to be copied. */
  key?: string
  isOfGame?: boolean
  isWritten?: boolean
  /** Another entity's element is read. */
  isLookedUp?: boolean
  /** Only this tree uses it. */
  isOfTree?: boolean
  /** Bytes after its end that the last four rows may touch. */
  padding?: number
}

// The first entries of the table.
export const TIME = 0
export const DT = 1
export const HAS_TURNS = 2
/** An id that is safe to read, for lanes that have no agent. */
export const ANY_ID = 3
/** Where those lanes write. */
export const SPARE = 4

/** What a module reads when it is called: a table of doubles, and the arrays that the table points to. */
export class Inputs {
  readonly table: Variable = new Variable('local', true)
  readonly arrays: Map<unknown, ArrayInput> = new Map()
  readonly shared: Map<ColumnRef, { readonly index: number; readonly value: Uniform }> = new Map()
  /** Reads the table. */
  readonly setUp: Code[] = []
  size = 5
  private readonly runtime: Runtime
  private readonly group: Group

  constructor(runtime: Runtime, group: Group) {
    this.runtime = runtime
    this.group = group
  }

  /** An entry as an `i32`. */
  asInt(index: number): Code {
    return [this.table.get, w.F64_LOAD, atOffset(8 * index), w.I32_FROM_F64]
  }

  /** An entry, in every lane. */
  everyLane(index: number): Uniform {
    const value = new Uniform()
    const part = [vector(w.LOAD_SPLAT_64, this.table.get), atOffset(8 * index)]
    this.setUp.push(value.set({ parts: [part, part] }))
    return value
  }

  sharedKey(column: ColumnRef): Uniform {
    if (!this.shared.has(column)) this.shared.set(column, { index: this.size, value: this.everyLane(this.size++) })
    return this.shared.get(column)!.value
  }

  /** Adds an array to the table, once for each `id`. */
  array(id: unknown, store: ArrayInput['store'], more?: Partial<ArrayInput>): ArrayInput {
    if (!this.arrays.has(id)) {
      const [index, base, length] = [this.size, new Variable('fixed', true), new Variable('fixed', true)]
      this.size += 2
      this.setUp.push(base.set(this.asInt(index)), length.set(this.asInt(index + 1)))
      this.arrays.set(id, { store, element: elementType(storageOf(store.data)), index, base, length, ...more })
    }
    return this.arrays.get(id)!
  }

  ofEngine(name: 'streams' | 'handles' | 'groupIds'): ArrayInput {
    const { blackboard, handles, agents } = this.runtime
    const owner: object = { streams: blackboard, handles, groupIds: agents }[name]
    return this.array(name, property(owner as Record<typeof name, NumberArray>, name))
  }

  ofRows(name: 'entities' | 'alarms' | 'bytes' | 'floats'): ArrayInput {
    const { rows } = this.group
    const width = name === 'entities' ? 1 : rows.widths[name]
    return this.array(
      name,
      property(rows, name, () => rows.publish()),
      { padding: 32 * width, isOfTree: true },
    )
  }

  column(column: ColumnRef, isWritten = false): ArrayInput {
    const key = [...this.runtime.blackboard.keys.values()].find(({ columns }) => columns.includes(column))!
    const refuse = (cause: string): never => {
      throw new Refusal(`key ${describe(key.name)} ${cause}`)
    }
    if (Array.isArray(column.array)) refuse(key.type ? 'holds objects' : 'is a plain array')
    if (column.at === FIRST_ELEMENT) refuse('is shared, and agents write it in turn')
    const store = property<ColumnRef, 'array', NumberArray>(column, 'array', () => this.runtime.blackboard.link(key))
    const input = this.array(column, store, { key: key.name, isOfGame: !key.type })
    input.isWritten ||= isWritten
    return input
  }
}

/** The address of an element, or of a row of `width` elements. */
export function addressOf({ base, element }: ArrayInput, index: Code, width = 1): Code {
  return [base.get, index, int(element.size * width), w.I32_MUL, w.I32_ADD]
}
