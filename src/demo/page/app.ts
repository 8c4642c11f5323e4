import type { Renderer } from 'pixi.js'
import type { Frame, Host } from '../scaffold/scene.js'
import { onClick } from './dom.js'
import { CameraRig } from './field/camera.js'
import { InspectorController } from './field/inspector-controller.js'
import { SceneOverlay } from './field/scene-overlay.js'
import type { Stage } from './field/stage.js'
import { AvatarInput } from './input/avatar-input.js'
import { Keyboard } from './input/keyboard.js'
import { PointerInput } from './input/pointer-input.js'
import { ToolInput } from './input/tool-input.js'
import { showError } from './notice.js'
import { CostChart } from './panel/cost-chart.js'
import { SceneChart } from './panel/scene-chart.js'
import { Settings } from './panel/settings.js'
import { StatusPanel } from './panel/status-panel.js'
import { Playback } from './run/playback.js'
import { Run, type SceneChoice } from './run/run.js'
import { placeholderFor, SceneLoader } from './run/scene-loader.js'
import type { Costs } from './stress/search.js'

/** Holds the current run, and plays and draws it every frame. */
export class App {
  run: Run
  readonly host: Host
  readonly loader: SceneLoader
  private status: StatusPanel
  private readonly stage: Stage
  private readonly camera: CameraRig
  private readonly pointerInput: PointerInput
  readonly chart: CostChart = new CostChart()
  private readonly sceneChart = new SceneChart()
  private readonly settings = new Settings()
  private readonly avatarInput: AvatarInput
  private readonly toolInput: ToolInput
  private readonly overlay: SceneOverlay
  readonly inspector: InspectorController
  readonly playback: Playback
  private readonly runEndListeners: ((run: Run) => void)[] = []
  private readonly frameListeners: ((costs: Costs | undefined) => void)[] = []
  /** The inputs of the last render. A paused scene is drawn again only when they change. */
  private drawnInputs = ''
  private pressedButton = false
  private lastFrame = performance.now()

  constructor(stage: Stage, host: Host, choice: SceneChoice) {
    this.host = host
    this.stage = stage
    this.camera = new CameraRig(stage)
    this.pointerInput = new PointerInput(stage.renderer.canvas, this.camera.viewport)
    const keyboard = new Keyboard()
    // Avatar input registers first, so that a scene's command on Space takes priority over pausing.
    this.avatarInput = new AvatarInput(stage.renderer.canvas, this.camera, keyboard)
    this.toolInput = new ToolInput(stage.renderer.canvas, this.camera, keyboard)
    this.playback = new Playback(keyboard, (dt) => this.tick(dt))
    this.overlay = new SceneOverlay(keyboard)
    this.inspector = new InspectorController(stage.renderer.canvas, this.camera, this.playback)
    onClick('hash-now', () => this.status.showHash())
    onClick('action', () => {
      this.pressedButton = true
    })
    this.run = new Run(placeholderFor(choice), host, stage.renderer)
    this.status = this.mount(true, false)
    stage.renderer.canvas.addEventListener('webglcontextrestored', () => {
      this.drawnInputs = ''
    })
    this.loader = new SceneLoader(this, (next, isLoaded) => this.replace(next, isLoaded))
    if (this.run.setup !== choice.setup) this.loader.open(choice)
    requestAnimationFrame((now) => this.frame(now))
  }

  get renderer(): Renderer {
    return this.stage.renderer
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
  private replace(choice: SceneChoice, isLoaded: boolean): void {
    const previous = this.run
    this.run = new Run(choice, this.host, this.stage.renderer)
    this.status = this.mount(this.run.scene !== previous.scene, isLoaded)
    for (const listener of this.runEndListeners) listener(previous)
    previous.dispose()
  }

  private mount(isNewScene: boolean, isLoaded: boolean): StatusPanel {
    const { view, simulation, drawing } = this.run
    this.stage.configure(view, simulation)
    this.stage.resize()
    this.camera.viewport.addChild(drawing.root, this.overlay.view)
    this.camera.watch(simulation, view)
    this.pointerInput.setRun(this.run, isNewScene)
    this.avatarInput.setRun(this.run)
    this.toolInput.setRun(this.run)
    this.overlay.setRun(this.run)
    this.inspector.setRun(this.run, isLoaded)
    this.settings.setRun(this.run, !isNewScene && !isLoaded)
    this.sceneChart.setRun(this.run)
    this.pressedButton = false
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
    this.pointerInput.track(this.playback.paused, this.inspector.isOpen)
    this.toolInput.pan(elapsed)
    this.flushInput(isPlaying)
    if (isPlaying) this.playback.advance(elapsed / 1000, this.run.view.tickSeconds)
    this.loader.advance()
    this.inspector.update()
    this.camera.update(elapsed)
    if (!this.stage.isLost) this.draw()
    this.settings.update()
    this.sceneChart.draw()
    this.status.update(this.playback.paused)
    if (isPlaying) this.chart.advance(elapsed)
    const costs = isPlaying && !this.stage.isLost ? this.chart.latest(elapsed) : undefined
    for (const listener of this.frameListeners) listener(costs)
  }

  /** A frame holds one use of a tool. The others go in ticks of no length, and so does all input in a pause. */
  private flushInput(isPlaying: boolean): void {
    if (!this.run.view.tools) return
    while (this.toolInput.waiting > (isPlaying ? 1 : 0)) this.tick(0)
    if (!isPlaying && this.settings.hasActions) this.tick(0)
  }

  private tick(dt: number): void {
    const frame = this.input(dt)
    try {
      this.chart.tick.measure(() => this.inspector.play(this.run, frame))
      if (this.run.lastFrame !== frame) this.pointerInput.follow(this.run.lastFrame!)
      this.avatarInput.observe()
      this.sceneChart.observe(this.run)
    } catch (error) {
      this.playback.setPaused(true)
      showError('The scene stopped', error)
    }
  }

  private input(dt: number): Frame {
    const { button } = this.run.view
    const frame = this.playerInput(dt)
    const chosen = this.settings.takeActions()
    if (this.pressedButton && button) chosen.push(button.action)
    this.pressedButton = false
    if (chosen.length === 0) return frame
    const [, x, y, actions = []] = frame
    return [dt, x, y, [...actions, ...chosen]]
  }

  private playerInput(dt: number): Frame {
    const { avatar, tools } = this.run.view
    if (avatar) return this.avatarInput.frame(avatar, this.run, dt)
    return (tools ? this.toolInput : this.pointerInput).frame(this.run, dt)
  }

  private draw(): void {
    const { viewport, zoom, followed } = this.camera
    const { view, simulation, ticks, revision } = this.run
    const player = view.avatar?.position(simulation) ?? this.pointerInput.position
    const { destination } = this.avatarInput
    const tool = this.toolInput.state
    const framing = [viewport.x, viewport.y, zoom, followed]
    const overlays = [...this.inspector.overlays, ...(this.overlay.isShown ? ['scene' as const] : [])]
    const inputs = JSON.stringify([ticks, revision, framing, player, destination, tool, overlays])
    if (inputs === this.drawnInputs && !this.run.drawing.isMoving?.()) return
    this.drawnInputs = inputs
    this.chart.render.measure(() => {
      const viewState = { bounds: viewport.getVisibleBounds(), zoom, player, destination, followed, tool, overlays }
      this.run.drawing.update(viewState)
      this.overlay.update(this.run, viewState)
      this.stage.render()
    })
  }
}
