import type { LoweredTree } from '../../compiler/lowering.js'
import type { Slot } from '../../compiler/ops.js'
import type { OutlineNode } from '../../core/outline.js'
import type { AgentIndex } from '../agent-index.js'

/** By node, and then by the node's own name for the slot. */
type SlotIndex = readonly (ReadonlyMap<string, Slot> | undefined)[]

const INDEXES = new WeakMap<LoweredTree, SlotIndex>()

function indexOf(lowered: LoweredTree): SlotIndex {
  if (INDEXES.has(lowered)) return INDEXES.get(lowered)!
  const index: Map<string, Slot>[] = []
  for (const { name, slot } of lowered.layout.slots) {
    const node = Number.parseInt(name, 10)
    if (node >= 0) index[node] = (index[node] ?? new Map()).set(name.slice(name.indexOf('.') + 1), slot)
  }
  INDEXES.set(lowered, index)
  return index
}

/** Reads what one agent's nodes have stored, by the names that the nodes gave their slots. */
export class NodeSlots {
  private readonly agents: AgentIndex
  private readonly entity: number
  private readonly index: SlotIndex

  constructor(agents: AgentIndex, entity: number) {
    this.agents = agents
    this.entity = entity
    this.index = indexOf(agents.groupOf(entity)!.lowered)
  }

  /** Undefined if the node has no such slot. */
  get(node: number, name: string): number | undefined {
    const slot = this.index[node]?.get(name)
    return slot && this.read(slot)
  }

  read(slot: Slot): number {
    return this.agents.groupOf(this.entity)!.rows.read(this.agents.rowOf(this.entity), slot)
  }

  /** The slots `name.0`, `name.1` and so on, of a node that keeps one for each child. */
  perChild({ id, children }: OutlineNode, name: string): number[] | undefined {
    return this.index[id]?.has(`${name}.0`) ? children.map((_, i) => this.get(id, `${name}.${i}`)!) : undefined
  }

  hasObject(node: number, name: string): boolean {
    const { objects, layout } = this.agents.groupOf(this.entity)!.rows
    const index = layout.objects.findIndex((field) => field.name === `${node}.${name}`)
    return index >= 0 && objects[this.agents.rowOf(this.entity) * layout.objects.length + index] !== undefined
  }

  /** The active substate of a state or a state tree, if it has one. */
  activeSubstate(nodes: readonly OutlineNode[], state: number): number | undefined {
    let left = this.get(state, 'active')
    if (!left) return undefined
    for (const child of nodes[state]!.children)
      if (nodes[child]!.node.type.role === 'state' && --left === 0) return child
    return undefined
  }
}
