import { messageOf } from '../../core/errors.js'
import type { Tree } from '../../core/node.js'
import { make } from '../dom.js'
import type { Editor } from '../editor/index.js'
import type { Drafts } from '../editor/model/drafts.js'
import type { AgentState } from './node-state.js'

/** Loads the editor when it is first shown, and keeps it on the selected agent's tree. */
export class EditorTab {
  readonly element: HTMLElement = make('div', { class: 'editor-tab' })
  private readonly load: () => Promise<Editor>
  private readonly drafts: Drafts
  /** Whether a tree has a draft, by name. Cached, since the panel asks on every frame. */
  private readonly isStored = new Map<string, boolean>()
  private editor: Editor | undefined
  private loading: Promise<void> | undefined
  private opened: Tree<never> | undefined

  constructor(load: () => Promise<Editor>, drafts: Drafts) {
    this.load = load
    this.drafts = drafts
  }

  /** Whether a tree has a stored draft that is not applied yet. Drafts apply only once the editor has loaded. */
  hasPendingDraft(tree: string): boolean {
    if (this.drafts.areInUse) return false
    if (!this.isStored.has(tree)) this.isStored.set(tree, this.drafts.of(tree).length > 0)
    return this.isStored.get(tree)!
  }

  update(tree: Tree<never> | undefined): void {
    this.loading ??= this.start()
    if (!this.editor || !tree || tree === this.opened) return
    this.opened = tree
    this.editor.open(tree)
  }

  showAgent(agent: AgentState | undefined): void {
    this.editor?.showAgent(agent)
  }

  private async start(): Promise<void> {
    const showMessage = (text: string): void => this.element.replaceChildren(make('p', { class: 'empty' }, text))
    showMessage('Loading the editor…')
    try {
      this.editor = await this.load()
      this.element.replaceChildren(this.editor.element)
    } catch (error) {
      showMessage(`The editor could not start: ${messageOf(error)}`)
    }
  }
}
