import { make, setText } from '../../dom.js'
import type { Drop } from '../model/placement.js'

export interface Point {
  readonly x: number
  readonly y: number
}

/** What a release would do, or why it would do nothing. */
export interface DragNote {
  readonly text: string
  readonly isRefused: boolean
}

export interface DragTarget {
  /** Shows where a release here would land. Without a point, shows nothing. */
  hover(point?: Point): DragNote | undefined
  drop(): void
}

const DRAG_THRESHOLD = 5
const LONG_PRESS_MS = 350

/** `label` is that of the node under the pointer. */
export function noteOf({ side, refusal }: Drop, label: string): DragNote {
  return { text: refusal ?? `${side} ${label}`, isRefused: refusal !== undefined }
}

/** In a list, a finger drags only by a row's handle, so that the list can still scroll. */
export function dragsInList({ pointerType, target }: PointerEvent): boolean {
  return pointerType !== 'touch' || (target as Element).closest('.grip') !== null
}

/** Tracks a press that may become a drag. With `onLongPress`, it becomes one only if it first rests for a moment. */
export function watchDrag(press: PointerEvent, caption: string, target: DragTarget, onLongPress?: () => void): void {
  if (press.button !== 0) return
  const root = (press.target as Element).getRootNode()
  const noteLine = make('small')
  const ghost = make('div', { class: 'ghost', popover: 'manual' }, caption, noteLine)
  const dragEnd = new AbortController()
  const listening = { signal: dragEnd.signal, capture: true }
  let point = { x: press.clientX, y: press.clientY }
  let frame = 0

  // On every frame, since the view scrolls under a pointer that rests at its edge.
  const track = (): void => {
    const note = target.hover(point)
    setText(noteLine, note?.text ?? '')
    ghost.classList.toggle('refused', note?.isRefused === true)
    const x = Math.max(0, Math.min(point.x + 14, innerWidth - ghost.offsetWidth))
    // A finger would cover what is below it.
    const y = press.pointerType === 'touch' ? point.y - ghost.offsetHeight - 36 : point.y + 18
    ghost.style.translate = `${x}px ${y}px`
    frame = requestAnimationFrame(track)
  }
  const start = (): void => {
    root.appendChild(ghost)
    ghost.showPopover?.()
    track()
  }
  const pickUp = (): void => {
    onLongPress!()
    start()
  }
  const timer = onLongPress && setTimeout(pickUp, LONG_PRESS_MS)
  const end = (drops: boolean): void => {
    dragEnd.abort()
    clearTimeout(timer)
    cancelAnimationFrame(frame)
    ghost.remove()
    if (!frame) return
    if (drops) {
      target.hover(point)
      target.drop()
    }
    target.hover()
  }
  const move = ({ pointerId, clientX: x, clientY: y }: PointerEvent): void => {
    if (pointerId !== press.pointerId) return
    point = { x, y }
    if (frame || Math.hypot(x - press.clientX, y - press.clientY) < DRAG_THRESHOLD) return
    if (onLongPress) end(false)
    else start()
  }
  const cancelByKey = (event: KeyboardEvent): void => {
    // Undo would change the tree under the drag.
    if (event.key !== 'Escape' && !event.ctrlKey && !event.metaKey) return
    if (frame && event.key === 'Escape') event.stopPropagation()
    end(false)
  }
  window.addEventListener('pointermove', move, listening)
  window.addEventListener('pointerup', ({ pointerId }) => end(pointerId === press.pointerId), listening)
  window.addEventListener('pointercancel', () => end(false), listening)
  // A second finger makes it a pinch.
  window.addEventListener('pointerdown', () => end(false), listening)
  window.addEventListener('keydown', cancelByKey, listening)
}
