import type { Lane } from '../compiler/ops.js'
import type { Blackboard } from '../runtime/blackboard.js'

/** Catches a leaf that writes a shared key, which on several threads would be a race. */
export class SharedKeys {
  private readonly names: string[] = []
  private readonly lanes: Lane[] = []
  private readonly before: Float64Array

  constructor({ keys }: Blackboard) {
    for (const { name, type, lanes } of keys.values()) {
      for (const lane of type?.shared ? lanes : []) {
        this.names.push(name)
        this.lanes.push(lane)
      }
    }
    this.before = new Float64Array(this.lanes.length)
  }

  remember(): void {
    for (let i = 0; i < this.lanes.length; i++) this.before[i] = this.lanes[i]!.column[0] as number
  }

  /** Puts back what was remembered, and returns the name of a key that had changed. */
  putBack(): string | undefined {
    let changed: string | undefined
    for (let i = 0; i < this.lanes.length; i++) {
      if (Object.is(this.lanes[i]!.column[0], this.before[i])) continue
      this.lanes[i]!.column[0] = this.before[i]
      changed = this.names[i]
    }
    return changed
  }
}
