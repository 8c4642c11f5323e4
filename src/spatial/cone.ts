import { cos } from '../core/math.js'
import { Point } from './point.js'

/** For a cone's `cosine`. The slack keeps the cone's edge inside it, despite rounding. */
export function coneCosine(halfAngle: number): number {
  return cos(halfAngle) - 1e-9
}

/** A field of view. Its numbers are fields, because fractions would be boxed as arguments. */
export class Cone {
  /** The eye. */
  readonly at: Point = new Point()
  readonly ahead: Point = new Point()
  aheadLength: number = Number.NaN
  /** Of the half angle. */
  cosine: number = Number.NaN
  /** How far the eye is above the viewer's position. */
  eyeHeight: number = Number.NaN

  /** Whether the point lies in the cone, at any distance. */
  faces(point: Point): boolean {
    const { at, ahead } = this
    const dx = point.x - at.x
    const dy = point.y - at.y
    const dh = point.height - at.height
    const along = dx * ahead.x + dy * ahead.y + dh * ahead.height
    if (along >= this.cosine * (Math.sqrt(dx * dx + dy * dy + dh * dh) * this.aheadLength)) return true
    return dh < 0 && this.eyeHeight > 0 && this.facesFromLower(point)
  }

  /** A point below the eye is also tried from lower down the body, or a short target could stand unseen at its feet. */
  private facesFromLower(point: Point): boolean {
    const { at, ahead } = this
    const dx = point.x - at.x
    const dy = point.y - at.y
    const dh = Math.min(0, point.height - at.height + this.eyeHeight)
    const along = dx * ahead.x + dy * ahead.y + dh * ahead.height
    return along >= this.cosine * (Math.sqrt(dx * dx + dy * dy + dh * dh) * this.aheadLength)
  }
}
