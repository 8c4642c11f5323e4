import type { TimelineRecorder } from '../model/recorder.js'
import type { Projection } from './projection.js'

/** How near to an agent a click must be, in CSS pixels. */
const REACH = { mouse: 16, touch: 24 }
/** A press that moves further than this is a drag. */
const DRAG_THRESHOLD = 5

/** The agent nearest to a point of the canvas, if any is within `reach`. */
export function agentNear(
  recorder: TimelineRecorder,
  projection: Projection,
  x: number,
  y: number,
  reach: number,
): number | undefined {
  let nearest: number | undefined
  let minDistance = reach
  for (const entity of recorder.agents.roster.entities()) {
    const at = recorder.locate(entity)
    const onScreen = at && projection.toScreen(...at)
    const distance = onScreen ? Math.hypot(onScreen.x - x, onScreen.y - y) : Infinity
    if (distance < minDistance) [nearest, minDistance] = [entity, distance]
  }
  return nearest
}

interface PickOptions {
  readonly signal: AbortSignal
  canPick(event: PointerEvent): boolean
  onPick(entity: number): void
}

/** Listens for clicks on agents. The game still gets every event. */
export function listenForPicks(
  recorder: TimelineRecorder,
  projection: Projection,
  { signal, canPick, onPick }: PickOptions,
): void {
  let press: { x: number; y: number; entity: number | undefined } | undefined
  // The agent is found at the press, since it may have walked on by the release.
  const onDown = (event: PointerEvent): void => {
    const { clientX: x, clientY: y, pointerType } = event
    press = undefined
    if (!event.isPrimary || event.button !== 0 || !canPick(event)) return
    const { left, top } = projection.measure()
    const reach = pointerType === 'touch' ? REACH.touch : REACH.mouse
    press = { x, y, entity: agentNear(recorder, projection, x - left, y - top, reach) }
  }
  const onUp = ({ clientX, clientY }: PointerEvent): void => {
    const { x = 0, y = 0, entity = -1 } = press ?? {}
    press = undefined
    if (Math.hypot(clientX - x, clientY - y) <= DRAG_THRESHOLD && recorder.agents.roster.groupOf(entity)) onPick(entity)
  }
  projection.canvas.addEventListener('pointerdown', onDown, { signal })
  projection.canvas.addEventListener('pointerup', onUp, { signal })
}
