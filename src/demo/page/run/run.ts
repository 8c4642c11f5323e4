import { hashState, PicketError } from 'picket-ai'
import type { Renderer } from 'pixi.js'
import type { PlayState } from '../../play-state.js'
import { type Frame, type Host, type Scene, type Setup, type Simulation, step } from '../../scaffold/scene.js'
import type { Drawing, SceneView } from '../../scaffold/view.js'
import { viewOf } from '../../scenes/views.js'
import { Motion } from './motion.js'

export interface SceneChoice {
  readonly scene: Scene
  readonly setup: Setup
  /** A simulation that was loaded or spawned already, to use instead of creating one. */
  readonly simulation?: Simulation
  /** Only for a simulation that was loaded. */
  readonly play?: PlayState
}

/** With more agents than this, hashing or saving the state takes seconds and hundreds of megabytes. */
export const HUGE = 100_000

/** One simulation on screen, from its start until another replaces it. */
export class Run {
  readonly scene: Scene
  readonly setup: Setup
  readonly view: SceneView
  readonly simulation: Simulation
  readonly drawing: Drawing
  /** Absent in a huge run, and where the scene has a column for the way that agents face. */
  readonly motion: Motion | undefined
  /** The tick at which it was loaded, if it was. */
  readonly loadedAt: number | undefined
  /** An object, so that a rewind can put it back. */
  readonly progress = { ticks: 0 }
  /** Whether agents run a tree from the editor, which a saved scene or a recording cannot store. */
  isEdited = false
  /** The tree file that was reloaded during this run, which a recording cannot store either. */
  reloadedFile: string | undefined
  /** Counts edits and reloads, so that a paused scene is drawn again after each. */
  revision = 0
  /** The input of the latest tick. */
  lastFrame: Frame | undefined
  private frames: Frame[] | undefined

  constructor({ scene, setup, simulation, play }: SceneChoice, host: Host, renderer: Renderer) {
    this.scene = scene
    this.setup = setup
    this.view = viewOf(scene)
    this.simulation = simulation ?? scene.create(setup, host)
    this.drawing = this.view.draw(this.simulation, renderer)
    const { headings } = this.drawing
    this.motion = headings && !this.isHuge ? new Motion(this.simulation, headings) : undefined
    if (play?.headings) this.motion?.load(play.headings)
    this.loadedAt = play?.tick
    this.progress.ticks = play?.tick ?? 0
  }

  get ticks(): number {
    return this.progress.ticks
  }

  /** Every frame so far, while recording. Those that a rewind has undone are dropped. */
  get recording(): Frame[] | undefined {
    if (this.frames && this.frames.length > this.ticks) this.frames.length = this.ticks
    return this.frames
  }

  set recording(frames: Frame[] | undefined) {
    this.frames = frames
  }

  get isHuge(): boolean {
    return this.setup.agents > HUGE
  }

  /** An edited tree can write what a snapshot refuses, such as an infinite position. There is then no hash. */
  hash(): string {
    try {
      return hashState(this.simulation.behavior)
    } catch (error) {
      if (error instanceof PicketError && this.revision > 0) return 'none'
      throw error
    }
  }

  tick(frame: Frame, timer: { measure(system: string, run: () => void): void }): void {
    for (const [name, system] of Object.entries(this.simulation.systems)) timer.measure(name, () => system(frame))
    this.recording?.push(frame)
    this.lastFrame = frame
    this.progress.ticks++
  }

  /** Plays a frame that has been played before. */
  replay(frame: Frame): void {
    this.motion?.remember(this.ticks + 1)
    step(this.simulation, frame)
    this.progress.ticks++
  }

  dispose(): void {
    this.drawing.destroy()
    this.simulation.dispose?.()
    // Stopping a million agents one by one takes a second, and their world is dropped with them anyway.
    if (!this.isHuge) this.simulation.behavior.dispose()
  }
}
