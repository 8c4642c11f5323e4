import { Point } from '../../../spatial/point.js'
import type { LinkKind } from '../../api.js'

/** In walkers' heights a second squared, which makes it the Earth's for a person, in any unit. */
const GRAVITY = 5.5
/** A drop goes this share of the way out before it falls. */
const LEDGE = 0.8
/** A jump rises over its higher end by this share of its length, and from this share of a walker's height to all of it. */
const ARC = 0.2
const MIN_ARC = 0.25
/** A jump flies at most this many times as fast as the walker walks. */
const MAX_JUMP_SPEED = 2

/** The course of a walker across a link: straight to `from`, and then in a shape that suits its kind. */
export class LinkTrack {
  /** Fill these in, and call `plan`. Without a kind, it is a straight line. */
  readonly start: Point = new Point()
  readonly from: Point = new Point()
  readonly to: Point = new Point()
  kind: LinkKind | undefined = undefined
  speed: number = Number.NaN
  /** The time to `read`. */
  seconds: number = Number.NaN
  /** Set by `plan`. */
  duration: number = Number.NaN
  private readonly headroom: number = Number.NaN
  private approach = Number.NaN
  /** The seconds of its two parts: up and down, out and down, or up and over. */
  private first = Number.NaN
  private second = Number.NaN
  private top = Number.NaN

  constructor(headroom: number) {
    this.headroom = headroom
  }

  plan(): void {
    const { from, to, speed, headroom } = this
    const length = from.distanceTo(to)
    const rise = to.height - from.height
    if (this.kind === 'drop' && rise >= 0) this.kind = 'jump'
    if (this.kind === 'jump') {
      this.top = Math.max(from.height, to.height) + Math.min(headroom, Math.max(MIN_ARC * headroom, ARC * length))
      const up = Math.sqrt((2 * (this.top - from.height)) / (GRAVITY * headroom))
      const down = Math.sqrt((2 * (this.top - to.height)) / (GRAVITY * headroom))
      const stretch = Math.max(1, length / (MAX_JUMP_SPEED * speed * (up + down)))
      this.first = up * stretch
      this.second = down * stretch
    } else if (this.kind === 'drop') {
      this.first = (LEDGE * length) / speed
      this.second = Math.sqrt((-2 * rise) / (GRAVITY * headroom))
    } else if (this.kind === 'ladder') {
      this.first = (rise > 0 ? rise : length) / speed
      this.second = (rise > 0 ? length : -rise) / speed
    } else {
      this.first = from.distanceInSpace(to) / speed
      this.second = 0
    }
    this.approach = this.start.distanceTo(from) / speed
    this.duration = this.approach + this.first + this.second
  }

  read(into: Point): Point {
    const { start, from, to, first, second } = this
    if (this.seconds >= this.duration) return into.copy(to)
    const time = this.seconds - this.approach
    if (time < 0) {
      const share = this.seconds / this.approach
      into.x = start.x + share * (from.x - start.x)
      into.y = start.y + share * (from.y - start.y)
      into.height = start.height + share * (from.height - start.height)
      return into
    }
    const a = time < first ? time / first : 1
    const b = time < first ? 0 : (time - first) / second
    const rise = to.height - from.height
    let across = time / (first + second)
    if (this.kind === 'jump') {
      into.height = this.top - (this.top - from.height) * (1 - a) * (1 - a) - (this.top - to.height) * b * b
    } else if (this.kind === 'drop') {
      across = LEDGE * a + (1 - LEDGE) * b
      into.height = from.height + rise * b * b
    } else if (this.kind === 'ladder') {
      across = rise > 0 ? b : a
      into.height = from.height + rise * (rise > 0 ? a : b)
    } else into.height = from.height + rise * across
    into.x = from.x + across * (to.x - from.x)
    into.y = from.y + across * (to.y - from.y)
    return into
  }
}
