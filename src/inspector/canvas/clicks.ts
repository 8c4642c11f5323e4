import type { Picker } from './picking.js'

/** How near to an agent a click must be, in CSS pixels. */
const REACH = { mouse: 16, touch: 24 }
/** A press that moves further than this is a drag. */
const DRAG_THRESHOLD = 5
/** What else a browser sends for one click or tap. */
const OTHER_EVENTS = ['mousedown', 'touchstart', 'mouseup', 'touchend', 'click']

interface PickOptions {
  readonly signal: AbortSignal
  /** Whether a click that selects is kept from the game. */
  readonly consumes: boolean
  canPick(event: PointerEvent): boolean
  onPick(entity: number): void
}

/** Listens for clicks on agents. A press that is kept from the game reaches it after all if it turns into a drag. */
export function listenForPicks(picker: Picker, { signal, consumes, canPick, onPick }: PickOptions): void {
  const { projection, session } = picker
  const { canvas } = projection
  let press: { x: number; y: number; entity: number } | undefined
  /** The events of this press that the game has not had. */
  let held: Event[] | undefined
  let isHandingOver = false

  const handOver = (): void => {
    const events = held ?? []
    press = held = undefined
    isHandingOver = true
    for (const event of events) canvas.dispatchEvent(new (event.constructor as typeof Event)(event.type, event))
    isHandingOver = false
  }
  const hold = (event: Event): void => {
    held?.push(event)
    if (held) event.stopImmediatePropagation()
  }
  const isDrag = ({ clientX, clientY }: PointerEvent): boolean =>
    press !== undefined && Math.hypot(clientX - press.x, clientY - press.y) > DRAG_THRESHOLD
  // On the window and in the capture phase, to come before the game's own listeners.
  const listen = <E extends Event>(type: string, listener: (event: E) => void): void => {
    const onEvent = (event: Event): unknown =>
      !isHandingOver && event.composedPath().includes(canvas) && listener(event as E)
    const root = canvas.getRootNode()
    const target =
      root instanceof ShadowRoot && root.mode === 'closed' ? root : (canvas.ownerDocument.defaultView ?? canvas)
    target.addEventListener(type, onEvent, { signal, capture: true, passive: true })
  }

  // The agent is found at the press, since it may have walked on by the release.
  listen('pointerdown', (event: PointerEvent) => {
    const { clientX: x, clientY: y, pointerType } = event
    // A second finger makes it a pinch.
    if (press && !event.isPrimary) handOver()
    press = held = undefined
    if (!event.isPrimary || event.button !== 0 || !canPick(event)) return
    const { left, top } = projection.measure()
    const entity = picker.agentAt(x - left, y - top, pointerType === 'touch' ? REACH.touch : REACH.mouse)
    if (entity === undefined) return
    press = { x, y, entity }
    held = consumes ? [] : undefined
    hold(event)
  })
  listen('pointermove', (event: PointerEvent) => {
    // With no button down, the press ended off the canvas.
    if (event.buttons === 0 && press) press = held = undefined
    else if (isDrag(event)) handOver()
  })
  listen('pointercancel', () => {
    press = held = undefined
  })
  listen('pointerup', (event: PointerEvent) => {
    if (isDrag(event)) handOver()
    const { entity = -1 } = press ?? {}
    press = undefined
    hold(event)
    if (session.recorder.runtime.agents.groupOf(entity)) onPick(entity)
  })
  for (const type of OTHER_EVENTS) listen(type, hold)
}
