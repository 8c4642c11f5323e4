import { PicketError } from '../core/errors.js'
import { type KeyName, type Param, param } from '../core/params.js'
import type { EntityHandles, NodeContext, SystemKey } from '../system/index.js'
import type { KeyColumn, WorldPoint } from './axes.js'
import type { Plane } from './plane.js'
import { Point } from './point.js'

/** The type of a parameter that takes a point, or `fromKey` of a vector or an entity key. */
export type Location = WorldPoint | KeyName<number | null>

export const LOCATION = {
  ...param.vec2(),
  expects: 'a point { x, y }, or fromKey of a vector or an entity key',
  keyKinds: ['vector', 'entity'],
} as Param<Location, false>

/** A vector or an entity key, as a position that each agent has. */
export class KeyLocation {
  private readonly plane: Plane
  private readonly handles: EntityHandles
  private readonly first: KeyColumn
  /** Absent for an entity key. */
  private readonly second: KeyColumn | undefined
  /** Only in 3D. */
  private readonly heights: KeyColumn | undefined
  private readonly isShared: boolean

  constructor(key: SystemKey, plane: Plane, handles: EntityHandles) {
    const columns = key.kind === 'entity' ? key.columns : plane.columnsOf(key)
    if (!columns) throw new PicketError(`key "${key.name}" must hold an entity, or a vector with ${plane.neededAxes}`)
    this.plane = plane
    this.handles = handles
    this.first = columns[0]!
    this.second = columns[1]
    this.heights = columns[2]
    this.isShared = key.isShared
  }

  /** The entity that the agent's key holds, or -1. */
  entityOf(agent: number): number {
    return this.second ? -1 : (this.handles.entityOf(this.first.array[this.isShared ? 0 : agent]!) ?? -1)
  }

  /** False if the key is empty, or its position is NaN. */
  read(agent: number, into: Point): boolean {
    if (!this.second) {
      const entity = this.entityOf(agent)
      return entity >= 0 && this.plane.read(entity, into)
    }
    into.x = this.first.array[this.isShared ? 0 : agent]! ?? Number.NaN
    into.y = this.second.array[this.isShared ? 0 : agent]! ?? Number.NaN
    if (this.heights) into.height = this.heights.array[this.isShared ? 0 : agent]! ?? Number.NaN
    return Number.isFinite(into.x + into.y + into.height)
  }

  /** A vector key takes the point. An entity key takes the entity, where -1 empties it. */
  write(agent: number, point: Point, entity: number): void {
    const at = this.isShared ? 0 : agent
    if (!this.second) {
      this.first.array[at] = entity < 0 ? 0 : this.handles.handleOf(entity)
      return
    }
    this.first.array[at] = point.x
    this.second.array[at] = point.y
    if (this.heights) this.heights.array[at] = point.height
  }
}

export type LocationReader = Pick<KeyLocation, 'entityOf' | 'read'>

/** A node's `LOCATION` parameter. */
export function locationOf<P>(
  node: NodeContext<P>,
  name: keyof P & string,
  plane: Plane,
  handles: EntityHandles,
): LocationReader {
  const key = node.key(name)
  if (key) return new KeyLocation(key, plane, handles)
  const point = plane.take(`"${name}"`, node.params[name] as WorldPoint, new Point())
  return {
    entityOf: () => -1,
    read(_, into) {
      into.copy(point)
      return true
    },
  }
}
