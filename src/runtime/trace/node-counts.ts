import { Moment } from '../../compiler/ops.js'
import { capacityFor, resized } from '../../core/arrays.js'
import { Status } from '../../core/status.js'
import type { Group } from '../group.js'

/** Which nodes each agent of one tree was in after its last turn. */
export class NodeCounts {
  /** By node: 1 once any agent has ticked it. */
  readonly reached: Uint8Array
  private readonly group: Group
  /** The number of words in each of an agent's two bit sets: nodes that succeeded, and nodes that are running. */
  private readonly words: number
  private sets = new Int32Array(0)

  constructor(group: Group) {
    this.group = group
    this.reached = new Uint8Array(group.tree.size)
    this.words = (group.tree.size + 31) >> 5
  }

  /** Clears an agent's sets, growing the array if needed. Call it before the agent's first probe. */
  clear(entity: number): void {
    const width = 2 * this.words
    if ((entity + 1) * width > this.sets.length) this.sets = resized(this.sets, capacityFor(entity + 1) * width)
    for (let at = entity * width; at < (entity + 1) * width; at++) this.sets[at] = 0
  }

  onProbe(entity: number, node: number, moment: Moment, status: number): void {
    if (moment === Moment.Start) {
      if (node === 0) this.clear(entity)
      this.reached[node] = 1
      return
    }
    const at = entity * 2 * this.words + (node >> 5)
    if (moment === Moment.Abort) this.sets[at + this.words]! &= ~(1 << node)
    else if (moment === Moment.End && status !== Status.Failure) this.sets[at + (status - 1) * this.words]! |= 1 << node
  }

  /** The nodes that one agent is in. */
  nodesOf(entity: number): number[] {
    const first = this.activeSetOf(entity)
    return [...this.reached.keys()].filter((node) => this.sets[first + (node >> 5)]! & (1 << node))
  }

  /** By node, how many agents are in it, in the sense of `AgentTrace.active`. */
  count(): Uint32Array {
    const { words, sets } = this
    const { rows } = this.group
    const counts = new Uint32Array(this.reached.length)
    for (let row = 0; row < rows.count; row++) {
      const first = this.activeSetOf(rows.entityAt(row))
      for (let word = 0; word < words; word++) {
        for (let bits = sets[first + word]!; bits !== 0; bits &= bits - 1)
          counts[32 * word + 31 - Math.clz32(bits & -bits)]!++
      }
    }
    return counts
  }

  /** The offset of the agent's running set if its root is running, and otherwise of its succeeded set. */
  private activeSetOf(entity: number): number {
    const succeeded = entity * 2 * this.words
    return this.sets[succeeded + this.words]! & 1 ? succeeded + this.words : succeeded
  }
}
