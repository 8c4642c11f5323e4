import { messageOf } from '../../../core/errors.js'
import { decodeFile } from '../../../formats/source.js'
import { button, enable, holdsFocus, make } from '../../dom.js'
import { download, filePicker } from '../../files.js'
import type { AgentState } from '../../panel/node-state.js'
import { readPreferences, writePreference } from '../../preferences.js'
import type { EditSession } from '../model/edit-session.js'
import type { Fault } from '../model/faults.js'
import { NodeEditor } from '../model/node-editor.js'
import { isTextOnly } from '../model/version.js'
import type { Workspace } from '../model/workspace.js'
import { NodesView } from './nodes-view.js'
import { StatusBar } from './status-bar.js'
import type { TextView } from './text-view.js'

type Tab = 'graph' | 'list' | 'text'

/** The text is validated once typing has paused for this long. */
const DEBOUNCE_MS = 250

/** The UI of one edit session: the toolbar, the node and text views, and the status bar. */
export class SessionView {
  readonly element: HTMLElement
  readonly session: EditSession
  private readonly workspace: Workspace
  private readonly nodes: NodesView
  private readonly status = new StatusBar((fault) => void this.show(fault))
  private readonly textPane = make('div', { class: 'text' })
  private readonly unreadable = make(
    'p',
    { class: 'empty' },
    'The text cannot be shown as nodes. Mend it there, or undo.',
  )
  private readonly picker = filePicker('Tree file', '.json,.jsonc,.mdsl,.js,.mjs', {
    open: (file, bytes) => {
      this.session.write({ file, text: decodeFile(bytes, file) })
      this.showTab(this.session.parsed ? this.tab : 'text')
    },
    fail: (error) => this.render(`Not opened: ${messageOf(error)}`),
  })
  private readonly buttons = {
    graph: button('Graph', () => this.showTab('graph'), { class: 'tab' }),
    list: button('List', () => this.showTab('list'), { class: 'tab' }),
    text: button('Text', () => this.showTab('text'), { class: 'tab' }),
    undo: button('Undo', () => this.session.step('undo'), { title: 'Ctrl+Z' }),
    redo: button('Redo', () => this.session.step('redo'), { title: 'Ctrl+Shift+Z' }),
    open: button('Open', () => this.picker.click(), { title: 'Replace this tree with a file' }),
    download: button('Download', () => download(this.session.version.file, this.session.version.text)),
    revert: button('Revert', () => this.session.revert(), { title: "Go back to the game's own tree" }),
  }
  private text: Promise<TextView | undefined> | undefined
  private tab: Tab
  private isTyping = false
  private timer: ReturnType<typeof setTimeout> | undefined

  constructor(workspace: Workspace, session: EditSession) {
    this.workspace = workspace
    this.session = session
    this.tab = session.parsed ? readPreferences().nodes : 'text'
    this.nodes = new NodesView(new NodeEditor(session, workspace.runtime.blackboard.keys), workspace)
    const commands = make('div', { class: 'commands' }, ...Object.values(this.buttons), this.picker)
    const bar = make('div', { class: 'bar' }, commands, this.nodes.toolbar)
    const views = [this.nodes.element, this.unreadable, this.textPane]
    this.element = make('div', { class: 'editor', tabindex: '-1' }, bar, ...views, this.status.element)
    this.element.addEventListener('keydown', (event) => this.shortcut(event))
    this.element.addEventListener('pointerdown', () => (this.isTyping = false), true)
    for (const type of ['beforeinput', 'keydown']) {
      this.element.addEventListener(type, ({ target }) => (this.isTyping = takesText(target as HTMLElement)), true)
    }
  }

  /** Call it after the session changes. It renders, and schedules validation. */
  update(): void {
    clearTimeout(this.timer)
    const check = (): void => void this.session.check()
    if (!this.session.isChecked) this.timer = setTimeout(check, this.isTyping ? DEBOUNCE_MS : 0)
    this.render()
  }

  updateAgentCount(): void {
    this.status.count(this.session, this.workspace.agentsOn(this.session.running))
  }

  showAgent(agent: AgentState | undefined): void {
    if (!this.nodes.element.hidden) this.nodes.showAgent(agent)
  }

  /** A tree that the game has reloaded opens as its last version was left. */
  continueFrom(previous: SessionView): void {
    if (previous.session.original.name !== this.session.original.name) return
    if (this.session.parsed) this.tab = previous.tab
    this.nodes.continueFrom(previous.nodes)
  }

  close(): void {
    clearTimeout(this.timer)
    if (!this.session.isChecked) void this.session.check()
    void this.text?.then((view) => view?.dispose())
    this.nodes.dispose()
    this.element.remove()
  }

  /** `errorMessage` is shown until the next render. */
  private render(errorMessage?: string): void {
    const { session, buttons } = this
    const hadFocus = holdsFocus(this.element)
    const tab = isTextOnly(session.version) ? 'text' : this.tab
    buttons.graph.hidden = buttons.list.hidden = isTextOnly(session.version)
    for (const name of ['graph', 'list', 'text'] as const) buttons[name].ariaPressed = String(tab === name)
    enable(buttons.undo, session.history.canUndo)
    enable(buttons.redo, session.history.canRedo)
    enable(buttons.revert, session.isEdited)
    this.nodes.element.hidden = this.nodes.toolbar.hidden = tab === 'text' || !session.parsed
    this.unreadable.hidden = tab === 'text' || !!session.parsed
    this.textPane.hidden = tab !== 'text'
    if (tab !== 'text' && session.parsed) this.nodes.render(tab)
    if (tab === 'text') void this.textView().then((view) => view?.render())
    this.status.render(session, this.workspace.agentsOn(session.running), errorMessage)
    // If the focused control was removed, keep the focus here, so that keys do not reach the game.
    if (hadFocus && !holdsFocus(this.element)) this.element.focus()
  }

  private textView(): Promise<TextView | undefined> {
    this.text ??= import('./text-view.js').then(
      ({ TextView }) => (this.element.parentNode ? new TextView(this.session, this.textPane) : undefined),
      (error) =>
        void this.textPane.replaceChildren(
          make('p', { class: 'empty' }, `The text view did not load: ${messageOf(error)}`),
        ),
    )
    return this.text
  }

  private showTab(tab: Tab): void {
    this.tab = tab
    if (tab !== 'text') writePreference('nodes', tab)
    this.render()
  }

  private async show(fault: Fault): Promise<void> {
    const { path, offset } = fault
    if (path && !this.nodes.element.hidden) return this.nodes.show(path, fault)
    this.showTab('text')
    const view = await this.textView()
    if (offset !== undefined) view?.show(offset)
  }

  private shortcut(event: KeyboardEvent): void {
    const key = event.key.toLowerCase()
    if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === 'z' || key === 'y')) {
      event.preventDefault()
      this.isTyping = false
      this.session.step(key === 'y' || event.shiftKey ? 'redo' : 'undo')
    }
    if ((event.ctrlKey || event.metaKey) && key === 's' && this.session.saver) {
      event.preventDefault()
      void this.session.saver.save()
    }
    // Keep keys from the game. An unhandled Escape still bubbles, so that it can close the editor's container.
    if (key !== 'escape' || event.defaultPrevented) event.stopPropagation()
  }
}

function takesText(element: HTMLElement): boolean {
  return element.isContentEditable || element.matches('.details input')
}
