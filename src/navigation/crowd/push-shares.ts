import { IMMOVABLE, isOpposed, MEMBER, type Members, PAUSED, STANDING, WALKING } from './members.js'

const Member = MEMBER

/** The one with further to go takes this many times as much of a push. It is more once both have stalled, or doors jam. */
const YIELD_RATIO = 1.15
const JAMMED_RATIO = 1.9
const JAMMED_SECONDS = 1
const IDLER_RATIO = 2.2
/** Two are opposed if the cosine between their ways is below minus this. Then the one that gives way takes every push. */
const OPPOSED = 0.6
/** Between these two overlaps the ratio moves to `CRUSH_RATIO`, so that little of a crowd's weight reaches its front. */
const CRUSH_FROM = 0.04
const CRUSH_TO = 0.15
const CRUSH_RATIO = 3

/** Divides the push between two walkers who touch, by their sizes and by who has the right of way. */
export class PushShares {
  /** Set it before `divide`, as a share of their radii. */
  overlap: number = Number.NaN
  /** Set by `divide`. Both are 0 if neither can be pushed. */
  a: number = Number.NaN
  b: number = Number.NaN
  private readonly members: Members

  constructor(members: Members) {
    this.members = members
  }

  /** `a` and `b` are where their rows start. */
  divide(a: number, b: number): void {
    const { data } = this.members.table
    const kindA = data[a + Member.kind]! | 0
    const kindB = data[b + Member.kind]! | 0
    if (kindA >= PAUSED || kindB >= PAUSED) {
      const takesB = this.givesWayTo(b, kindA)
      this.a = this.givesWayTo(a, kindB) ? (takesB ? 0.5 : 1) : 0
      this.b = takesB ? 1 - this.a : 0
      return
    }
    const yieldsA = kindA === kindB ? data[a + Member.yielding]! > data[b + Member.yielding]! : kindA === STANDING
    const first = yieldsA ? b : a
    const radiusRatio = data[first + Member.radius]! / data[a + b - first + Member.radius]!
    // The first one's part of a push, for each part that the other takes, if they are of one size.
    let part = kindA === kindB ? 1 : 1 / IDLER_RATIO
    if (data[first + Member.isSqueezing] !== 0) part = 0
    else if (kindA === WALKING && kindB === WALKING) {
      const isJammed = data[a + Member.stall]! > JAMMED_SECONDS && data[b + Member.stall]! > JAMMED_SECONDS
      part = isOpposed(data, a, b, OPPOSED) ? 0 : isJammed ? 1 / JAMMED_RATIO : 1 / YIELD_RATIO
      if (this.overlap > CRUSH_FROM)
        part += (1 / CRUSH_RATIO - part) * Math.min(1, (this.overlap - CRUSH_FROM) / (CRUSH_TO - CRUSH_FROM))
    }
    const share = part / (part + radiusRatio * radiusRatio)
    this.a = yieldsA ? 1 - share : share
    this.b = 1 - this.a
  }

  /** For a pair of whom at least one is paused or immovable. */
  private givesWayTo(at: number, otherKind: number): boolean {
    const { data } = this.members.table
    const kind = data[at + Member.kind]!
    if (kind === PAUSED || kind === IMMOVABLE || otherKind < PAUSED) return false
    return otherKind !== PAUSED || data[at + Member.isSqueezing] === 0
  }
}
