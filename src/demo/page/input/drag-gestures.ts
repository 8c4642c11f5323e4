import { distance, type Vec2 } from 'picket-ai'
import type { Viewport } from 'pixi-viewport'
import type { Gesture } from '../../scaffold/view-tools.js'
import { rounded } from './rounded.js'

/** In CSS pixels: how far a press moves before it is a drag, and how far a tap may miss. */
const MOUSE = { threshold: 5, reach: 3 }
const FINGER = { threshold: 10, reach: 8 }

interface Listeners {
  isActive(): boolean
  onTap(gesture: Gesture): void
  onDrag(gesture: Gesture, isFirst: boolean): void
  onDragEnd(gesture: Gesture): void
}

interface Press {
  readonly pointerId: number
  readonly screen: Vec2
  readonly from: Vec2
  readonly isSecondary: boolean
  isDrag: boolean
}

/** Taps and drags on the field, by one finger or by the left or right button. A second finger cancels them. */
export class DragGestures {
  private readonly viewport: Viewport
  private press: Press | undefined
  /** Kept in screen space, so that it stays under a resting mouse while the camera moves. */
  private pointer: (Vec2 & { isMouse: boolean; hasShift: boolean }) | undefined

  constructor(canvas: HTMLCanvasElement, viewport: Viewport, listeners: Listeners) {
    this.viewport = viewport
    const track = ({ clientX, clientY, pointerType, shiftKey }: PointerEvent): Vec2 => {
      const { left, top } = canvas.getBoundingClientRect()
      this.pointer = { x: clientX - left, y: clientY - top, isMouse: pointerType === 'mouse', hasShift: shiftKey }
      return this.pointer
    }
    canvas.addEventListener('pointerdown', (event) => {
      this.cancel()
      // A click with Alt is the inspector's.
      if (!listeners.isActive() || !event.isPrimary || event.altKey || ![0, 2].includes(event.button)) return
      const { pointerId, button } = event
      const screen = track(event)
      canvas.setPointerCapture(pointerId)
      this.press = { pointerId, screen, from: this.toWorld(screen), isSecondary: button === 2, isDrag: false }
    })
    canvas.addEventListener('pointermove', (event) => {
      if (!event.isPrimary) return
      const [screen, { press }] = [track(event), this]
      if (press?.pointerId !== event.pointerId) return
      const isFirst = !press.isDrag
      press.isDrag ||= distance(press.screen, screen) > (event.pointerType === 'mouse' ? MOUSE : FINGER).threshold
      if (press.isDrag) listeners.onDrag(this.drag!, isFirst)
    })
    canvas.addEventListener('pointerup', (event) => {
      const { press } = this
      if (press?.pointerId !== event.pointerId) return
      track(event)
      const gesture = this.gestureOf(press)
      this.cancel()
      if (press.isDrag) listeners.onDragEnd(gesture)
      else listeners.onTap({ ...gesture, to: gesture.from })
    })
    canvas.addEventListener('pointerleave', ({ isPrimary }) => {
      if (isPrimary) this.pointer = this.press = undefined
    })
    canvas.addEventListener('contextmenu', (event) => {
      if (listeners.isActive()) event.preventDefault()
    })
    addEventListener('blur', () => this.cancel())
  }

  get drag(): Gesture | undefined {
    return this.press?.isDrag ? this.gestureOf(this.press) : undefined
  }

  /** The tap that a click would make, while a mouse is over the field. */
  get hover(): Gesture | undefined {
    return this.pointer?.isMouse ? this.gestureOf({ from: this.toWorld(this.pointer), isSecondary: false }) : undefined
  }

  /** Ignores the rest of the current press. */
  cancel(): void {
    this.press = undefined
  }

  private gestureOf({ from, isSecondary }: Pick<Press, 'from' | 'isSecondary'>): Gesture {
    const pointer = this.pointer!
    const reach = (pointer.isMouse ? MOUSE : FINGER).reach / this.viewport.scale.x
    return { from, to: this.toWorld(pointer), isSecondary, hasShift: pointer.hasShift, reach }
  }

  private toWorld({ x, y }: Vec2): Vec2 {
    return rounded(this.viewport.toWorld(x, y))
  }
}
