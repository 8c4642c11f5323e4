import type { Runtime } from '../../runtime/runtime.js'
import { type Columns, Plane } from '../../spatial/plane.js'

/** An entity's position, or null if it has none. */
export type Locate = (entity: number) => [x: number, y: number] | null

export function locator({ blackboard }: Runtime, position: Columns | undefined): Locate {
  const plane = position === undefined ? undefined : new Plane('position', position)
  const key = blackboard.keys.get('position')
  const columnOf = (axis: string) => (key?.type?.shared ? undefined : key?.columns[key.axes?.indexOf(axis) ?? -1])
  const [first, second] = [columnOf('x'), columnOf('y') ?? columnOf('z')]
  return (entity) => {
    const x = (plane?.x ?? first?.array)?.[entity] as number
    const y = (plane?.y ?? second?.array)?.[entity] as number
    return Number.isFinite(x) && Number.isFinite(y) ? [x, y] : null
  }
}
