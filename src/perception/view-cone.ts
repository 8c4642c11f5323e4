import { PicketError } from '../core/errors.js'
import { Cone } from '../spatial/cone.js'
import type { Columns, Plane } from '../spatial/plane.js'
import type { Senses } from './profiles.js'

/**
 * One perceiver's field of view, reused for each in turn. `at` is NaN while it is blind. `ahead` has length 1, or 0 if
 * it sees all round.
 */
export class ViewCone extends Cone {
  private readonly position: Plane
  private readonly facing: Plane | undefined

  constructor(position: Plane, facing: Columns | undefined, profiles: readonly Senses[]) {
    super()
    const narrow = profiles.find(({ halfAngle }) => halfAngle < Math.PI)
    if (narrow && facing === undefined) {
      throw new PicketError(`profiles.${narrow.name}.sight.halfAngle needs the facing columns`)
    }
    this.aheadLength = 1
    this.position = position
    this.facing = position.beside('facing', facing)
  }

  checkRoom(entity: number, senses: Senses): void {
    this.position.checkRoom(entity)
    if (senses.halfAngle < Math.PI) this.facing!.checkRoom(entity)
  }

  lacksFacing(entity: number, senses: Senses): boolean {
    if (senses.maxSeen === 0 || senses.halfAngle >= Math.PI) return false
    const { x, y, heights } = this.facing!
    return x[entity] === 0 && y[entity] === 0 && !heights?.[entity]
  }

  /** False if the entity has no position, or has a cone but no direction. Nothing is then in view. */
  aim(entity: number, senses: Senses): boolean {
    const { at, ahead } = this
    this.cosine = senses.cosine
    this.eyeHeight = senses.eyeHeight
    if (senses.halfAngle < Math.PI) {
      this.facing!.read(entity, ahead)
      const scale = 1 / Math.sqrt(ahead.x * ahead.x + ahead.y * ahead.y + ahead.height * ahead.height)
      ahead.x *= scale
      ahead.y *= scale
      // In a flat game this would keep a NaN, since `read` leaves the height alone.
      if (this.position.up !== undefined) ahead.height *= scale
    } else {
      ahead.x = 0
      ahead.y = 0
      ahead.height = 0
    }
    if (this.position.read(entity, at) && Number.isFinite(ahead.x + ahead.y)) {
      at.height += senses.eyeHeight
      return true
    }
    at.x = Number.NaN
    return false
  }
}
