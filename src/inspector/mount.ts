import { messageOf, PicketError, unknownName } from '../core/errors.js'
import type { Tree } from '../core/node.js'
import type { AnyBehaviorSystem, BehaviorSystem } from '../runtime/api.js'
import { runtimeOf } from '../runtime/runtime.js'
import type { Shape } from '../spatial/shapes.js'
import type { Inspector, InspectorOptions, InspectorTab, OverlayName } from './api.js'
import { CameraProjection } from './canvas/camera-projection.js'
import { listenForPicks } from './canvas/clicks.js'
import { FlatProjection } from './canvas/flat-projection.js'
import { OverlayCanvas } from './canvas/overlay-canvas.js'
import { Picker } from './canvas/picking.js'
import { isTextInput } from './dom.js'
import { EditorLoader } from './editor-loader.js'
import { returnFocusAfterClicks } from './game-focus.js'
import { TimelineRecorder } from './model/recorder.js'
import { InspectorSession } from './model/session.js'
import { checkInspectorOptions } from './options.js'
import { Panel } from './panel/panel.js'
import { TABS } from './panel/toolbar.js'

/** Milliseconds of each frame that tracing an agent's past may take. */
const [SLICE, PAUSED_SLICE, MAX_SLICE] = [5, 20, 30]

/** Adds the inspector to a page. Until it is opened or an overlay is on, it only listens for keys and clicks. */
export function mountInspector<Input = unknown>(
  behavior: AnyBehaviorSystem,
  options: InspectorOptions<Input> = {},
): Inspector<Input> {
  checkInspectorOptions(runtimeOf('mountInspector', behavior), options)
  return new MountedInspector(behavior, options)
}

class MountedInspector implements Inspector {
  private readonly options: InspectorOptions
  private readonly session: InspectorSession
  private readonly picker: Picker | undefined
  private readonly overlayCanvas: OverlayCanvas | undefined
  private readonly editor: EditorLoader
  private readonly lifetime = new AbortController()
  private panel: Panel | undefined
  private frameRequest = 0
  private lastFrame = 0

  constructor(behavior: AnyBehaviorSystem, options: InspectorOptions) {
    const { canvas, toScreen, toWorld, viewProjection, up, overlayReach = Infinity } = options
    const { agentHeight = viewProjection ? 1.8 : 0 } = options
    const { signal } = this.lifetime
    this.options = options
    this.session = new InspectorSession(new TimelineRecorder(behavior, options), options)
    this.editor = new EditorLoader(behavior as BehaviorSystem, options, (tree) => this.edit(tree))
    addEventListener('keydown', (event) => this.handleKey(event), { signal })
    if (!canvas) return
    const projection = viewProjection
      ? new CameraProjection(canvas, viewProjection, up!)
      : new FlatProjection(canvas, toScreen, toWorld)
    this.picker = new Picker(this.session, projection, agentHeight)
    this.overlayCanvas = new OverlayCanvas(this.session, projection, overlayReach, agentHeight)
    const canPick = options.canPick ?? (() => true)
    listenForPicks(this.picker, {
      signal,
      canPick,
      consumes: options.consumePicks === true,
      onPick: (entity) => this.select(entity),
    })
  }

  get isOpen(): boolean {
    return this.panel?.host.isConnected === true
  }

  get tab(): InspectorTab | undefined {
    return this.isOpen ? this.panel!.toolbar.tab : undefined
  }

  get selected(): number | null {
    return this.session.entity ?? null
  }

  get overlays(): OverlayName[] {
    return [...this.session.overlays]
  }

  get editedTrees(): string[] {
    return this.editor.editedTrees
  }

  open(tab?: InspectorTab): void {
    if (tab !== undefined && !TABS.includes(tab)) throw new PicketError(unknownName('tab', tab, TABS))
    this.session.recorder.assertUsable()
    if (!this.isOpen && !this.session.reopen()) this.selectCentral()
    this.show()
    if (tab) this.panel!.toolbar.tab = tab
  }

  close(): void {
    this.session.close()
    this.panel?.host.remove()
  }

  select(entity: number): void {
    // A bad id throws below, and must leave a closed panel recording nothing.
    if (!this.isOpen && this.session.recorder.runtime.agents.groupOf(entity)) this.session.reopen()
    this.session.select(entity)
    this.show()
  }

  setOverlay(name: OverlayName, isOn: boolean): void {
    const { names } = this.session.sources
    if (!names.includes(name)) throw new PicketError(unknownName('overlay', name, names))
    this.session.recorder.assertUsable()
    this.session.setOverlay(name, isOn)
    this.requestFrame()
  }

  watch(entity: number): void {
    this.session.watched.pin(entity)
  }

  unwatch(entity: number): void {
    this.session.recorder.unwatch(entity)
  }

  isWatched(entity: number): boolean {
    return this.activeRecorder?.isWatched(entity) === true
  }

  log(entity: number, message: string | undefined, shapes?: readonly Shape[]): void {
    this.activeRecorder?.log(entity, message, shapes)
  }

  play(input: unknown): void {
    const { replayer } = this.session
    if (!replayer) throw new PicketError('play needs the option "replay" of mountInspector')
    if (this.lifetime.signal.aborted) this.options.replay!.update(input, false)
    else replayer.play(input)
  }

  measure<T>(system: string, run: () => T): T {
    if (this.tab !== 'crowd' || this.session.replayer?.isReplaying) return run()
    const start = performance.now()
    const result = run()
    this.session.times.add(system, performance.now() - start)
    return result
  }

  dispose(): void {
    this.session.recorder.dispose()
    this.session.replayer?.dispose()
    this.lifetime.abort()
    cancelAnimationFrame(this.frameRequest)
    this.editor.dispose()
    this.panel?.dispose()
    this.panel = undefined
    this.overlayCanvas?.remove()
  }

  /** In a replay, what the game logs belongs to the past. */
  private get activeRecorder(): TimelineRecorder | undefined {
    const { recorder, replayer } = this.session
    return replayer?.isReplaying ? replayer.job?.recorder : recorder
  }

  private selectCentral(): void {
    const { session, picker } = this
    const box = picker?.projection.measure()
    const central = box && picker!.agentAt(box.width / 2, box.height / 2, Infinity)
    if (central === undefined) session.selectNext(0)
    else session.select(central)
  }

  private show(): void {
    const { container = document.body } = this.options
    this.panel ??= this.createPanel()
    if (!this.isOpen) container.append(this.panel.host)
    this.requestFrame()
  }

  private createPanel(): Panel {
    const panel = new Panel(this.session, {
      floats: this.options.container === undefined,
      drafts: this.editor.drafts,
      loadEditor: () => this.editor.load(),
      close: () => this.close(),
      onKey: (event) => this.handleKey(event),
    })
    returnFocusAfterClicks(panel.host)
    return panel
  }

  /** Opens the editor on a tree, even if no agent runs it. */
  private edit(tree: Tree<never>): void {
    const { agents } = this.session.recorder.runtime
    const runsIt = (entity: number): boolean => agents.groupOf(entity)?.tree === tree
    const agent = runsIt(this.selected ?? -1) ? undefined : agents.entities().find(runsIt)
    if (agent !== undefined) this.select(agent)
    this.open('editor')
    this.panel!.editorTarget.choose(this.session, tree)
  }

  private handleKey(event: KeyboardEvent): void {
    const { key, code, repeat, ctrlKey, metaKey, altKey, defaultPrevented } = event
    if (this.options.shortcuts === false || repeat || ctrlKey || metaKey || altKey || defaultPrevented) return
    if (isTextInput(event.composedPath()[0])) return
    const overlay = this.session.sources.names.find(
      (name, i) => code === `Digit${i + 1}` && this.session.sources.has(name),
    )
    if (key === "'") this.isOpen ? this.close() : this.open()
    else if (overlay) this.setOverlay(overlay, !this.session.overlays.has(overlay))
    else return
    event.preventDefault()
  }

  private requestFrame(): void {
    this.frameRequest ||= requestAnimationFrame(() => this.frame())
  }

  private frame(): void {
    const { session, overlayCanvas } = this
    const sinceLast = performance.now() - this.lastFrame
    this.lastFrame += sinceLast
    this.frameRequest = 0
    if (!this.isOpen && session.overlays.size === 0) return void overlayCanvas?.remove()
    this.requestFrame()
    try {
      // A paused game has time to spare, and so has one whose frames are slow anyway.
      session.replayer?.advance(Math.min(MAX_SLICE, Math.max(session.isPaused ? PAUSED_SLICE : SLICE, sinceLast / 3)))
      if (this.isOpen) this.panel!.update()
      overlayCanvas?.update()
    } catch (error) {
      // An overlay's system may have been disposed of. Turn overlays off, or this would throw on every frame.
      for (const name of session.overlays) session.setOverlay(name, false)
      if (this.isOpen) this.panel!.showError(messageOf(error))
      else throw error
    }
  }
}
