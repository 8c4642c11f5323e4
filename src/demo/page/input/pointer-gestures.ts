import { distance, type Vec2 } from 'picket-ai'
import type { Viewport } from 'pixi-viewport'

/** A press that lasts this many ms, or moves this many CSS pixels, is a hold. */
const HOLD = { time: 250, distance: 6 }

interface Listeners {
  isActive(): boolean
  onPress(point: Vec2): void
  onSecondary(point: Vec2): void
  onRelease(): void
  /** Called when a second finger lands, which means that the press was the start of a pinch. */
  onPinch(): void
}

/** Whether a mouse event pans the camera in a scene with an avatar: the middle button, or Shift with the left. */
export function isPanning({ buttons, shiftKey }: MouseEvent): boolean {
  return buttons === 4 || (buttons === 1 && shiftKey)
}

/** Clicks, taps and holds on the field, in world units. */
export class PointerGestures {
  private readonly viewport: Viewport
  /** Kept in screen space, so that it stays under a resting mouse while the camera moves. */
  private screen: Vec2 | undefined
  /** The first pointer down on the field. `isPrimary` will not do, since that may be a thumb on a button. */
  private firstPointer: number | undefined
  private isMouse = false
  private press: (Vec2 & { time: number; hasMoved: boolean }) | undefined

  constructor(canvas: HTMLCanvasElement, viewport: Viewport, listeners: Listeners) {
    this.viewport = viewport
    const track = (event: MouseEvent): Vec2 => {
      const { left, top } = canvas.getBoundingClientRect()
      this.screen = { x: event.clientX - left, y: event.clientY - top }
      return this.screen
    }
    const isFirst = ({ pointerId }: PointerEvent): boolean => (this.firstPointer ?? pointerId) === pointerId
    canvas.addEventListener('pointermove', (event) => {
      if (!isFirst(event)) return
      this.isMouse = event.pointerType === 'mouse'
      const screen = track(event)
      if (this.press && distance(this.press, screen) > HOLD.distance) this.press.hasMoved = true
      if ((event.buttons & 1) === 0) this.cancel()
    })
    canvas.addEventListener('pointerdown', (event) => {
      if (!listeners.isActive()) return
      if (event.isPrimary || this.firstPointer === undefined) this.firstPointer = event.pointerId
      this.isMouse = event.pointerType === 'mouse'
      if (!isFirst(event)) {
        if (this.press) listeners.onPinch()
        this.cancel()
      } else if (event.button === 0 && !isPanning(event)) {
        canvas.setPointerCapture(event.pointerId)
        this.press = { ...track(event), time: performance.now(), hasMoved: false }
        listeners.onPress(this.pointer!)
      }
    })
    // A second button fires no pointerdown while the first is held.
    canvas.addEventListener('mousedown', (event) => {
      if (event.button !== 2 || !listeners.isActive()) return
      track(event)
      listeners.onSecondary(this.pointer!)
    })
    canvas.addEventListener('contextmenu', (event) => {
      if (listeners.isActive()) event.preventDefault()
    })
    canvas.addEventListener('pointerup', () => {
      if (this.press) listeners.onRelease()
      this.cancel()
    })
    canvas.addEventListener('pointerleave', (event) => {
      if (isFirst(event)) this.screen = this.press = this.firstPointer = undefined
    })
    addEventListener('blur', () => this.cancel())
  }

  get pointer(): Vec2 | undefined {
    return this.screen && this.viewport.toWorld(this.screen.x, this.screen.y)
  }

  /** Where the pointer is, unless it is a finger or a pen. */
  get mouse(): Vec2 | undefined {
    return this.isMouse ? this.pointer : undefined
  }

  get isDown(): boolean {
    return this.press !== undefined
  }

  /** Where the pointer is, during a hold. */
  get held(): Vec2 | undefined {
    const { press } = this
    return press && (press.hasMoved || performance.now() - press.time > HOLD.time) ? this.pointer : undefined
  }

  /** Ignores the rest of the current press. */
  cancel(): void {
    this.press = undefined
  }
}
