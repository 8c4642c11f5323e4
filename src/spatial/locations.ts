import type { Lane } from '../compiler/ops.js'
import type { Vec2 } from '../core/math.js'
import { type KeyName, type Param, param } from '../core/params.js'
import type { EntityRefs } from '../runtime/entity-refs.js'
import type { Key } from '../runtime/key.js'
import type { Scope } from '../runtime/scope.js'
import type { Plane } from './plane.js'
import { Point } from './point.js'

/** The type of a parameter that takes a point, or `fromKey` of a vector or an entity key. */
export type Location = Readonly<Vec2> | KeyName<number | null>

export const LOCATION: Param = { ...param.vec2(), keyKinds: ['vector', 'entity'] }
/** The name of a key for a node to write. */
export const VECTOR_KEY: Param = { ...param.key(), keyKinds: ['vector'] }

/** A vector or an entity key, as a place that each agent has. */
export class KeyPlace {
  private readonly plane: Plane
  private readonly refs: EntityRefs
  private readonly first: Lane
  /** Absent for an entity key. */
  private readonly second: Lane | undefined
  private readonly isShared: boolean

  /** `refuse` is for a key that holds no place. */
  constructor(key: Key, plane: Plane, refs: EntityRefs, refuse: (cause: string) => never) {
    const lanes =
      key.kind === 'entity'
        ? key.lanes
        : (plane.lanesOf(key) ?? refuse(`key "${key.name}" must hold an entity, or a vector with x and y or z`))
    this.plane = plane
    this.refs = refs
    this.first = lanes[0]!
    this.second = lanes[1]
    this.isShared = key.type?.shared === true
  }

  /** The entity that the agent's key holds, or -1. */
  entityOf(agent: number): number {
    return this.second ? -1 : (this.refs.entityOf(this.first.column[this.isShared ? 0 : agent] as number) ?? -1)
  }

  /** False if the key is empty, or its place is NaN. */
  read(agent: number, into: Point): boolean {
    if (!this.second) {
      const entity = this.entityOf(agent)
      return entity >= 0 && this.plane.read(entity, into)
    }
    into.x = (this.first.column[this.isShared ? 0 : agent] as number) ?? Number.NaN
    into.y = (this.second.column[this.isShared ? 0 : agent] as number) ?? Number.NaN
    return Number.isFinite(into.x + into.y)
  }

  /** A vector key takes the point. An entity key takes the entity, where -1 empties it. */
  write(agent: number, point: Point, entity: number): void {
    const at = this.isShared ? 0 : agent
    if (!this.second) {
      this.first.column[at] = entity < 0 ? 0 : this.refs.handleOf(entity)
      return
    }
    this.first.column[at] = point.x
    this.second.column[at] = point.y
  }
}

export type Place = Pick<KeyPlace, 'entityOf' | 'read'>

/** The key that a node's parameter names. */
export function keyPlaceOf(scope: Scope, name: string, plane: Plane): KeyPlace {
  return new KeyPlace(scope.key(name)!, plane, scope.host.blackboard.refs, (cause) => scope.refuse(cause))
}

/** A node's `LOCATION` parameter. */
export function placeOf(scope: Scope, name: string, plane: Plane): Place {
  if (scope.key(name)) return keyPlaceOf(scope, name, plane)
  const point = new Point().adopt(scope.args[name] as Vec2)
  return {
    entityOf: () => -1,
    read(_, into) {
      into.copy(point)
      return true
    },
  }
}
