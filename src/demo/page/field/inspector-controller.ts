import type { Tree } from 'picket-ai'
import type { Inspector, mountInspector, OverlayName } from 'picket-ai/inspector'
import { statesOf } from '../../scaffold/view.js'
import { byId, onClick, setPressed } from '../dom.js'
import { showError } from '../notice.js'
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
  private inspector: Inspector | undefined
  private run: Run | undefined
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

  hide(): void {
    for (const name of [...this.overlays]) this.inspector?.setOverlay(name, false)
    this.inspector?.close()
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

  private mountOn(run: Run): Inspector | undefined {
    const { canvas, playback } = this
    const { viewport } = this.camera
    const { scene, view, simulation } = run
    const states = statesOf(view)
    const edits = new Set<Tree<never>>()
    const originals = new Set<Tree<never>>()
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
      storageKey: `picket-editor:${scene.name}`,
      onReplace(previous, next) {
        if (!edits.delete(previous)) originals.add(previous)
        if (!originals.has(next)) edits.add(next)
        run.isEdited = edits.size > 0
        run.revision++
      },
      ...view.inspect?.(simulation, run.setup),
    })
  }
}
