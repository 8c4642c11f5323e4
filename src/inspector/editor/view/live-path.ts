import type { TreeInfo } from '../../model/timeline.js'
import type { AgentState, NodeState } from '../../panel/node-state.js'
import type { Diagram } from '../model/diagram.js'
import { mapToRunning } from '../model/live-map.js'
import type { NodeEditor } from '../model/node-editor.js'

const IDLE: NodeState = {
  result: '-',
  isActive: false,
  isBreakpoint: false,
  isHit: false,
  hasValues: false,
  secondsLeft: undefined,
  crowd: undefined,
}

/** The selected agent's state, told in the nodes of the draft. */
export class LivePath {
  /** The draft's nodes that are on the active path, in the order that the agent entered them. */
  active: number[] = []
  private readonly editor: NodeEditor
  private agent: AgentState | undefined
  private mapped: { diagram: Diagram; tree: TreeInfo; sources: number[][]; targets: number[][] } | undefined

  constructor(editor: NodeEditor) {
    this.editor = editor
  }

  update(agent: AgentState | undefined): void {
    const { diagram, session } = this.editor
    const isOurs = [session.running, session.original].some((tree) =>
      agent?.running ? agent.running === tree : agent?.tree.name === tree.name,
    )
    this.agent = agent
    if (!agent || !isOurs) this.mapped = undefined
    else if (this.mapped?.diagram !== diagram || this.mapped.tree !== agent.tree) {
      const sources = mapToRunning(diagram, agent.tree.nodes)
      const targets = agent.tree.nodes.map((): number[] => [])
      for (const [id, ids] of sources.entries()) for (const source of ids) targets[source]!.push(id)
      this.mapped = { diagram, tree: agent.tree, sources, targets }
    }
    this.active = agent?.active.flatMap((source) => this.mapped?.targets[source] ?? []) ?? []
  }

  /** A node of a subtree shows the use that is active, or else one that has run. */
  stateOf(id: number): NodeState {
    const states = this.mapped?.sources[id]?.map((source) => this.agent!.stateOf(source)) ?? []
    const state = states.find((one) => one.isActive) ?? states.find((one) => one.result !== '-') ?? states[0] ?? IDLE
    // A heading is lit with its root, but has no timer or breakpoint of its own.
    return this.editor.diagram.nodes[id]!.parent < 0 ? { ...IDLE, isActive: state.isActive } : state
  }

  /** Whether the agent's version of the tree lacks this node. */
  lacks(id: number): boolean {
    return this.mapped?.sources[id]?.length === 0 && !this.editor.diagram.nodes[id]!.item.definesLeaf
  }

  /** Sets or clears the breakpoint in every use of the node. */
  toggleBreak(id: number): void {
    if (this.editor.diagram.nodes[id]!.parent < 0) return
    const { isBreakpoint } = this.stateOf(id)
    for (const source of this.mapped?.sources[id] ?? []) {
      if (this.agent!.stateOf(source).isBreakpoint === isBreakpoint) this.agent!.toggleBreak(source)
    }
  }

  /** Whose path is shown. `isMarked` if it is not simply the present path through these nodes. */
  get caption(): { text: string; isMarked: boolean } {
    const { agent, mapped } = this
    if (!agent) return { text: 'Select an agent to see its path', isMarked: false }
    const who = `#${agent.entity}`
    if (!mapped) return { text: `${who} runs another tree: ${agent.tree.name}`, isMarked: true }
    if (agent.note) return { text: `${who} · ${agent.note}`, isMarked: true }
    if (this.editor.session.faults.length > 0) return { text: `${who} runs the last valid version`, isMarked: true }
    const hasStarted = agent.active.length > 0 || agent.stateOf(0).result !== '-'
    return { text: hasStarted ? `The path of ${who}` : `${who} starts on its next turn`, isMarked: false }
  }
}
