import type { Vec2, Vec3 } from '../core/math.js'
import { checkedFunction } from '../core/settings.js'
import { warnOnce } from '../system/index.js'
import type { Axes } from './axes.js'
import type { Point } from './point.js'

/** Whether nothing stands between two points. The points are reused, so do not keep them. */
export type LineOfSight = (from: Readonly<Vec2>, to: Readonly<Vec2>) => boolean

/**
 * A game's ray cast: whether nothing stands between two points, which are reused. A physics ray should ignore the
 * bodies of the two entities. Where an end is a mere point, as in a query, its entity is null.
 */
export type SightTest<P extends Vec2 = Vec2, Entity = number> = (
  from: Readonly<P>,
  to: Readonly<P>,
  viewer: Entity,
  target: Entity,
) => boolean

/** Marks the `lineOfSight` of walls, which wants points on the ground whatever the game's axes are. */
export const ON_GROUND: unique symbol = Symbol()

/** Points to hand to a game. As classes they have hidden classes of their own, and so never box. */
export class Reused2 implements Vec2 {
  x: number = Number.NaN
  y: number = Number.NaN
}

export class Reused3 extends Reused2 implements Vec3 {
  z: number = Number.NaN
}

/** Undefined if the game gave no `lineOfSight`. */
export function sightRayOf(axes: Axes, test: SightTest<never, never> | undefined): SightRay | undefined {
  return checkedFunction('lineOfSight', test) && new SightRay(axes, test as SightTest<Vec2, number | null>)
}

/** Calls a game's `lineOfSight` with points on the game's axes. */
export class SightRay {
  private readonly axes: Axes
  private readonly test: SightTest<Vec2, number | null>
  private readonly isOnGround: boolean
  private readonly from: Vec2
  private readonly to: Vec2

  constructor(axes: Axes, test: SightTest<Vec2, number | null>) {
    const Reused = axes.up ? Reused3 : Reused2
    this.axes = axes
    // A flat game's function of two points may have an optional parameter of its own, which an entity must not fill.
    const takesPoints = !axes.up && (test.length === 2 || test.length === 3)
    if (takesPoints && test.length === 3)
      warnOnce('without "up", lineOfSight gets entities only if it declares all four parameters')
    this.test = takesPoints ? (from, to) => (test as LineOfSight)(from, to) : test
    this.isOnGround = ON_GROUND in test
    this.from = new Reused()
    this.to = new Reused()
  }

  isClear(from: Point, to: Point, viewer: number | null, target: number | null): boolean {
    const { axes, test } = this
    if (this.isOnGround) return test(from, to, viewer, target)
    return test(axes.export(from, this.from), axes.export(to, this.to), viewer, target)
  }
}
