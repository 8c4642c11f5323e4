import { cos } from '../core/math.js'
import { checkedFunction, checkedNumber } from '../core/settings.js'
import { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { LineOfSight } from '../spatial/walls.js'
import type { DirectorOptions } from './api.js'
import { Claim, type Claims } from './claims.js'

/** For an enemy that has no position, or whose score is no number. */
const WORST = -1e300

/** Scores how well placed the rivals for one pool are. */
export class Placement {
  /** By claim, which is its offset in the table divided by `Claim.width`. */
  scores: Float64Array = new Float64Array(0)
  private readonly claims: Claims
  private readonly names: readonly string[]
  private readonly position: Plane
  private readonly facing: Plane | undefined
  private readonly viewCosine: number
  private readonly lineOfSight: LineOfSight | undefined
  private readonly own: DirectorOptions['score']
  private readonly eye = new Point()
  private readonly gaze = new Point()
  private readonly place = new Point()

  constructor(claims: Claims, names: readonly string[], position: Plane, options: DirectorOptions) {
    this.claims = claims
    this.names = names
    this.position = position
    this.facing = options.facing && new Plane('facing', options.facing)
    this.viewCosine = cos(
      checkedNumber('viewHalfAngle', options.viewHalfAngle ?? Math.PI / 3, { min: 0, max: Math.PI }),
    )
    this.lineOfSight = checkedFunction('lineOfSight', options.lineOfSight)
    this.own = checkedFunction('score', options.score)
  }

  /** Scores a chain of claims on one target, where `next` leads from each to the next, and -1 ends it. */
  score(first: number, next: Int32Array, target: number): void {
    if (this.scores.length < next.length) this.scores = new Float64Array(next.length)
    const { scores, claims, own } = this
    if (!own) {
      this.scoreByPlace(first, next, target)
      return
    }
    for (let claim = first; claim >= 0; claim = next[claim]!) {
      const score = own(claims.enemyAt(claim * Claim.width), target, this.names[claims.poolAt(claim * Claim.width)]!)
      scores[claim] = score >= WORST ? Math.min(score, -WORST) : WORST
    }
  }

  /** Scores the nearest rival's distance divided by the enemy's own, which does not depend on world units. */
  private scoreByPlace(first: number, next: Int32Array, target: number): void {
    const { scores, claims, position, eye, place } = this
    position.read(target, eye)
    this.facing?.read(target, this.gaze)
    let nearest = Infinity
    for (let claim = first; claim >= 0; claim = next[claim]!) {
      position.read(claims.enemyAt(claim * Claim.width), place)
      scores[claim] = place.distanceTo(eye)
      if (scores[claim]! < nearest) nearest = scores[claim]!
    }
    for (let claim = first; claim >= 0; claim = next[claim]!) {
      const away = scores[claim]!
      position.read(claims.enemyAt(claim * Claim.width), place)
      scores[claim] = away < Infinity ? (away === nearest ? 1 : nearest / away) + (this.isInView() ? 1 : 0) : WORST
    }
  }

  private isInView(): boolean {
    const { eye, gaze, place } = this
    if (this.facing) {
      const along = (place.x - eye.x) * gaze.x + (place.y - eye.y) * gaze.y
      const lengths = place.distanceTo(eye) * Math.sqrt(gaze.x * gaze.x + gaze.y * gaze.y)
      if (!(along >= (this.viewCosine - 1e-9) * lengths)) return false
    }
    return this.lineOfSight?.(eye, place) ?? true
  }
}
