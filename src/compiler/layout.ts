import type { KeyType } from '../core/keys.js'
import type { Field, Role } from '../state/fields.js'
import type { Slot } from './ops.js'

/** Its name joins the node's number in pre-order and the node's name for the slot. Snapshots store it under that name. */
interface SlotField extends Field {
  readonly slot: Slot
}

/** A value that each agent keeps and that is not a number. Snapshots hold it only if it has `memory` or `copyOf`. */
export interface ObjectField {
  readonly name: string
  /** For a node's memory: its type, and what messages call it. */
  readonly memory?: { readonly type: KeyType; readonly what: string }
  /** For a stored copy of a plain array's element: the key, and which of its columns. */
  readonly copyOf?: readonly [key: string, column: number]
}

/** The time until which an agent sleeps. */
export const ALARM: Slot = { is: 'slot', bank: 'alarms', index: 0 }

/** What one row of a tree holds. Lowering fills it in. */
export class RowLayout {
  readonly widths: Record<Slot['bank'], number> = { bytes: 0, floats: 0, alarms: 0, temps: 0 }
  /** How many slots there are in `temps`. Its width is 0, since all rows share them. */
  temps = 0
  readonly slots: SlotField[] = []
  readonly objects: ObjectField[] = []
  /** The root's last status plus one; 0 before the first tick. */
  readonly outcome: Slot = this.add('outcome', 'number', 3)
  /** By event name, the slots that are set when it is sent. */
  readonly mailboxes: Map<string, Slot[]> = new Map()

  add(name: string, role: Role, max?: number): Slot {
    const bank = max !== undefined && max < 256 ? 'bytes' : 'floats'
    const slot: Slot = { is: 'slot', bank, index: this.widths[bank]++ }
    this.slots.push({ name, slot, offset: slot.index, role, max })
    return slot
  }
}
