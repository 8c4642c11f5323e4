import { describe, PicketError } from '../core/errors.js'
import type { Vec2 } from '../core/math.js'

/**
 * Carries a distance to the method that returns it. That keeps the method so short that V8 inlines it even into a
 * caller that has no room left for others. Returned from a real call, the distance would be boxed.
 */
const measured = /* @__PURE__ */ new Float64Array(1)

/**
 * A point to reuse, with x and y on the ground. Hot code passes these, because a fraction passed to a function that is
 * not inlined is boxed on the heap. It is a class because `{ x, y }` shares its hidden class with
 * `{ x: column, y: column }`, and so boxes too.
 */
export class Point implements Vec2 {
  x: number = Number.NaN
  y: number = Number.NaN
  /** Always 0 in a flat game. It starts as NaN so that V8 stores it as a fraction from the first. */
  height: number = Number.NaN

  constructor() {
    this.height = 0
  }

  copy(from: Point): this {
    this.x = from.x
    this.y = from.y
    this.height = from.height
    return this
  }

  /** `copy` for plain objects on the ground. Kept apart, because code that has met other shapes boxes what it reads. */
  adopt(from: Readonly<Vec2>): this {
    this.x = from.x
    this.y = from.y
    return this
  }

  /** Returns `point` if it is a `Point`. Otherwise checks it, copies it into this one and returns that. */
  orCopyOf(name: string, point: Readonly<Vec2>): Point {
    if (point instanceof Point) return point
    checkPoint(name, point)
    return this.adopt(point)
  }

  /** Along the ground. */
  distanceTo(other: Point): number {
    this.measureOnGround(other)
    return measured[0]!
  }

  /** With the difference in height. */
  distanceInSpace(other: Point): number {
    this.measureInSpace(other)
    return measured[0]!
  }

  isFinite(): boolean {
    return Number.isFinite(this.x) && Number.isFinite(this.y) && Number.isFinite(this.height)
  }

  private measureOnGround(other: Point): void {
    const dx = this.x - other.x
    const dy = this.y - other.y
    measured[0] = Math.sqrt(dx * dx + dy * dy)
  }

  private measureInSpace(other: Point): void {
    const dx = this.x - other.x
    const dy = this.y - other.y
    const dh = this.height - other.height
    measured[0] = Math.sqrt(dx * dx + dy * dy + dh * dh)
  }
}

export function isFinitePoint(point: Readonly<Vec2>): boolean {
  return Number.isFinite(point.x) && Number.isFinite(point.y)
}

/** Accepts NaN, which stands for no position. A missing axis is a mistake. */
export function isPoint(point: Readonly<Vec2> | undefined): point is Readonly<Vec2> {
  // Not `point?.x`: a fraction that may be undefined is boxed, on every ray.
  if (point === undefined || point === null) return false
  return typeof point.x === 'number' && typeof point.y === 'number'
}

export function checkPoint(name: string, point: Readonly<Vec2>): void {
  if (!isPoint(point)) throw new PicketError(`${name} must be a point { x, y }, got ${describe(point)}`)
}
