import type { Agents } from '../../runtime/agents.js'
import { type Columns, Plane } from '../../spatial/plane.js'

/** An entity's position, or null if it has none. */
export type Locate = (entity: number) => [x: number, y: number] | null

export function locator({ blackboard }: Agents, position: Columns | undefined): Locate {
  const plane = position === undefined ? undefined : new Plane('position', position)
  const key = blackboard.keys.get('position')
  const laneOf = (axis: string) => (key?.type?.shared ? undefined : key?.lanes[key.axes?.indexOf(axis) ?? -1])
  const [first, second] = [laneOf('x'), laneOf('y') ?? laneOf('z')]
  return (entity) => {
    const x = (plane?.x ?? first?.column)?.[entity] as number
    const y = (plane?.y ?? second?.column)?.[entity] as number
    return Number.isFinite(x) && Number.isFinite(y) ? [x, y] : null
  }
}
