import { button, changeDetector, enable, make, setChildren } from '../../dom.js'
import type { PaletteEntry } from '../model/catalog.js'
import type { EditCommand, NodeEditor } from '../model/node-editor.js'
import { isStateTreePart } from '../model/roles.js'
import { dragsInList, watchDrag } from './drag.js'
import type { Surface } from './surface.js'

type Mode = 'add' | 'wrap'

const PROMPTS = { add: 'Search nodes to add', wrap: 'Search nodes to wrap in' }

/** Every node type, to search, and to click or drag into the graph or the list. */
export class Palette {
  readonly element: HTMLElement
  private readonly search = make('input', { type: 'search', autocomplete: 'off', spellcheck: 'false' })
  private readonly hint = make('p', { class: 'aside' })
  private readonly list = make('div', { class: 'offers' })
  private readonly editor: NodeEditor
  private readonly surface: () => Surface
  private readonly haveNamesChanged = changeDetector()
  private mode: Mode = 'add'

  constructor(editor: NodeEditor, surface: () => Surface) {
    this.editor = editor
    this.surface = surface
    this.element = make('section', { class: 'palette', 'aria-label': 'Palette' }, this.search, this.hint, this.list)
    this.search.addEventListener('input', () => this.render())
    this.element.addEventListener('keydown', (event) => this.navigate(event))
  }

  begin(mode: Mode): void {
    this.reset(mode)
    this.search.focus()
  }

  private reset(mode: Mode = 'add'): void {
    this.mode = mode
    this.search.value = ''
    this.render()
    this.list.scrollTop = 0
  }

  render(): void {
    const entries = this.matches()
    const possible = entries.map((entry) => this.commandFor(entry) !== undefined)
    this.search.ariaLabel = this.search.placeholder = PROMPTS[this.mode]
    this.hint.hidden = possible.includes(true)
    this.hint.textContent = this.adviceFor(entries)
    // Rebuild only when the list changes, so that a click or a drag in progress is not lost.
    if (
      this.haveNamesChanged(entries.flatMap(({ name, type }) => [name, type.kind, Object.keys(type.params).join()]))
    ) {
      const buttons = entries.map((entry) => this.buttonFor(entry))
      setChildren(this.list, buttons)
    }
    for (const [index, element] of [...this.list.children].entries()) enable(element, possible[index]!)
  }

  /** Why none of these can be clicked. */
  private adviceFor(entries: readonly PaletteEntry[]): string {
    if (entries.length === 0) return 'No node matches.'
    if (this.editor.item.definesLeaf) return 'Select a node of a tree first.'
    if (entries.every(({ type }) => isStateTreePart(type))) return 'This part of a stateTree does not fit here.'
    return this.mode === 'wrap' ? 'It cannot wrap this node.' : 'No room here. Drag it, or wrap a node in a sequence.'
  }

  private matches(): PaletteEntry[] {
    const query = this.search.value.trim().toLowerCase()
    const rank = ({ name, type }: PaletteEntry): number => {
      if (query === '') return Number(this.mode === 'wrap' && type.kind !== 'decorator')
      return name.toLowerCase() === query ? 0 : name.toLowerCase().startsWith(query) ? 1 : 2
    }
    const hasStates = this.editor.diagram.nodes.some(({ item }) => item.fields.type === 'stateTree')
    const fits = ({ name, type }: PaletteEntry): boolean =>
      (this.mode === 'add' || type.children.length > 0) &&
      (hasStates || query !== '' || !isStateTreePart(type)) &&
      query.split(/\s+/).every((word) => `${name} ${type.kind}`.toLowerCase().includes(word))
    return this.editor.session.catalog
      .entries(this.editor.file)
      .filter(fits)
      .sort((a, b) => rank(a) - rank(b))
  }

  private commandFor(entry: PaletteEntry): EditCommand {
    return this.editor[this.mode](entry)
  }

  private buttonFor(entry: PaletteEntry): HTMLElement {
    const { name, type } = entry
    const params = Object.entries(type.params).map(([param, { expects }]) => `${param}: ${expects}`)
    const label = [
      make('span', { class: 'grip' }),
      make('span', { class: 'caption' }, name),
      make('span', { class: 'aside' }, type.body ? 'subtree' : type.kind),
    ]
    const element = button(label, () => this.finish(this.commandFor(entry)), {
      tabindex: '-1',
      class: `offer ${type.kind}`,
      'aria-label': name,
      title: params.join('\n') || undefined,
    })
    element.addEventListener('pointerdown', (event) => {
      const target = this.surface().dropTarget((to) => () => this.finish(this.editor.add(entry, to)), { type })
      if (this.mode === 'add' && dragsInList(event)) watchDrag(event, name, target)
    })
    return element
  }

  private finish(command: EditCommand): void {
    if (!command) return
    command()
    this.reset()
    this.surface().focus()
  }

  private navigate(event: KeyboardEvent): void {
    const stops = [this.search, ...this.list.children] as HTMLElement[]
    const index = stops.indexOf(event.target as HTMLElement)
    if (event.key === 'Escape') this.finish(() => {})
    else if (event.key === 'Enter' && index === 0) stops[1]?.click()
    else if (event.key === 'ArrowDown') stops[index + 1]?.focus()
    else if (event.key === 'ArrowUp') stops[index - 1]?.focus()
    else return
    event.preventDefault()
  }
}
