import { PicketError } from '../core/errors.js'
import { type Columns, Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { Senses } from './profiles.js'

/** One perceiver's position and field of view. It is reused for each in turn. */
export class ViewCone {
  /** NaN while the perceiver is blind. */
  readonly at: Point = new Point()
  /** Of length 1, or 0 for a perceiver that sees all round. */
  readonly ahead: Point = new Point()
  private cosine = Number.NaN
  private readonly position: Plane
  private readonly facing: Plane | undefined

  constructor(position: Plane, facing: Columns | undefined, profiles: readonly Senses[]) {
    const narrow = profiles.find(({ halfAngle }) => halfAngle < Math.PI)
    if (narrow && facing === undefined) {
      throw new PicketError(`profiles.${narrow.name}.sight.halfAngle needs the facing columns`)
    }
    this.position = position
    this.facing = facing === undefined ? undefined : new Plane('facing', facing)
  }

  checkRoom(entity: number, senses: Senses): void {
    this.position.checkRoom(entity)
    if (senses.halfAngle < Math.PI) this.facing!.checkRoom(entity)
  }

  /** False if the entity has no position, or has a cone but no direction. Nothing is then in view. */
  aim(entity: number, senses: Senses): boolean {
    const { at, ahead } = this
    this.cosine = senses.cosine
    if (senses.halfAngle < Math.PI) {
      this.facing!.read(entity, ahead)
      const scale = 1 / Math.sqrt(ahead.x * ahead.x + ahead.y * ahead.y)
      ahead.x *= scale
      ahead.y *= scale
    } else {
      ahead.x = 0
      ahead.y = 0
    }
    if (this.position.read(entity, at) && Number.isFinite(ahead.x + ahead.y)) return true
    at.x = Number.NaN
    return false
  }

  /** Whether the point lies in the cone, at any distance. */
  faces(point: Point): boolean {
    const dx = point.x - this.at.x
    const dy = point.y - this.at.y
    return dx * this.ahead.x + dy * this.ahead.y >= this.cosine * Math.sqrt(dx * dx + dy * dy)
  }
}
