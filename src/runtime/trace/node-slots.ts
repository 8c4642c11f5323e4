import type { LoweredTree } from '../../compiler/lowering.js'
import type { Slot } from '../../compiler/ops.js'
import type { OutlineNode } from '../../core/outline.js'
import type { AgentIndex } from '../agent-index.js'

const SLOTS_BY_NAME = new WeakMap<LoweredTree, ReadonlyMap<string, Slot>>()

/** Reads what one agent's nodes have stored, by the names that the nodes gave their slots. */
export class NodeSlots {
  private readonly agents: AgentIndex
  private readonly entity: number
  private readonly byName: ReadonlyMap<string, Slot>

  constructor(agents: AgentIndex, entity: number) {
    const { lowered } = agents.groupOf(entity)!
    if (!SLOTS_BY_NAME.has(lowered))
      SLOTS_BY_NAME.set(lowered, new Map(lowered.layout.slots.map(({ name, slot }) => [name, slot])))
    this.agents = agents
    this.entity = entity
    this.byName = SLOTS_BY_NAME.get(lowered)!
  }

  /** Undefined if the node has no such slot. */
  get(node: number, name: string): number | undefined {
    const slot = this.byName.get(`${node}.${name}`)
    return slot && this.read(slot)
  }

  read(slot: Slot): number {
    return this.agents.groupOf(this.entity)!.rows.read(this.agents.rowOf(this.entity), slot)
  }

  /** The slots `name.0`, `name.1` and so on, of a node that keeps one for each child. */
  perChild({ id, children }: OutlineNode, name: string): number[] | undefined {
    return this.byName.has(`${id}.${name}.0`) ? children.map((_, i) => this.get(id, `${name}.${i}`)!) : undefined
  }

  hasObject(node: number, name: string): boolean {
    const { objects, layout } = this.agents.groupOf(this.entity)!.rows
    const index = layout.objects.findIndex((field) => field.name === `${node}.${name}`)
    return index >= 0 && objects[this.agents.rowOf(this.entity) * layout.objects.length + index] !== undefined
  }

  /** The active substate of a state or a state tree, if it has one. */
  activeSubstate(nodes: readonly OutlineNode[], state: number): number | undefined {
    const substates = nodes[state]!.children.filter((child) => nodes[child]!.node.type.role === 'state')
    return substates[(this.get(state, 'active') ?? 0) - 1]
  }
}
