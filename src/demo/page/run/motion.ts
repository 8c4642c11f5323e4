import { createPoints, type Points } from '../../scaffold/field.js'
import type { Simulation } from '../../scaffold/scene.js'
import type { Drawing } from '../../scaffold/view.js'

type Headings = NonNullable<Drawing['headings']>

/**
 * The renderer turns an agent the way that it has seen it move. This turns those that it has not seen: after a load or
 * a rewind, or when the camera reaches them in a pause.
 */
export class Motion {
  private readonly simulation: Simulation
  private readonly headings: Headings
  private readonly before: Points
  /** The tick that started from the positions in `before`. */
  private tick = -1

  constructor(simulation: Simulation, headings: Headings) {
    this.simulation = simulation
    this.headings = headings
    this.before = createPoints(simulation.position.x.length)
  }

  /** Call it before each tick, with the number that it will have. */
  remember(tick: number): void {
    this.before.x.set(this.simulation.position.x)
    this.before.y.set(this.simulation.position.y)
    this.tick = tick
  }

  /** Turns every agent the way that it moved in this tick, unless that is unknown or done already. */
  turnAll(tick: number): void {
    if (tick !== this.tick) return
    this.tick = -1
    const { agents, position } = this.simulation
    for (const agent of agents) {
      const dx = position.x[agent]! - this.before.x[agent]!
      const dy = position.y[agent]! - this.before.y[agent]!
      if (dx * dx + dy * dy > 0) this.headings.set(agent, Math.atan2(dy, dx))
    }
  }

  save(): number[] {
    return this.simulation.agents.map((agent) => Math.round(this.headings.get(agent) * 1000) / 1000)
  }

  load(angles: readonly number[]): void {
    for (const [index, agent] of this.simulation.agents.entries()) this.headings.set(agent, angles[index]!)
  }
}
