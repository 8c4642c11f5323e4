import type { Inspector, mountInspector, OverlayName } from 'picket-ai/inspector'
import type { Frame } from '../../scaffold/scene.js'
import { statesOf } from '../../scaffold/view.js'
import { byId, onClick, setPressed } from '../dom.js'
import { showError, showInfo } from '../notice.js'
import type { Playback } from '../run/playback.js'
import type { Run } from '../run/run.js'
import type { CameraRig } from './camera.js'

/** Overlays reach only this many world units from the middle of the screen, since shapes are costly to draw. */
const OVERLAY_REACH = 900

/** Mounts the inspector on each run. Its code is loaded lazily, after the first scene has started. */
export class InspectorController {
  private readonly canvas: HTMLCanvasElement
  private readonly camera: CameraRig
  private readonly playback: Playback
  private readonly button = byId<HTMLButtonElement>('inspect')
  private mount: typeof mountInspector | undefined
  private inspector: Inspector<Frame> | undefined
  private run: Run | undefined
  private isSuspended = false
  private selected: number | null = null

  constructor(canvas: HTMLCanvasElement, camera: CameraRig, playback: Playback) {
    this.canvas = canvas
    this.camera = camera
    this.playback = playback
    onClick('inspect', () => (this.inspector?.isOpen ? this.inspector.close() : this.inspector?.open()))
    import('picket-ai/inspector').then(
      ({ mountInspector }) => {
        this.mount = mountInspector
        this.button.disabled = false
        if (this.run) this.setRun(this.run)
      },
      (error: unknown) => showError('The inspector could not be loaded', error),
    )
  }

  get isOpen(): boolean {
    return this.inspector?.isOpen === true
  }

  get overlays(): readonly OverlayName[] {
    return this.inspector?.overlays ?? []
  }

  /** The panel's tab and the overlays carry over from the last run. */
  setRun(run: Run): void {
    const { overlays = [], tab } = this.inspector ?? {}
    this.run = run
    this.inspector?.dispose()
    this.inspector = this.mountOn(run)
    this.selected = null
    for (const name of overlays) this.inspector?.setOverlay(name, true)
    if (tab) this.inspector?.open(tab)
  }

  /** Closes the panel. Until the returned function is called, new runs start without the stored edits. */
  suspend(): () => void {
    for (const name of [...this.overlays]) this.inspector?.setOverlay(name, false)
    this.inspector?.close()
    this.isSuspended = true
    return () => (this.isSuspended = false)
  }

  /** The inspector keeps each frame, and after a rewind it plays the recorded one instead. */
  play(run: Run, frame: Frame): void {
    if (this.inspector && !this.isSuspended) this.inspector.play(frame)
    else run.tick(frame, this)
  }

  measure(system: string, run: () => void): void {
    if (this.inspector) this.inspector.measure(system, run)
    else run()
  }

  update(): void {
    const { selected = null, isOpen = false } = this.inspector ?? {}
    if (selected !== null && selected !== this.selected) this.camera.reveal(selected)
    this.selected = selected
    setPressed(this.button, isOpen)
  }

  /** A recording and a saved scene hold no edits, so the first edit of such a run says what it does to them. */
  private noteEdit(run: Run): void {
    run.isEdited = this.inspector!.editedTrees.length > 0
    if (run.revision++ > 0) return
    if (run.recording)
      showInfo(
        'Your edit applies, but a replay runs without it. For a recording that replays, revert it and record again.',
      )
    else if (run.ticks === run.loadedAt)
      showInfo('Your edit has restarted its agents. To go on exactly as saved, revert it and load the file again.')
  }

  private mountOn(run: Run): Inspector<Frame> | undefined {
    const { canvas, playback } = this
    const { viewport } = this.camera
    const { scene, view, simulation } = run
    const states = statesOf(view)
    return this.mount?.(simulation.behavior, {
      canvas,
      container: byId('dock'),
      position: simulation.position,
      toScreen: (x, y) => ({ x: viewport.x + x * viewport.scale.x, y: viewport.y + y * viewport.scale.y }),
      toWorld: (x, y) => viewport.toWorld(x, y),
      overlayReach: OVERLAY_REACH,
      // Where a click or a tap plays the game, one that lands on an agent must not open the panel.
      canPick: ({ pointerType, altKey }) =>
        altKey ||
        this.inspector!.isOpen ||
        (pointerType === 'mouse' && !view.tools && (playback.paused || !(view.avatar || view.tap))),
      colorOf: (activity) => view.looks[states.findIndex((state) => activity.includes(state))]?.color,
      pause: () => playback.setPaused(true),
      resume: () => playback.setPaused(false),
      step: () => playback.step(),
      isPaused: () => playback.paused,
      consumePicks: true,
      replay: {
        update: (frame, isReplay) => (isReplay ? run.replay(frame) : run.tick(frame, this)),
        columns: [run.progress, simulation.shownColumns],
      },
      storageKey: `picket-editor:${scene.name}`,
      resumeEdits: !this.isSuspended,
      onReplace: () => this.noteEdit(run),
      ...view.inspect?.(simulation, run.setup),
    })
  }
}
