import { button, enable, make } from '../../dom.js'
import type { Fault } from '../model/faults.js'
import { isTreePath, type Path } from '../model/item.js'
import type { EditCommand, NodeEditor } from '../model/node-editor.js'
import type { Workspace } from '../model/workspace.js'
import { Details } from './details.js'
import { Outline } from './outline.js'
import { Palette } from './palette.js'

interface Action {
  readonly name: string
  readonly symbol?: string
  /** As `aria-keyshortcuts` spells it. */
  readonly key: string
  command(): EditCommand
}

/** The outline, with its actions, the selected node's fields and the palette. */
export class NodesView {
  readonly element: HTMLElement
  private readonly editor: NodeEditor
  private readonly outline: Outline
  private readonly details: Details
  private readonly palette: Palette
  private readonly buttons: Map<Action, HTMLElement>
  private revealed = ''

  constructor(editor: NodeEditor, workspace: Workspace) {
    this.editor = editor
    this.outline = new Outline(editor, (path) => this.select(path))
    this.details = new Details(editor, workspace, () => this.outline.focus())
    this.palette = new Palette(editor, this.outline)
    this.buttons = new Map(this.actions().map((action) => [action, buttonFor(action)]))
    this.element = make(
      'div',
      { class: editor.session.catalog.language ? 'nodes with-code' : 'nodes' },
      make('div', { class: 'bar actions', role: 'group', 'aria-label': 'Selected node' }, ...this.buttons.values()),
      this.outline.element,
      make('div', { class: 'side' }, this.details.element, this.palette.element),
    )
    this.outline.element.addEventListener('keydown', (event) => this.shortcut(event))
    this.details.element.addEventListener('keydown', (event) => {
      // A code field has used the key, as to close its list of completions.
      if (event.defaultPrevented) return
      if (event.key !== 'Escape' && !(event.key === 'Enter' && event.target instanceof HTMLInputElement)) return
      event.preventDefault()
      this.outline.focus()
    })
  }

  render(): void {
    this.outline.render()
    this.renderSelection()
  }

  show(path: Path, fault: Fault): void {
    this.select(path)
    this.outline.focus()
    this.details.reveal(fault)
  }

  dispose(): void {
    this.details.dispose()
  }

  private select(path: Path): void {
    this.editor.selected = path
    this.outline.markSelected()
    this.renderSelection()
  }

  private renderSelection(): void {
    this.details.render()
    this.palette.render()
    for (const [action, element] of this.buttons) enable(element, action.command() !== undefined)
    const selected = this.editor.selected.join()
    if (this.revealed && selected !== this.revealed) this.outline.reveal()
    this.revealed = selected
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
    else if (pressed === 'enter') this.details.focus()
    else return
    event.preventDefault()
  }
}

function buttonFor({ name, symbol = name, key, command }: Action): HTMLElement {
  const title = `${name} (${key.replace('Arrow', '')})`
  return button(symbol, () => command()?.(), { 'aria-label': name, 'aria-keyshortcuts': key, title })
}
