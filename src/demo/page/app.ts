import type { Renderer } from 'pixi.js'
import type { PlayState } from '../play-state.js'
import type { Host } from '../scaffold/scene.js'
import { onClick } from './dom.js'
import { CameraRig } from './field/camera.js'
import { InspectorController } from './field/inspector-controller.js'
import { SceneOverlay } from './field/scene-overlay.js'
import type { Stage } from './field/stage.js'
import { Keyboard } from './input/keyboard.js'
import { PlayerInput } from './input/player-input.js'
import { showError } from './notice.js'
import { CostChart } from './panel/cost-chart.js'
import { SceneChart } from './panel/scene-chart.js'
import { StatusPanel } from './panel/status-panel.js'
import { Playback } from './run/playback.js'
import { Run, type SceneChoice } from './run/run.js'
import { placeholderFor, SceneLoader } from './run/scene-loader.js'
import { trackReloads } from './run/script-reports.js'
import type { Costs } from './stress/search.js'

/** Holds the current run, and plays and draws it every frame. */
export class App {
  run: Run
  readonly host: Host
  readonly loader: SceneLoader
  private status: StatusPanel
  private readonly stage: Stage
  private readonly camera: CameraRig
  private readonly input: PlayerInput
  readonly chart: CostChart = new CostChart()
  private readonly sceneChart = new SceneChart()
  private readonly overlay: SceneOverlay
  readonly inspector: InspectorController
  readonly playback: Playback
  private readonly runEndListeners: ((run: Run) => void)[] = []
  private readonly frameListeners: ((costs: Costs | undefined) => void)[] = []
  /** The inputs of the last render. A paused scene is drawn again only when they change. */
  private drawnInputs = ''
  private lastFrame = performance.now()

  constructor(stage: Stage, host: Host, choice: SceneChoice) {
    this.host = host
    this.stage = stage
    this.camera = new CameraRig(stage)
    const keyboard = new Keyboard()
    // The player's input registers first, so that a scene's command on Space takes priority over pausing.
    this.input = new PlayerInput(stage.renderer.canvas, this.camera, keyboard)
    this.playback = new Playback(keyboard, (dt) => this.tick(dt))
    this.overlay = new SceneOverlay(keyboard)
    this.inspector = new InspectorController(stage.renderer.canvas, this.camera, this.playback)
    onClick('hash-now', () => this.status.showHash())
    this.run = new Run(placeholderFor(choice), host, stage.renderer)
    this.status = this.mount(true)
    stage.renderer.canvas.addEventListener('webglcontextrestored', () => {
      this.drawnInputs = ''
    })
    this.loader = new SceneLoader(this, (next) => this.replace(next))
    if (this.run.setup !== choice.setup) this.loader.open(choice)
    requestAnimationFrame((now) => this.frame(now))
  }

  get renderer(): Renderer {
    return this.stage.renderer
  }

  /** What a saved scene holds besides the simulation. */
  playState(): PlayState {
    const { ticks, motion } = this.run
    motion?.turnAll(ticks)
    return { tick: ticks, ...this.input.save(this.run), camera: this.camera.save(), headings: motion?.save() }
  }

  /** Plays at 1× with the whole field in view and no inspector or edits. Returns a function that undoes this. */
  prepareForStressTest(): () => void {
    const restorers = [this.inspector.suspend(), this.playback.playAtNormalSpeed()]
    this.camera.fit()
    return () => {
      for (const restore of restorers) restore()
    }
  }

  /** Calls the listener on every frame, with its costs if it both ticked and rendered. */
  onFrame(listener: (costs: Costs | undefined) => void): void {
    this.frameListeners.push(listener)
  }

  /** Calls the listener with each run that is replaced, before that is disposed of. */
  onRunEnd(listener: (run: Run) => void): void {
    this.runEndListeners.push(listener)
  }

  /** The new run is built first, so that a failure leaves the old one playing. */
  private replace(choice: SceneChoice): void {
    const previous = this.run
    this.run = new Run(choice, this.host, this.stage.renderer)
    if (choice.play) this.playback.setPaused(true)
    this.status = this.mount(this.run.scene !== previous.scene, choice.play)
    for (const listener of this.runEndListeners) listener(previous)
    previous.dispose()
  }

  private mount(isNewScene: boolean, play?: PlayState): StatusPanel {
    const { view, simulation, drawing } = this.run
    this.stage.configure(view, simulation)
    this.stage.resize()
    this.camera.viewport.addChild(drawing.root, this.overlay.view)
    this.camera.watch(simulation, view)
    if (play?.camera) this.camera.restore(play.camera)
    this.input.setRun(this.run, isNewScene, play)
    this.overlay.setRun(this.run)
    this.inspector.setRun(this.run)
    this.sceneChart.setRun(this.run)
    trackReloads(this.run)
    this.chart.clear()
    this.drawnInputs = ''
    const status = new StatusPanel(this.run)
    status.update(this.playback.paused)
    return status
  }

  private frame(now: number): void {
    requestAnimationFrame((next) => this.frame(next))
    const elapsed = Math.max(0, now - this.lastFrame)
    this.lastFrame = now
    if (this.stage.resize()) {
      this.camera.resize()
      this.drawnInputs = ''
    }
    const isPlaying = !this.playback.paused && !this.loader.isSpawning
    this.input.pointer.track(this.playback.paused, this.inspector.isOpen)
    this.input.tools.pan(elapsed)
    this.flushInput(isPlaying)
    if (isPlaying) this.playback.advance(elapsed / 1000, this.run.view.tickSeconds)
    else this.run.motion?.turnAll(this.run.ticks)
    this.loader.advance()
    this.inspector.update()
    this.camera.update(elapsed)
    if (!this.stage.isLost) this.draw()
    this.input.settings.update()
    this.input.avatar.showWaiting(!isPlaying)
    this.sceneChart.draw()
    this.status.update(this.playback.paused)
    if (isPlaying) this.chart.advance(elapsed)
    const costs = isPlaying && !this.stage.isLost ? this.chart.latest(elapsed) : undefined
    for (const listener of this.frameListeners) listener(costs)
  }

  /** A frame holds one use of a tool. The others go in ticks of no length, and so does all input in a pause. */
  private flushInput(isPlaying: boolean): void {
    if (!this.run.view.tools) return
    while (this.input.tools.waiting > (isPlaying ? 1 : 0)) this.tick(0)
    if (!isPlaying && this.input.settings.actions.length > 0) this.tick(0)
  }

  private tick(dt: number): void {
    const frame = this.input.frame(this.run, dt)
    this.run.motion?.remember(this.run.ticks + 1)
    try {
      this.chart.tick.measure(() => this.inspector.play(this.run, frame))
      if (this.run.lastFrame !== frame) this.input.pointer.follow(this.run.lastFrame!)
      this.input.avatar.observe()
      this.sceneChart.observe(this.run)
    } catch (error) {
      this.playback.setPaused(true)
      showError('The scene stopped', error)
    }
  }

  private draw(): void {
    const { viewport, zoom, followed } = this.camera
    const { view, simulation, ticks, revision } = this.run
    const player = view.avatar?.position(simulation) ?? this.input.pointer.position
    const { destination } = this.input.avatar
    const { isButtonPending } = this.input.settings
    const tool = this.input.tools.state
    const framing = [viewport.x, viewport.y, zoom, followed]
    const overlays = [...this.inspector.overlays, ...(this.overlay.isShown ? ['scene' as const] : [])]
    const inputs = JSON.stringify([ticks, revision, framing, player, destination, tool, isButtonPending, overlays])
    if (inputs === this.drawnInputs && !this.run.drawing.isMoving?.()) return
    this.drawnInputs = inputs
    this.chart.render.measure(() => {
      const viewState = {
        bounds: viewport.getVisibleBounds(),
        zoom,
        player,
        destination,
        followed,
        tool,
        isButtonPending,
        overlays,
      }
      this.run.drawing.update(viewState)
      this.overlay.update(this.run, viewState)
      this.stage.render()
    })
  }
}
