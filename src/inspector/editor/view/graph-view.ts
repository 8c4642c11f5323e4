import { make, setText } from '../../dom.js'
import { Graph } from '../../panel/graph.js'
import type { AgentState, DraftState } from '../../panel/node-state.js'
import { causeAt } from '../model/faults.js'
import { isTreePath, type Path, subtreeIndex } from '../model/item.js'
import type { EditCommand, NodeEditor } from '../model/node-editor.js'
import type { Dragged } from '../model/placement.js'
import { type DragTarget, watchDrag } from './drag.js'
import { GraphDropTarget } from './graph-drop-target.js'
import { LivePath } from './live-path.js'
import type { Surface } from './surface.js'

interface GraphActions {
  select(path: Path): void
  /** Goes to the selected node's first field. */
  edit(): void
}

/** The draft on the inspector's graph, with the selected agent's path. */
export class GraphView implements Surface {
  readonly element: HTMLElement
  readonly graph: Graph
  private readonly editor: NodeEditor
  private readonly actions: GraphActions
  private readonly live: LivePath
  private readonly caption = make('p', { class: 'caption' })
  private agent: AgentState | undefined
  private causes = new Map<number, string>()
  private aboveFaults = new Set<number>()

  constructor(editor: NodeEditor, actions: GraphActions) {
    this.editor = editor
    this.actions = actions
    this.live = new LivePath(editor)
    this.graph = new Graph(
      (_, id) => this.live.toggleBreak(id),
      (id) => actions.select(editor.diagram.nodes[id]!.path),
    )
    this.element = this.graph.element
    this.element.classList.add('editable')
    this.element.append(this.caption)
    const { viewport, sheet } = this.graph
    viewport.element.addEventListener('pointerdown', (event) => this.press(event))
    // A click on the background must leave the keys with the selected node.
    viewport.element.addEventListener('click', ({ target }) => target === viewport.element && this.focus())
    sheet.items.addEventListener('dblclick', (event) => isOnBody(event) && this.open())
    // A finger that rests on a node picks it up.
    sheet.items.addEventListener('contextmenu', (event) => event.preventDefault())
  }

  render(): void {
    const { graph } = this
    const { diagram, session } = this.editor
    graph.setTree(diagram)
    this.causes = new Map()
    for (const { path, cause } of session.currentFaults) {
      const id = path && diagram.idOf(path)
      if (id === undefined) continue
      this.causes.set(id, [this.causes.get(id), causeAt(diagram.nodes[id]!.item, cause)].filter(Boolean).join('. '))
    }
    this.aboveFaults = new Set([...this.causes.keys()].flatMap((id) => graph.ancestorsOf(id)))
    this.markSelected()
    this.showAgent(this.agent)
  }

  showAgent(agent: AgentState | undefined): void {
    const { live } = this
    this.agent = agent
    live.update(agent)
    this.graph.update(this.editor.diagram, live.active, (id) => ({ ...live.stateOf(id), draft: this.draftStateOf(id) }))
    const { text, isMarked } = live.caption
    setText(this.caption, text)
    this.caption.classList.toggle('marked', isMarked)
  }

  markSelected(): void {
    this.graph.select(this.editor.diagram.idOf(this.editor.selected)!)
  }

  focus(): void {
    this.graph.focus()
  }

  reveal(): void {
    this.graph.holdStill()
    this.graph.reveal(this.graph.selected)
  }

  dropTarget(commandAt: (to: Path) => EditCommand, dragged: Dragged): DragTarget {
    return new GraphDropTarget(this.graph, this.editor, commandAt, dragged)
  }

  private draftStateOf(id: number): DraftState {
    const { path, item } = this.editor.diagram.nodes[id]!
    return {
      fault: this.causes.get(id),
      hidesFault: this.aboveFaults.has(id) && this.graph.folds.nodes.has(id),
      isUnused: this.live.lacks(id),
      tag: isTreePath(path) && item.id !== undefined ? (item.definesLeaf ? 'leaf' : 'subtree') : undefined,
    }
  }

  /** A mouse drags any node. A finger drags the selected one or one that it rests on, and otherwise pans. */
  private press(event: PointerEvent): void {
    const { graph, editor } = this
    const id = graph.sheet.idAt(event)
    if (id === undefined || event.button !== 0 || !event.isPrimary || !isOnBody(event)) return
    const { path, label, item } = editor.diagram.nodes[id]!
    if (isTreePath(path)) return
    const pickUp = (): void => {
      graph.viewport.ignore(event.pointerId)
      graph.choose(id)
    }
    const target = this.dropTarget(editor.mover(path), { type: editor.typeOf(item), from: path })
    const mustRest = event.pointerType === 'touch' && id !== graph.selected
    if (!mustRest) pickUp()
    watchDrag(event, label, target, mustRest ? pickUp : undefined)
  }

  /** A use of a subtree leads to that subtree, and any other node to its fields. */
  private open(): void {
    const { file, item } = this.editor
    const index = item.fields.type === 'subtree' ? subtreeIndex(file, item.fields.tree) : -1
    if (index < 0) return void this.actions.edit()
    this.actions.select([index])
    this.reveal()
  }
}

/** Not on the fold sign or the breakpoint's dot. */
function isOnBody({ target }: Event): boolean {
  return !(target as Element).matches('.fold, .stop')
}
