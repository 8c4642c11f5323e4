import type { Blackboard } from '../runtime/blackboard.js'
import type { ColumnRef } from '../state/key.js'

/** Catches a leaf that writes a shared key, which on several threads would be a race. */
export class SharedKeys {
  private readonly names: string[] = []
  private readonly columns: ColumnRef[] = []
  private readonly before: Float64Array

  constructor({ keys }: Blackboard) {
    for (const { name, type, columns } of keys.values()) {
      for (const column of type?.shared ? columns : []) {
        this.names.push(name)
        this.columns.push(column)
      }
    }
    this.before = new Float64Array(this.columns.length)
  }

  save(): void {
    for (let i = 0; i < this.columns.length; i++) this.before[i] = this.columns[i]!.array[0] as number
  }

  /** Restores the saved values, and returns the name of a key that had changed. */
  undoWrites(): string | undefined {
    let changed: string | undefined
    for (let i = 0; i < this.columns.length; i++) {
      if (Object.is(this.columns[i]!.array[0], this.before[i])) continue
      this.columns[i]!.array[0] = this.before[i]
      changed = this.names[i]
    }
    return changed
  }
}
