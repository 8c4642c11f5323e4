import { Viewport } from 'pixi-viewport'
import type { Simulation } from '../scenes/scene.js'
import { byId, onClick, setText } from './dom.js'
import type { Stage } from './stage.js'

const MAX_ZOOM = 6
const ZOOM_STEP = 1.6
/** Following from further out than this would show no motion. */
const FOLLOW_ZOOM = 1
const MARGIN = 14

/** Pan, zoom and follow, with their buttons. */
export class CameraRig {
  readonly viewport: Viewport
  private readonly stage: Stage
  private simulation: Simulation | undefined
  private fixed = false
  /** Until the user moves the camera, it keeps the whole field in view as the window changes. */
  private fitted = true
  private subject: number | undefined

  constructor(stage: Stage) {
    this.stage = stage
    const viewport = new Viewport({ events: stage.renderer.events, noTicker: true, passiveWheel: false })
    this.viewport = stage.root.addChild(viewport)
    viewport.interactiveChildren = false
    // One finger belongs to the player. A pinch pans as well as zooms.
    viewport.drag({ wheel: false, disableOneFingerDrag: true }).pinch().wheel()
    viewport.on('drag-start', () => {
      this.fitted = false
      this.follow(undefined)
    })
    viewport.on('zoomed', () => {
      this.fitted = false
    })

    onClick('zoom-in', () => this.zoomTo(this.zoom * ZOOM_STEP))
    onClick('zoom-out', () => this.zoomTo(this.zoom / ZOOM_STEP))
    onClick('fit', () => this.fit())
    onClick('follow', () => this.follow(this.subject === undefined ? 0 : undefined))
    onClick('follow-next', () => this.follow(((this.subject ?? 0) + 1) % this.simulation!.agents.length))
  }

  get zoom(): number {
    return this.viewport.scale.x
  }

  get followed(): number | undefined {
    return this.subject === undefined ? undefined : this.simulation?.agents[this.subject]
  }

  /** A restart on the same field keeps the user's framing. */
  watch(simulation: Simulation, fixed: boolean): void {
    const last = this.simulation
    const sameField = last?.width === simulation.width && last.height === simulation.height && fixed === this.fixed
    this.simulation = simulation
    this.fixed = fixed
    this.viewport.pause = fixed
    if (!sameField) this.fitted = true
    if (!sameField || this.followed === undefined) this.follow(undefined)
    this.resize()
  }

  resize(): void {
    const { viewport, simulation } = this
    if (!simulation) return
    const { center } = viewport
    const { width, height } = this.stage.renderer.screen
    viewport.resize(width, height, simulation.width, simulation.height)
    viewport.clampZoom({ minScale: this.fittingZoom() / 2, maxScale: MAX_ZOOM })
    if (this.fitted) this.fit()
    else viewport.moveCenter(center)
  }

  update(milliseconds: number): void {
    const { viewport, simulation, followed } = this
    if (!simulation) return
    const { x, y } = viewport.center
    const { position, width, height } = simulation
    if (followed !== undefined) viewport.moveCenter(position.x[followed]!, position.y[followed]!)
    // The middle of the screen stays on the field, so that nobody gets lost in the dark.
    else if (x < 0 || y < 0 || x > width || y > height) viewport.moveCenter(clamp(x, width), clamp(y, height))
    viewport.update(milliseconds)
    setText(byId('zoom'), `${Math.round(this.zoom * 100)}%`)
  }

  private fit(): void {
    this.follow(undefined)
    this.viewport.scale.set(this.fittingZoom())
    this.viewport.moveCenter(this.viewport.worldWidth / 2, this.viewport.worldHeight / 2)
    this.fitted = true
  }

  private fittingZoom(): number {
    const { screenWidth, screenHeight, worldWidth, worldHeight } = this.viewport
    if (this.fixed) return Math.max(screenWidth / worldWidth, screenHeight / worldHeight)
    const room = (size: number): number => Math.max(1, size - 2 * MARGIN)
    return Math.min(room(screenWidth) / worldWidth, room(screenHeight) / worldHeight)
  }

  private zoomTo(zoom: number): void {
    this.viewport.setZoom(Math.min(MAX_ZOOM, Math.max(this.fittingZoom() / 2, zoom)), true)
    this.fitted = false
  }

  private follow(subject: number | undefined): void {
    const following = subject !== undefined
    if (following && this.subject === undefined) this.zoomTo(Math.max(this.zoom, FOLLOW_ZOOM))
    this.subject = subject
    byId('follow').setAttribute('aria-pressed', String(following))
    byId('follow-next').hidden = !following
  }
}

function clamp(value: number, most: number): number {
  return Math.min(most, Math.max(0, value))
}
