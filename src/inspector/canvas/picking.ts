import type { InspectorSession } from '../model/session.js'
import { bodyAt, distanceTo } from './body.js'
import type { Projection } from './projection.js'

/** How near to an agent a click must be, in CSS pixels. */
const REACH = { mouse: 16, touch: 24 }
/** A press that moves further than this is a drag. */
const DRAG_THRESHOLD = 5

/** Finds agents by where they are on the screen. */
export class Picker {
  readonly session: InspectorSession
  readonly projection: Projection
  private readonly agentHeight: number

  constructor(session: InspectorSession, projection: Projection, agentHeight: number) {
    this.session = session
    this.projection = projection
    this.agentHeight = agentHeight
  }

  /**
   * The frontmost agent whose body covers a point of the canvas; or if the selected one does, the next behind it, since
   * the game may be hiding the floor in front. Failing that, the nearest within `reach`.
   */
  agentAt(x: number, y: number, reach: number): number | undefined {
    const { recorder, entity: selected } = this.session
    const covering: { entity: number; depth: number }[] = []
    let nearest: number | undefined
    let minDistance = reach
    for (const entity of recorder.runtime.agents.entities()) {
      const at = recorder.locate(entity)
      const body = at && bodyAt(this.projection, at, this.agentHeight)
      if (!body) continue
      const distance = distanceTo(body, x, y) - body.radius
      if (distance < 0) covering.push({ entity, depth: body.feet.depth })
      if (distance < minDistance) [nearest, minDistance] = [entity, distance]
    }
    if (covering.length === 0) return nearest
    covering.sort((a, b) => a.depth - b.depth)
    return covering[(covering.findIndex(({ entity }) => entity === selected) + 1) % covering.length]!.entity
  }
}

interface PickOptions {
  readonly signal: AbortSignal
  canPick(event: PointerEvent): boolean
  onPick(entity: number): void
}

/** Listens for clicks on agents. The game still gets every event. */
export function listenForPicks(picker: Picker, { signal, canPick, onPick }: PickOptions): void {
  const { projection, session } = picker
  let press: { x: number; y: number; entity: number | undefined } | undefined
  // The agent is found at the press, since it may have walked on by the release.
  const onDown = (event: PointerEvent): void => {
    const { clientX: x, clientY: y, pointerType } = event
    press = undefined
    if (!event.isPrimary || event.button !== 0 || !canPick(event)) return
    const { left, top } = projection.measure()
    const reach = pointerType === 'touch' ? REACH.touch : REACH.mouse
    press = { x, y, entity: picker.agentAt(x - left, y - top, reach) }
  }
  const onUp = ({ clientX, clientY }: PointerEvent): void => {
    const { x = 0, y = 0, entity = -1 } = press ?? {}
    press = undefined
    if (Math.hypot(clientX - x, clientY - y) <= DRAG_THRESHOLD && session.recorder.runtime.agents.groupOf(entity))
      onPick(entity)
  }
  projection.canvas.addEventListener('pointerdown', onDown, { signal })
  projection.canvas.addEventListener('pointerup', onUp, { signal })
}
