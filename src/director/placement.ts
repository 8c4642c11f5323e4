import { checkedFunction, checkedNumber } from '../core/settings.js'
import { checkedHeight } from '../spatial/axes.js'
import { Cone, coneCosine } from '../spatial/cone.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { type SightRay, sightRayOf } from '../spatial/sight-ray.js'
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
  private readonly ray: SightRay | undefined
  private readonly targetHeight: number
  private readonly own: DirectorOptions['score']
  private readonly view = new Cone()
  private readonly place = new Point()

  constructor(claims: Claims, names: readonly string[], position: Plane, options: DirectorOptions) {
    this.claims = claims
    this.names = names
    this.position = position
    this.facing = position.beside('facing', options.facing)
    const halfAngle = checkedNumber('viewHalfAngle', options.viewHalfAngle ?? Math.PI / 3, { min: 0, max: Math.PI })
    this.view.cosine = coneCosine(halfAngle)
    this.view.eyeHeight = checkedHeight(position, 'eyeHeight', options.eyeHeight)
    this.targetHeight = checkedHeight(position, 'targetHeight', options.targetHeight)
    this.ray = sightRayOf(position, options.lineOfSight)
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
    const { scores, claims, position, view, place } = this
    position.read(target, view.at)
    let nearest = Infinity
    for (let claim = first; claim >= 0; claim = next[claim]!) {
      position.read(claims.enemyAt(claim * Claim.width), place)
      scores[claim] = place.distanceInSpace(view.at)
      if (scores[claim]! < nearest) nearest = scores[claim]!
    }
    this.aimView(target)
    for (let claim = first; claim >= 0; claim = next[claim]!) {
      const away = scores[claim]!
      const enemy = claims.enemyAt(claim * Claim.width)
      scores[claim] =
        away < Infinity ? (away === nearest ? 1 : nearest / away) + (this.isInView(target, enemy) ? 1 : 0) : WORST
    }
  }

  /** Raises the view from the target's position to its eye, and turns it the way that it faces. */
  private aimView(target: number): void {
    const { view, facing } = this
    view.at.height += view.eyeHeight
    if (!facing) return
    const { ahead } = view
    facing.read(target, ahead)
    view.aheadLength = Math.sqrt(ahead.x * ahead.x + ahead.y * ahead.y + ahead.height * ahead.height)
  }

  private isInView(target: number, enemy: number): boolean {
    const { view, place } = this
    this.position.read(enemy, place)
    place.height += this.targetHeight
    if (this.facing && !view.faces(place)) return false
    return this.ray?.isClear(view.at, place, target, enemy) ?? true
  }
}
