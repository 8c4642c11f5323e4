import { createNeighbourGrid } from 'picket-ai/spatial'
import type { Engine } from './engines.js'
import { RADIUS, type Rooms, SPEED } from './scenarios.js'

const LIMIT_SECONDS = 120
/** Two overlap when their centres are nearer than this. */
const OVERLAP = 0.9 * 2 * RADIUS
/** A step slower than this is no part of a reversal. */
const CREEP = 0.05 * SPEED

export interface Outcome {
  /** Until 95% had arrived. */
  readonly seconds: number
  /** Those who had not arrived after two minutes. */
  readonly stranded: number
  /** In percent of agent ticks, until the last arrives. A reversal turns by over a right angle from the step before. */
  readonly overlap: number
  readonly reversal: number
}

/** Plays everyone's trip once. */
export function playOut({ agents, position }: Rooms, engine: Engine, dt: number): Outcome {
  const grid = createNeighbourGrid({ position, cellSize: 2 * OVERLAP })
  const motions = agents.map((entity) => ({ x: position.x[entity]!, y: position.y[entity]!, dx: 0, dy: 0 }))
  const near: number[] = []
  const isStep = (dx: number, dy: number): boolean => dx * dx + dy * dy > (CREEP * dt) ** 2
  let [ticks, overlaps, reversals, seconds, stranded] = [0, 0, 0, Infinity, agents.length]
  for (const index of agents.keys()) engine.send(index)
  while (stranded > 0 && ticks++ * dt < LIMIT_SECONDS) {
    engine.tick(dt)
    engine.readBack?.()
    grid.rebuild(agents)
    stranded = 0
    motions.forEach((motion, index) => {
      const dx = position.x[agents[index]!]! - motion.x
      const dy = position.y[agents[index]!]! - motion.y
      if (dx * motion.dx + dy * motion.dy < 0 && isStep(dx, dy) && isStep(motion.dx, motion.dy)) reversals++
      Object.assign(motion, { x: motion.x + dx, y: motion.y + dy, dx, dy })
      if (grid.inRadius(motion, OVERLAP, near).length > 1) overlaps++
      if (!engine.hasArrived(index)) stranded++
    })
    if (stranded <= 0.05 * agents.length) seconds = Math.min(seconds, ticks * dt)
  }
  const percent = 100 / (ticks * agents.length)
  return {
    seconds: Math.min(seconds, LIMIT_SECONDS),
    stranded,
    overlap: overlaps * percent,
    reversal: reversals * percent,
  }
}
