import { button, enable, make, show } from '../../dom.js'
import type { AgentState } from '../../panel/node-state.js'
import type { Fault } from '../model/faults.js'
import { isTreePath, type Path } from '../model/item.js'
import type { EditCommand, NodeEditor } from '../model/node-editor.js'
import type { Workspace } from '../model/workspace.js'
import { Details } from './details.js'
import { FormCard } from './form-card.js'
import { GraphView } from './graph-view.js'
import { Outline } from './outline.js'
import { Palette } from './palette.js'
import type { Surface } from './surface.js'

interface Action {
  readonly name: string
  readonly symbol?: string
  /** As `aria-keyshortcuts` spells it. */
  readonly key: string
  command(): EditCommand
}

/** The graph or the list, with the actions on a node, its fields and the palette. */
export class NodesView {
  readonly element: HTMLElement
  /** The buttons that act on the selected node, for the editor's toolbar. */
  readonly toolbar: HTMLElement
  private readonly editor: NodeEditor
  private readonly surfaces: { readonly graph: GraphView; readonly list: Outline }
  private readonly details: Details
  private readonly card: FormCard
  private readonly palette: Palette
  private readonly buttons: Map<Action, HTMLElement>
  private surface: Surface
  /** The selection at the last render, and the number of nodes, by which a new node in the same place is noticed. */
  private shown: { readonly path: string; readonly count: number; readonly surface: Surface } | undefined

  constructor(editor: NodeEditor, workspace: Workspace) {
    const select = (path: Path): void => this.select(path)
    const graph = new GraphView(editor, { select, edit: () => this.focusForm() })
    this.editor = editor
    this.surfaces = { graph, list: new Outline(editor, select) }
    this.surface = graph
    this.details = new Details(editor, workspace, () => this.surface.focus())
    this.card = new FormCard(this.details.element, graph.graph)
    this.palette = new Palette(editor, () => this.surface)
    this.buttons = new Map(this.actions().map((action) => [action, buttonFor(action)]))
    this.toolbar = make(
      'div',
      { class: 'actions', role: 'group', 'aria-label': 'Selected node' },
      ...this.buttons.values(),
    )
    this.element = make(
      'div',
      { class: editor.session.catalog.language ? 'nodes with-code' : 'nodes' },
      graph.element,
      this.surfaces.list.element,
      this.card.element,
      this.palette.element,
    )
    for (const element of [graph.graph.sheet.items, this.surfaces.list.element]) {
      element.addEventListener('keydown', (event) => this.shortcut(event))
    }
    this.details.element.addEventListener('keydown', (event) => {
      // A code field has used the key, as to close its list of completions.
      if (event.defaultPrevented) return
      if (event.key !== 'Escape' && !(event.key === 'Enter' && event.target instanceof HTMLInputElement)) return
      event.preventDefault()
      this.surface.focus()
      if (event.key === 'Escape') this.card.close()
    })
  }

  render(view: 'graph' | 'list'): void {
    const before = this.shown
    const surface = this.surfaces[view]
    this.surface = surface
    for (const other of Object.values(this.surfaces)) show(other.element, other === surface)
    // First, since it decides how wide the graph is.
    this.card.arrange(this.element)
    surface.render()
    this.renderSelection()
    const now = this.shown!
    if (!before || (before.path === now.path && before.count === now.count && before.surface === surface)) return
    surface.reveal()
    // A node that was just added is likely to need its parameters. After any other edit the card would be in the way.
    if (now.count > before.count) this.card.open()
    else this.card.close()
    this.placeCard()
  }

  showAgent(agent: AgentState | undefined): void {
    this.surface.showAgent(agent)
    this.placeCard()
  }

  /** Keeps the selection and the view of an earlier session on the same tree. */
  continueFrom(previous: NodesView): void {
    this.editor.continueFrom(previous.editor)
    this.surfaces.graph.graph.continueFrom(previous.surfaces.graph.graph)
  }

  show(path: Path, fault: Fault): void {
    this.select(path)
    this.surface.reveal()
    this.surface.focus()
    this.card.open()
    this.placeCard()
    this.details.reveal(fault)
  }

  dispose(): void {
    this.details.dispose()
  }

  private select(path: Path): void {
    this.editor.selected = path
    this.surface.markSelected()
    this.renderSelection()
    this.card.open()
  }

  private renderSelection(): void {
    const { editor, surface } = this
    this.details.render()
    this.palette.render()
    for (const [action, element] of this.buttons) enable(element, action.command() !== undefined)
    this.shown = { path: editor.selected.join(), count: editor.diagram.nodes.length, surface }
  }

  private placeCard(): void {
    this.card.update(this.element, this.details.hasFields)
  }

  private focusForm(): void {
    this.card.open()
    this.placeCard()
    this.details.focus()
  }

  private actions(): Action[] {
    const { editor, palette } = this
    const wrap = (): EditCommand => (isTreePath(editor.selected) ? undefined : () => palette.begin('wrap'))
    const makeLeaf = { name: 'Make leaf', symbol: 'Leaf', key: 'L', command: () => editor.extractLeaf() }
    return [
      { name: 'Add', key: 'A', command: () => () => palette.begin('add') },
      { name: 'Wrap', key: 'W', command: wrap },
      { name: 'Unwrap', key: 'U', command: () => editor.unwrap() },
      { name: 'Make subtree', symbol: 'Subtree', key: 'S', command: () => editor.extract() },
      ...(editor.session.catalog.language ? [makeLeaf] : []),
      { name: 'Delete', key: 'Delete', command: () => editor.remove() },
      { name: 'Move up', symbol: '↑', key: 'Alt+ArrowUp', command: () => editor.step('up') },
      { name: 'Move down', symbol: '↓', key: 'Alt+ArrowDown', command: () => editor.step('down') },
      { name: 'Move out of its parent', symbol: '←', key: 'Alt+ArrowLeft', command: () => editor.step('out') },
      { name: 'Move into the node above', symbol: '→', key: 'Alt+ArrowRight', command: () => editor.step('in') },
    ]
  }

  private shortcut(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey) return
    const pressed = `${event.altKey ? 'Alt+' : ''}${event.key === 'Backspace' ? 'Delete' : event.key}`.toLowerCase()
    const action = [...this.buttons.keys()].find(({ key }) => key.toLowerCase() === pressed)
    if (action) action.command()?.()
    else if (pressed === 'enter') this.focusForm()
    else if (pressed === 'escape' && this.element.matches('.with-card') && !this.card.element.hidden) this.card.close()
    else return
    event.preventDefault()
  }
}

function buttonFor({ name, symbol = name, key, command }: Action): HTMLElement {
  const title = `${name} (${key.replace('Arrow', '')})`
  return button(symbol, () => command()?.(), { 'aria-label': name, 'aria-keyshortcuts': key, title })
}
