import type { Vec2 } from 'picket-ai'
import type { Bounds } from 'picket-ai/spatial'
import { Viewport } from 'pixi-viewport'
import type { Framing } from '../../play-state.js'
import type { Simulation } from '../../scaffold/scene.js'
import type { Avatar, SceneView } from '../../scaffold/view.js'
import { byId, onClick, setPressed, setText } from '../dom.js'
import { isPanning } from '../input/pointer-gestures.js'
import type { Stage } from './stage.js'

const MAX_ZOOM = 6
const ZOOM_STEP = 1.6
/** Following an agent zooms in to at least this, or its motion would not show. */
const FOLLOW_ZOOM = 1
const MARGIN = 14
/** The value of `followIndex` that means the avatar. Other values index the simulation's agents. */
const AVATAR = -1
/** Following the avatar shows at most this many CSS pixels beyond the field's edge. */
const OVERHANG = 56
/** When the camera returns to the avatar, the distance left halves every this many ms. */
const HALF_LIFE_MS = 60
/** The default lowest zoom on the avatar. A small screen shows less of the field, rather than tiny figures. */
const MIN_PLAY_ZOOM = 0.8

/** Pan, zoom and follow, with their buttons. */
export class CameraRig {
  readonly viewport: Viewport
  private readonly stage: Stage
  private simulation: Simulation | undefined
  private avatar: Avatar | undefined
  /** The camera's remaining offset from the avatar, which decays to 0. */
  private readonly lag: Vec2 = { x: 0, y: 0 }
  private fixed = false
  private hasTools = false
  private startArea: Bounds | undefined
  /** Until the user moves the camera, it keeps the whole field in view as the window changes. */
  private fitted = true
  private followIndex: number | undefined

  constructor(stage: Stage) {
    this.stage = stage
    const viewport = new Viewport({ events: stage.renderer.events, noTicker: true, passiveWheel: false })
    this.viewport = stage.root.addChild(viewport)
    viewport.interactiveChildren = false
    // One finger controls the player, so only two fingers pan and zoom.
    viewport.drag({ wheel: false, disableOneFingerDrag: true }).pinch().wheel()
    viewport.on('drag-start', () => this.stopFollowing())
    viewport.on('pinch-start', () => this.followIndex === AVATAR && this.stopFollowing())
    stage.renderer.canvas.addEventListener('pointermove', (event) => {
      // With tools, Shift belongs to the tool.
      if (this.avatar ? isPanning(event) : this.hasTools && event.buttons === 4)
        this.pan(event.movementX, event.movementY)
    })
    viewport.on('zoomed', () => {
      this.fitted = false
    })

    onClick('zoom-in', () => this.zoomTo(this.zoom * ZOOM_STEP))
    onClick('zoom-out', () => this.zoomTo(this.zoom / ZOOM_STEP))
    onClick('fit', () => this.fit())
    onClick('follow', () => this.follow(this.followIndex === undefined ? this.firstFollowIndex : undefined))
    onClick('follow-next', () => this.follow(((this.followIndex ?? 0) + 1) % this.simulation!.agents.length))
  }

  get zoom(): number {
    return this.viewport.scale.x
  }

  get followed(): number | undefined {
    return this.followIndex === undefined ? undefined : this.simulation?.agents[this.followIndex]
  }

  private get firstFollowIndex(): number {
    return this.avatar ? AVATAR : 0
  }

  /** A restart on the same field keeps the user's framing. */
  watch(simulation: Simulation, { fixed = false, avatar, tools, startArea }: SceneView): void {
    const last = this.simulation
    const sameField = last?.width === simulation.width && last.height === simulation.height && fixed === this.fixed
    const sameAvatar = avatar === this.avatar
    this.simulation = simulation
    this.avatar = avatar
    this.fixed = fixed
    this.hasTools = tools !== undefined
    this.viewport.pause = fixed
    // In a scene with an avatar or tools, a plain drag plays the game.
    if (avatar || tools) this.viewport.plugins.pause('drag')
    else this.viewport.plugins.resume('drag')
    if (!sameField) this.fitted = true
    if (!sameField || this.followed === undefined) this.follow(undefined)
    this.resize()
    const area = startArea?.(simulation)
    if (area && JSON.stringify(area) !== JSON.stringify(this.startArea)) this.show(area)
    this.startArea = area
    if (!avatar || this.followIndex !== undefined) return
    if (!sameAvatar || this.fitted) this.zoomTo(this.followZoom())
    this.follow(AVATAR, false)
    this.lag.x = this.lag.y = 0
  }

  save(): Framing | 'fit' {
    const { x, y } = this.viewport.center
    return this.fitted ? 'fit' : { x, y, zoom: this.zoom, follows: this.followIndex }
  }

  restore(framing: Framing | 'fit'): void {
    if (framing === 'fit' || this.fixed) {
      this.fit()
      return
    }
    this.zoomTo(framing.zoom)
    this.viewport.moveCenter(framing.x, framing.y)
    this.follow(framing.follows === AVATAR && !this.avatar ? undefined : framing.follows, false)
  }

  /** Follows the avatar again when the user moves it. If the whole field is in view, does so only with `closeUp`. */
  returnToAvatar(closeUp: boolean): void {
    if (this.followIndex !== AVATAR && (closeUp || !this.fitted)) this.follow(AVATAR, this.fitted)
  }

  /** Moves the field across the screen by so many CSS pixels. */
  pan(x: number, y: number): void {
    this.stopFollowing()
    this.viewport.position.set(this.viewport.x + x, this.viewport.y + y)
  }

  /** Starts following an agent if it is out of view. */
  reveal(entity: number): void {
    const { agents, position } = this.simulation!
    if (this.fixed || this.viewport.getVisibleBounds().contains(position.x[entity]!, position.y[entity]!)) return
    this.follow(agents.indexOf(entity), false)
  }

  resize(): void {
    const { viewport, simulation } = this
    if (!simulation) return
    const { center } = viewport
    // Read first: if the new limits change the zoom, the viewport reports that as the user's zooming.
    const { fitted } = this
    const { width, height } = this.stage.renderer.screen
    viewport.resize(width, height, simulation.width, simulation.height)
    viewport.clampZoom({ minScale: this.fittingZoom() / 2, maxScale: MAX_ZOOM })
    if (fitted) this.fit()
    else viewport.moveCenter(center)
  }

  update(milliseconds: number): void {
    const { viewport, simulation, followed } = this
    if (!simulation) return
    const { x, y } = viewport.center
    const { position, width, height } = simulation
    // An edited tree can send an agent to infinity, from where the camera could never return.
    const canFollow = followed !== undefined && Number.isFinite(position.x[followed]! + position.y[followed]!)
    if (this.followIndex === AVATAR) this.easeToAvatar(milliseconds)
    else if (canFollow) viewport.moveCenter(position.x[followed]!, position.y[followed]!)
    // Keep the middle of the screen on the field, so that the user cannot pan it out of view.
    else if (x < 0 || y < 0 || x > width || y > height) viewport.moveCenter(clamp(x, width), clamp(y, height))
    viewport.update(milliseconds)
    setText(byId('zoom'), `${Math.round(this.zoom * 100)}%`)
  }

  private easeToAvatar(milliseconds: number): void {
    const { lag } = this
    const share = Math.hypot(lag.x, lag.y) < 0.5 ? 0 : 0.5 ** (milliseconds / HALF_LIFE_MS)
    lag.x *= share
    lag.y *= share
    const { x, y } = this.avatarCentre()
    this.viewport.moveCenter(x + lag.x, y + lag.y)
  }

  private avatarCentre(): Vec2 {
    const { x, y } = this.avatar!.position(this.simulation!)
    const { screenWidth, screenHeight, worldWidth, worldHeight } = this.viewport
    const inside = (value: number, screen: number, world: number): number => {
      const half = Math.min(world / 2, (screen / 2 - OVERHANG) / this.zoom)
      return half + clamp(value - half, world - 2 * half)
    }
    return { x: inside(x, screenWidth, worldWidth), y: inside(y, screenHeight, worldHeight) }
  }

  private stopFollowing(): void {
    this.fitted = false
    this.follow(undefined)
  }

  private followZoom(): number {
    const { screenWidth, screenHeight } = this.viewport
    if (!this.avatar) return FOLLOW_ZOOM
    const { span, minZoom = MIN_PLAY_ZOOM } = this.avatar
    return Math.max(minZoom, Math.min(screenWidth, screenHeight) / span)
  }

  fit(): void {
    this.follow(undefined)
    this.viewport.scale.set(this.fittingZoom())
    this.viewport.moveCenter(this.viewport.worldWidth / 2, this.viewport.worldHeight / 2)
    this.fitted = true
  }

  private show({ left, top, right, bottom }: Bounds): void {
    const { screenWidth, screenHeight } = this.viewport
    this.zoomTo(Math.min(screenWidth / (right - left), screenHeight / (bottom - top)))
    this.viewport.moveCenter((left + right) / 2, (top + bottom) / 2)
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

  private follow(followIndex: number | undefined, closeUp = true): void {
    const following = followIndex !== undefined
    if (following && closeUp && this.followIndex === undefined) this.zoomTo(Math.max(this.zoom, this.followZoom()))
    if (followIndex === AVATAR) {
      const [from, to] = [this.viewport.center, this.avatarCentre()]
      Object.assign(this.lag, { x: from.x - to.x, y: from.y - to.y })
    }
    this.followIndex = followIndex
    setPressed(byId('follow'), following)
    byId('follow-next').hidden = !following
  }
}

function clamp(value: number, max: number): number {
  return Math.min(max, Math.max(0, value))
}
