import type { InspectorSession } from '../model/session.js'
import { bodyAt, distanceTo } from './body.js'
import type { Projection } from './projection.js'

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
