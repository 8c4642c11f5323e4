import { distance } from 'picket-ai'
import { createNeighbourGrid } from 'picket-ai/spatial'
import { pointAt } from '../../scaffold/field.js'
import { kindOf, OGRE, type Units } from './units.js'

/** Two bodies overlap when they are closer than this share of their radii. Any less is only a touch. */
const OVERLAP = 0.9

/** Returns a function that lists the units which overlap another now. */
export function createOverlapFinder(units: Units): () => number[] {
  const { agents, position } = units
  const grid = createNeighbourGrid({ position, cellSize: 2 * OGRE.radius })
  const near: number[] = []
  return () => {
    grid.rebuild(agents)
    return agents.filter((unit) => {
      const [at, { radius }] = [pointAt(position, unit), kindOf(units, unit)]
      const overlaps = (other: number): boolean =>
        other !== unit && distance(at, pointAt(position, other)) < OVERLAP * (radius + kindOf(units, other).radius)
      return grid.inRadius(at, radius + OGRE.radius, near).some(overlaps)
    })
  }
}
