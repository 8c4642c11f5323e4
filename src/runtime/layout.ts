import type { Slot } from '../compiler/ops.js'
import type { Json } from '../core/data.js'

/**
 * What a slot means outside the program. A `deadline` moves when a pause ends, an `entity` is renumbered on restore,
 * and `scratch` can be worked out again, so that snapshots leave it out.
 */
export type SlotRole = 'state' | 'deadline' | 'entity' | 'scratch'

export interface SlotInfo {
  /** The node's number in pre-order and its own word for the slot. Snapshots file the slot under this. */
  readonly name: string
  readonly slot: Slot
  readonly role: SlotRole
  /** For a whole number, its largest value. */
  readonly max?: number
}

/** How a value that is no number is saved. `save` and what `load` returns run with the cursor on the agent. */
export interface RefCodec {
  save(value: unknown): Json
  load(data: Json): () => unknown
}

export interface RefInfo {
  readonly name: string
  readonly codec?: RefCodec
}

/** The time until which an agent sleeps. */
export const ALARM: Slot = { is: 'slot', bank: 'alarms', index: 0 }

/** What one row of a tree holds. Lowering fills it in. */
export class Layout {
  readonly widths: Record<Slot['bank'], number> = { bytes: 0, floats: 0, alarms: 0, temps: 0 }
  temps = 0
  readonly slots: SlotInfo[] = []
  readonly refs: RefInfo[] = []
  /** The root's last status plus one; 0 before the first tick. */
  readonly outcome: Slot = this.add('outcome', 'state', 3)
  /** By event name, the slots that sending it raises. */
  readonly mailboxes: Map<string, Slot[]> = new Map()

  addTemp(): Slot {
    return { is: 'slot', bank: 'temps', index: this.temps++ }
  }

  add(name: string, role: SlotRole, max?: number): Slot {
    const bank = max !== undefined && max < 256 ? 'bytes' : 'floats'
    const slot: Slot = { is: 'slot', bank, index: this.widths[bank]++ }
    this.slots.push({ name, slot, role, max })
    return slot
  }
}
