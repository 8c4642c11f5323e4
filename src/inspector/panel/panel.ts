import { iconButton, isTextInput, make, setAttribute, setText, show, styledShadowOf } from '../dom.js'
import type { Editor } from '../editor/index.js'
import type { Drafts } from '../editor/model/drafts.js'
import { EditorTarget } from '../model/editor-target.js'
import type { InspectorSession } from '../model/session.js'
import type { TreeInfo } from '../model/timeline.js'
import type { FrameState } from '../model/track-buffer.js'
import { AgentView } from './agent-view.js'
import { CrowdView } from './crowd-view.js'
import { Dock } from './dock.js'
import { EditorTab } from './editor-tab.js'
import { EventsView } from './events-view.js'
import { Graph } from './graph.js'
import { GRAPH_STYLES } from './graph-styles.js'
import type { AgentState, NodeState } from './node-state.js'
import { PlaybackBar } from './playback-bar.js'
import { PANEL_STYLES } from './styles.js'
import { Toolbar, titleOf } from './toolbar.js'

/** In the heat map, nodes that hold more than this fraction of the agents are treated as the active path. */
const CROWDED = 0.2

interface PanelOptions {
  /** Whether it floats over the bottom of the window, rather than sitting in the page's flow. */
  readonly floats: boolean
  readonly drafts: Drafts
  loadEditor(): Promise<Editor>
  close(): void
  /** Passes a key to the inspector's shortcuts, which would miss the events that the panel stops from bubbling. */
  onKey(event: KeyboardEvent): void
}

/** The region named Inspector, in a shadow root of its own. */
export class Panel {
  readonly host: HTMLElement = make('picket-inspector' as 'div')
  private readonly session: InspectorSession
  readonly toolbar: Toolbar
  readonly editorTarget: EditorTarget = new EditorTarget()
  private readonly playbackBar: PlaybackBar
  private readonly dock = new Dock(this.host)
  private readonly graph: Graph
  private readonly views: { agent: AgentView; events: EventsView; crowd: CrowdView }
  private readonly editor: EditorTab
  private readonly caption = make('p', { class: 'caption' })
  private readonly empty = make('p', { class: 'empty' }, 'Click an agent, or choose one above.')
  private readonly errorText = make('p', { role: 'alert' })
  private readonly notice = make('div', { class: 'notice', hidden: '' }, this.errorText)
  private readonly side = make('div', { class: 'side' })
  private readonly body: HTMLElement

  constructor(session: InspectorSession, { floats, drafts, loadEditor, close, onKey }: PanelOptions) {
    const showError = (message?: string): void => this.showError(message)
    this.session = session
    this.toolbar = new Toolbar(session, showError, close, this.dock.controls)
    this.playbackBar = new PlaybackBar(session, showError)
    this.graph = new Graph((tree, node) => session.breakpoints.toggle(tree, node))
    this.views = {
      agent: new AgentView(session, (tree) => this.graph.selectedIn(tree)),
      events: new EventsView(session),
      crowd: new CrowdView(session),
    }
    this.editor = new EditorTab(loadEditor, drafts)
    this.notice.append(iconButton('×', 'Dismiss', () => showError()))
    this.graph.element.append(this.caption)
    this.body = make(
      'div',
      { class: 'body', role: 'tabpanel' },
      this.empty,
      this.graph.element,
      this.side,
      this.editor.element,
    )

    // The next frame may be slow to come, and until then the old tab's graph would take clicks meant for the new one.
    this.toolbar.element.addEventListener('click', () => {
      const stale = this.toolbar.tab === 'editor' ? [this.graph.element, this.side] : [this.editor.element]
      for (const element of stale) show(element, false)
    })

    const handle = this.dock.handle.element
    const parts = [handle, this.toolbar.element, this.notice, this.body, this.playbackBar.element]
    const region = make('section', { class: 'inspector', role: 'region', 'aria-label': 'Inspector' }, ...parts)
    region.addEventListener('keydown', (event) => {
      onKey(event)
      // Outside the shadow root the event's target is the host, so a game could not tell typing from playing.
      if (this.consumesKey(event)) event.stopPropagation()
    })
    styledShadowOf(this.host, PANEL_STYLES + GRAPH_STYLES).append(region)
    this.host.toggleAttribute('floating', floats)
  }

  showError(message?: string): void {
    setText(this.errorText, message ?? '')
    show(this.notice, message !== undefined)
  }

  update(): void {
    const { session, views } = this
    const { tab } = this.toolbar
    const { frameState, tree } = session
    const isCrowd = tab === 'crowd' && tree !== undefined && (session.isProfiling || !frameState)
    const info = isCrowd ? session.recorder.captureTree(tree).info : frameState?.tree
    this.dock.update()
    this.toolbar.update()
    this.playbackBar.update()
    setAttribute(this.body, 'aria-label', titleOf(tab))
    setAttribute(this.host, 'editing', tab === 'editor' ? '' : null)
    show(this.editor.element, tab === 'editor')
    show(this.empty, tab !== 'editor' && !info)
    for (const element of [this.graph.element, this.side]) show(element, tab !== 'editor' && info !== undefined)
    if (tab !== 'agent') session.explanation = undefined
    const edited = this.editorTarget.follow(session, tab === 'editor')
    if (tab === 'editor') {
      this.editor.update(edited)
      this.editor.showAgent(frameState && this.agentStateOf(frameState))
    } else if (info) {
      if (this.side.firstChild !== views[tab].element) this.side.replaceChildren(views[tab].element)
      views[tab].update(frameState)
      this.draw(info, isCrowd ? undefined : frameState)
    }
  }

  dispose(): void {
    this.dock.dispose()
    this.host.remove()
  }

  /** Shows one agent's state on the graph, or the crowd's heat map if there is no `frameState`. */
  private draw(tree: TreeInfo, frameState: FrameState | undefined): void {
    const counts = frameState ? undefined : this.views.crowd.counts
    const crowded = counts?.nodes.flatMap(({ agents }, id) => (agents > CROWDED * counts.agents ? id : []))
    this.graph.update(tree, frameState?.active ?? crowded ?? [], this.statesOf(tree, frameState))
    const state = this.captionOf(frameState)
    setText(this.caption, [tree.name, state].filter(Boolean).join(' · '))
    this.caption.classList.toggle('marked', frameState !== undefined && state !== '')
  }

  private statesOf(tree: TreeInfo, frameState: FrameState | undefined): (node: number) => NodeState {
    const { breakpoints, hit } = this.session
    const counts = frameState ? undefined : this.views.crowd.counts
    const hitNode = hit && hit.tick === frameState?.tick ? hit.node : undefined
    return (node) => {
      const count = counts?.nodes[0]?.isReached ? counts.nodes[node] : undefined
      return {
        result: frameState?.results[node] ?? '-',
        isActive: frameState?.active.includes(node) === true,
        isBreakpoint: breakpoints.has(tree, node),
        isHit: node === hitNode,
        hasValues: frameState?.expressions?.some((one) => one.node === node) === true,
        secondsLeft: frameState?.timers.find((timer) => timer.node === node)?.secondsLeft,
        crowd: count && { ...count, share: count.agents / counts!.agents },
      }
    }
  }

  private agentStateOf(frameState: FrameState): AgentState {
    const { session } = this
    const { tree, active } = frameState
    return {
      entity: session.track!.entity,
      tree,
      running: session.isLive ? session.tree : undefined,
      active,
      note: this.captionOf(frameState),
      stateOf: this.statesOf(tree, frameState),
      toggleBreak: (node) => session.breakpoints.toggle(tree, node),
    }
  }

  private captionOf(frameState: FrameState | undefined): string {
    const { file, cursor, entity, recorder, hit } = this.session
    if (!frameState) return 'whole crowd'
    if (hit?.tick === frameState.tick) return `stopped at ${frameState.tree.nodes[hit.node]?.label}`
    if (file) return `from ${file.name}`
    if (cursor !== undefined) return `as it was at tick ${frameState.tick}`
    if (entity === undefined) return 'gone, or no longer watched'
    if (recorder.runtime.scheduler.schedule.isPaused(entity)) return 'this agent is paused'
    return this.editor.hasPendingDraft(frameState.tree.name) ? 'edits are waiting in the Editor' : ''
  }

  private consumesKey(event: KeyboardEvent): boolean {
    const [target] = event.composedPath()
    const presses = (event.key === ' ' || event.key === 'Enter') && (target as Element).matches('button, input')
    return event.defaultPrevented || presses || isTextInput(target)
  }
}
