import { distance, type Vec2 } from 'picket-ai'
import type { Viewport } from 'pixi-viewport'
import type { PlayState } from '../../play-state.js'
import { type Frame, frameOf } from '../../scaffold/scene.js'
import { byId } from '../dom.js'
import type { Run } from '../run/run.js'
import { rounded } from './rounded.js'

/** A press that moves further than this, in CSS pixels, is a drag. */
const DRAG_THRESHOLD = 6
/** The automatic player runs back to its path at this speed, or faster from far away. */
const RETURN_SPEED = 900

/** Makes frames of input for a scene with no avatar: from the pointer, or else from the automatic player. */
export class PointerInput {
  readonly position: Vec2 = { x: 0, y: 0 }
  private readonly viewport: Viewport
  private readonly automatic = byId<HTMLInputElement>('auto')
  /** Kept in screen space, so that it stays under a resting mouse while the camera moves. */
  private pointer: Vec2 | undefined
  private press: Vec2 | undefined
  private tapped = false
  private mode = { isPaused: false, isInspecting: false }
  /** Whether the pointer moves the player, in place of the automatic player. */
  private isSteered = false
  /** The player as of the last tick or click. In a pause, they return to this when the pointer leaves. */
  private kept = { x: 0, y: 0, isSteered: false }

  constructor(canvas: HTMLCanvasElement, viewport: Viewport) {
    this.viewport = viewport
    const point = (event: PointerEvent): void => {
      if (!event.isPrimary) return
      const { left, top } = canvas.getBoundingClientRect()
      this.pointer = { x: event.clientX - left, y: event.clientY - top }
      if (this.press && distance(this.press, this.pointer) > DRAG_THRESHOLD) this.press = undefined
      this.track(this.mode.isPaused, this.mode.isInspecting)
    }
    canvas.addEventListener('pointermove', point)
    canvas.addEventListener('pointerdown', (event) => {
      point(event)
      this.press = event.isPrimary && event.button === 0 ? this.pointer : undefined
    })
    canvas.addEventListener('pointerup', () => {
      if (this.press) {
        this.tapped = true
        this.steerTo(this.press)
        this.keep()
      }
      this.press = undefined
    })
    canvas.addEventListener('pointerleave', ({ isPrimary }) => {
      if (isPrimary) this.pointer = this.press = undefined
    })
  }

  setRun({ view, simulation }: Run, isNewScene: boolean): void {
    this.moveTo(view.playerStart?.(simulation) ?? simulation.autoPlayer())
    this.tapped = this.isSteered = false
    this.keep()
    if (isNewScene) this.automatic.checked = !view.fixed
  }

  save({ view }: Run): Pick<PlayState, 'pointer' | 'actions'> {
    return { pointer: this.kept, actions: this.tapped && view.tap ? [view.tap] : [] }
  }

  restore({ view }: Run, { pointer, actions = [] }: PlayState): void {
    if (!pointer) return
    this.moveTo(pointer)
    this.isSteered = pointer.isSteered
    this.tapped = actions.some((action) => action === view.tap)
    this.keep()
  }

  /**
   * Puts the player under the pointer, if that is on the field. In a pause they go back when it leaves, and stay put
   * while the inspector is open, so that going for a button or an agent changes nothing.
   */
  track(isPaused: boolean, isInspecting: boolean): void {
    this.mode = { isPaused, isInspecting }
    if (this.pointer && !(isPaused && isInspecting)) this.steerTo(this.pointer)
    else if (!isPaused) this.isSteered = false
    else {
      this.moveTo(this.kept)
      this.isSteered = this.kept.isSteered
    }
  }

  /** Shows the player where a recorded frame had them. */
  follow([, x, y]: Frame): void {
    this.moveTo({ x, y })
    this.keep()
  }

  frame({ view, simulation }: Run, dt: number): Frame {
    let actions: readonly string[] = this.tapped && view.tap ? [view.tap] : []
    // A pending tap counts as the user's input, although the finger has already left the screen.
    if (!this.isSteered && !this.tapped && this.automatic.checked) {
      this.approach(simulation.autoPlayer(), dt)
      actions = simulation.autoActions?.() ?? []
    }
    this.tapped = false
    this.keep()
    return frameOf(dt, this.position, actions)
  }

  private keep(): void {
    this.kept = { ...this.position, isSteered: this.isSteered }
  }

  private steerTo({ x, y }: Vec2): void {
    this.isSteered = true
    this.moveTo(this.viewport.toWorld(x, y))
  }

  private approach(goal: Vec2, dt: number): void {
    const { x, y } = this.position
    const gap = distance(this.position, goal)
    const share = gap === 0 ? 1 : Math.min(1, Math.max(RETURN_SPEED / gap, 3) * dt)
    this.moveTo({ x: x + (goal.x - x) * share, y: y + (goal.y - y) * share })
  }

  private moveTo(point: Vec2): void {
    Object.assign(this.position, rounded(point))
  }
}
