import { make } from '../../dom.js'

export interface DragTarget {
  /** Shows where a release here would land. Without a point, shows nothing. */
  hover(point?: { x: number; y: number }): void
  drop(): void
}

const DRAG_THRESHOLD = 5

/** Tracks a press that may become a drag. Touch drags only by a row's handle, so that the list can still scroll. */
export function watchDrag(press: PointerEvent, caption: string, target: DragTarget): void {
  const origin = press.target as Element
  if (press.button !== 0 || (press.pointerType === 'touch' && !origin.closest('.grip'))) return
  const ghost = make('div', { class: 'ghost', popover: 'manual' }, caption)
  const dragEnd = new AbortController()
  const listening = { signal: dragEnd.signal, capture: true }
  let point = { x: press.clientX, y: press.clientY }
  let frame = 0

  // On every frame, since a list scrolls under a pointer that rests at its edge.
  const track = (): void => {
    ghost.style.translate = `${point.x + 14}px ${point.y + 10}px`
    target.hover(point)
    frame = requestAnimationFrame(track)
  }
  const move = ({ pointerId, clientX: x, clientY: y }: PointerEvent): void => {
    if (pointerId !== press.pointerId) return
    point = { x, y }
    if (frame || Math.hypot(x - press.clientX, y - press.clientY) < DRAG_THRESHOLD) return
    origin.getRootNode().appendChild(ghost)
    ghost.showPopover?.()
    track()
  }
  const end = (event: Event): void => {
    dragEnd.abort()
    cancelAnimationFrame(frame)
    ghost.remove()
    if (!frame) return
    if (event.type === 'pointerup') {
      target.hover(point)
      target.drop()
    } else event.stopPropagation()
    target.hover()
  }
  window.addEventListener('pointermove', move, listening)
  window.addEventListener('pointerup', end, listening)
  window.addEventListener('pointercancel', end, listening)
  window.addEventListener('keydown', (event) => event.key === 'Escape' && end(event), listening)
}
