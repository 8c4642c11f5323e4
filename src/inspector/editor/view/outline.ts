import { holdsFocus, make, runKeyAction, setAttribute, setChildren, setSelected } from '../../dom.js'
import type { AgentState } from '../../panel/node-state.js'
import { captionOf } from '../model/choices.js'
import { causeAt } from '../model/faults.js'
import { type Item, isSamePath, isTreePath, itemAt, nameOf, type Path, parentOf, pathsIn } from '../model/item.js'
import type { EditCommand, NodeEditor } from '../model/node-editor.js'
import type { Dragged, Drop, Side } from '../model/placement.js'
import { type DragTarget, dragsInList, noteOf, type Point, watchDrag } from './drag.js'
import { LivePath } from './live-path.js'
import type { Surface } from './surface.js'

const SCROLL_EDGE = 24
const SCROLL_STEP = 6

type DropPosition = Drop & { row: Element }

/** The file's trees as an ARIA tree, with one row for each node. */
export class Outline implements Surface {
  readonly element: HTMLElement = make('div', { class: 'outline', role: 'tree', 'aria-label': 'Nodes to edit' })
  private readonly editor: NodeEditor
  private readonly select: (path: Path) => void
  private readonly live: LivePath
  private rows = new Map<Element, Path>()

  constructor(editor: NodeEditor, select: (path: Path) => void) {
    this.editor = editor
    this.select = select
    this.live = new LivePath(editor)
    this.element.addEventListener('keydown', (event) => this.navigate(event))
  }

  render(): void {
    const hadFocus = holdsFocus(this.element)
    const { file, session } = this.editor
    const causes = new Map<string | undefined, string[]>()
    for (const { path, cause } of session.currentFaults)
      causes.set(path?.join(), [...(causes.get(path?.join()) ?? []), cause])
    this.rows = new Map(
      pathsIn(file).map((path) => [this.row(itemAt(file, path)!, path, causes.get(path.join())), path]),
    )
    setChildren(this.element, [...this.rows.keys()])
    this.markSelected()
    if (hadFocus) this.focus()
  }

  showAgent(agent: AgentState | undefined): void {
    this.live.update(agent)
    const active = new Set(this.live.active)
    // Rows and the diagram's nodes are both in reading order.
    for (const [id, row] of [...this.rows.keys()].entries()) setAttribute(row, 'aria-current', active.has(id) || null)
  }

  markSelected(): void {
    const { selected } = this.editor
    for (const [row, path] of this.rows) setSelected(row, isSamePath(path, selected))
  }

  focus(): void {
    this.selectedRow?.focus()
  }

  reveal(): void {
    this.selectedRow?.scrollIntoView({ block: 'nearest' })
  }

  dropTarget(commandAt: (to: Path) => EditCommand, dragged: Dragged): DragTarget {
    let position: DropPosition | undefined
    return {
      hover: (point) => {
        position?.row.removeAttribute('data-drop')
        position = point && this.dropPositionAt(point, dragged)
        position?.row.setAttribute('data-drop', position.to ? position.side : 'refused')
        return position && noteOf(position, position.row.ariaLabel!)
      },
      drop: () => position?.to && commandAt(position.to)?.(),
    }
  }

  private get selectedRow(): HTMLElement | null {
    return this.element.querySelector('[aria-selected="true"]')
  }

  private dropPositionAt({ x, y }: Point, dragged: Dragged): DropPosition | undefined {
    const { top, bottom, left, right } = this.element.getBoundingClientRect()
    if (x < left || x > right) return undefined
    if (Math.abs(y - top) < SCROLL_EDGE) this.element.scrollTop -= SCROLL_STEP
    if (Math.abs(y - bottom) < SCROLL_EDGE) this.element.scrollTop += SCROLL_STEP
    const row = (this.element.getRootNode() as ShadowRoot).elementFromPoint(x, y)?.closest('.row')
    const path = row && this.rows.get(row)
    if (!path || (dragged.from && isSamePath(path, dragged.from))) return undefined
    const box = row.getBoundingClientRect()
    const down = (y - box.top) / box.height
    const nearest: Side = down < 0.5 ? 'before' : 'after'
    // Below a row with children comes its first child, so a line there must not mean "after the branch".
    const isOpen = itemAt(this.editor.file, path)!.children.length > 0
    const sides: Side[] =
      down < 0.3 || (down > 0.7 && !isOpen) ? [nearest, 'inside'] : ['inside', isOpen ? 'before' : nearest]
    const { placement } = this.editor
    return { ...placement.firstDrop(path, placement.isLeaf(path) ? [nearest] : sides, dragged), row }
  }

  private row(item: Item, path: Path, causes: readonly string[] = []): HTMLElement {
    const { editor } = this
    const isTree = isTreePath(path)
    const type = editor.typeOf(item)
    const caption = isTree ? nameOf(item, editor.session.original.name) : captionOf(item, type)
    const row = make(
      'div',
      {
        class: `row ${isTree ? 'tree' : (type?.kind ?? '')}`,
        role: 'treeitem',
        'aria-level': String(path.length),
        'aria-label': caption,
        'aria-invalid': String(causes.length > 0),
        'aria-description': causes.join('. ') || undefined,
      },
      !isTree && make('span', { class: 'grip' }),
      make('span', { class: 'caption' }, caption),
      isTree &&
        make('span', { class: 'aside' }, item.definesLeaf ? 'leaf' : item.id === undefined ? 'tree' : 'subtree'),
      ...causes.map((cause) => make('span', { class: 'cause' }, causeAt(item, cause))),
    )
    row.style.setProperty('--depth', String(Math.max(0, path.length - 2)))
    row.addEventListener('click', () => this.select(path))
    // Also select on press: if validation rebuilds the rows before the release, no click event fires.
    row.addEventListener('pointerdown', ({ pointerType }) => pointerType === 'mouse' && this.select(path))
    const target = (): DragTarget => this.dropTarget(editor.mover(path), { type, from: path })
    if (!isTree)
      row.addEventListener('pointerdown', (event) => dragsInList(event) && watchDrag(event, caption, target()))
    return row
  }

  private navigate(event: KeyboardEvent): void {
    if (event.altKey) return
    const { selected, item } = this.editor
    const paths = [...this.rows.values()]
    const index = paths.findIndex((path) => isSamePath(path, selected))
    const go = (to: Path = selected): void => {
      this.select(to)
      this.focus()
    }
    runKeyAction(event, {
      ArrowUp: () => go(paths[index - 1]),
      ArrowDown: () => go(paths[index + 1]),
      ArrowLeft: () => go(isTreePath(selected) ? selected : parentOf(selected)),
      ArrowRight: () => go(item.children.length > 0 ? [...selected, 0] : selected),
      Home: () => go(paths[0]),
      End: () => go(paths.at(-1)),
    })
  }
}
