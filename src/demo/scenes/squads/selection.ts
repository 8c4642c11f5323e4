import { distance, type Vec2 } from 'picket-ai'
import { pointAt } from '../../scaffold/field.js'
import { kindOf, type Units } from './units.js'

export function selectedUnits({ agents, isSelected }: Units): number[] {
  return agents.filter((unit) => isSelected[unit])
}

/** The units whose bodies reach into the box between two corners. */
export function unitsInBox(units: Units, a: Readonly<Vec2>, b: Readonly<Vec2>): number[] {
  const clamp = (value: number, p: number, q: number): number =>
    Math.max(Math.min(p, q), Math.min(Math.max(p, q), value))
  return units.agents.filter((unit) => {
    const at = pointAt(units.position, unit)
    return distance(at, { x: clamp(at.x, a.x, b.x), y: clamp(at.y, a.y, b.y) }) <= kindOf(units, unit).radius
  })
}

/** The unit whose body is nearest to a point, and the gap to it, which is negative inside the body. */
export function nearestUnit(units: Units, point: Readonly<Vec2>): { unit: number; gap: number } {
  return units.agents
    .map((unit) => ({ unit, gap: distance(pointAt(units.position, unit), point) - kindOf(units, unit).radius }))
    .reduce((best, next) => (next.gap < best.gap ? next : best))
}

export function centreOf({ position }: Units, group: readonly number[]): Vec2 {
  const mean = (column: Float32Array): number => group.reduce((sum, unit) => sum + column[unit]!, 0) / group.length
  return { x: mean(position.x), y: mean(position.y) }
}
