import { Point } from '../../spatial/point.js'
import type { Orders } from '../orders.js'
import {
  IMMOVABLE,
  IMMOVABLE_WALKING,
  isOpposed,
  isWalking,
  MEMBER,
  type Members,
  PAUSED,
  STANDING,
} from './members.js'

const Member = MEMBER

/** A walker predicts collisions from a blend of its velocity and, by this share, its preferred velocity. */
const INTENT = 0.4
/** It sidesteps a neighbour whose closest approach is within `HORIZON` seconds, and takes at least `MIN_TIME` to do so. */
const HORIZON = 1.35
const MIN_TIME = 0.1
/** Radii a second. A slower walker looks as far ahead as one of this speed, or it would touch before it looked. */
const SLOW = 5
/** The gap that it tries to pass with, in its own radii. */
const CLEARANCE = 0.2
/** How strongly it steps aside: for a walker of its size, and for one who cannot be pushed. */
const WEIGHT = 2.4
const FIXED_WEIGHT = 5
/** The most that idlers add, as a share of its speed. */
const MAX_PAST_IDLERS = 0.8
/** Two that meet head-on each shift the other by this share of their radii, so that they pick opposite sides. */
const BIAS = 0.1
/** While anyone ahead comes the other way, within this cosine, it bears to one side this strongly. So lanes form. */
const HEAD_ON_COSINE = 0.88
const LANE = 3.5
/** The share of the last sidestep that it keeps, so that it does not swerve to and fro. */
const SMOOTHING = 0.63
/** A sidestep below this share of the top speed is over. */
const NEGLIGIBLE = 0.01
/** After a stall of this many seconds at an immovable walker, it passes all such on one side. */
const COMMIT_SECONDS = 0.3

/** Looks ahead for collisions, and works out a velocity that steps aside from them. */
export class Sidesteps {
  private readonly members: Members
  private readonly orders: Orders
  /** Of the walker at hand. */
  private readonly velocity = new Point()
  private readonly sum = new Point()
  private speed = Number.NaN
  /** Below 1 for a slow walker, whose times are stretched by as much. */
  private pace = Number.NaN
  /** The part of the sum that is for idlers, as a share of its speed. */
  private pastIdlers = Number.NaN
  private meetsImmovable = false
  private meetsOncoming = false
  /** To the left of the way in which it closes on the neighbour at hand, and how far it has to go that way. */
  private readonly normal = new Point()
  private shift = Number.NaN
  /** The distance at which it would pass that neighbour. */
  private room = Number.NaN
  private readonly from = new Point()
  private readonly to = new Point()

  constructor(members: Members, orders: Orders) {
    this.members = members
    this.orders = orders
  }

  run(): void {
    const { due, table } = this.members
    for (let i = 0; i < due.count; i++) {
      if (isWalking(table.data[due.rows[i]! * Member.width + Member.kind]!)) this.plan(due.rows[i]!)
    }
  }

  private plan(row: number): void {
    const { data, count } = this.members.table
    const { velocity, sum } = this
    const at = row * Member.width
    velocity.x = (1 - INTENT) * data[at + Member.vx]! + INTENT * data[at + Member.preferredX]!
    velocity.y = (1 - INTENT) * data[at + Member.vy]! + INTENT * data[at + Member.preferredY]!
    this.speed = Math.sqrt(
      data[at + Member.preferredX]! * data[at + Member.preferredX]! +
        data[at + Member.preferredY]! * data[at + Member.preferredY]!,
    )
    this.pace = Math.min(1, this.speed / (SLOW * data[at + Member.radius]!))
    sum.x = sum.y = this.pastIdlers = 0
    this.meetsImmovable = this.meetsOncoming = false
    for (let i = 0; i < data[at + Member.neighbourCount]!; i++) {
      const other = data[at + Member.neighbours + i]! | 0
      if (other < count && other + 1 !== data[at + Member.ignored]) this.avoid(row, other * Member.width)
    }
    if (this.meetsOncoming) {
      sum.x += LANE * data[at + Member.preferredY]!
      sum.y -= LANE * data[at + Member.preferredX]!
    }
    // Idlers can be pushed. Without this bound, a slow walker might pace before a gap between them for ever.
    const aside = Math.max(-MAX_PAST_IDLERS, Math.min(MAX_PAST_IDLERS, this.pastIdlers))
    sum.x += aside * data[at + Member.preferredY]!
    sum.y -= aside * data[at + Member.preferredX]!
    if (!this.meetsImmovable) data[at + Member.side] = 0
    const x = SMOOTHING * data[at + Member.sidestepX]! + (1 - SMOOTHING) * sum.x
    const y = SMOOTHING * data[at + Member.sidestepY]! + (1 - SMOOTHING) * sum.y
    const isOver = Math.abs(x) + Math.abs(y) < NEGLIGIBLE * data[at + Member.topSpeed]!
    data[at + Member.sidestepX] = isOver ? 0 : x
    data[at + Member.sidestepY] = isOver ? 0 : y
  }

  private avoid(row: number, other: number): void {
    const { data } = this.members.table
    const { velocity, normal } = this
    const at = row * Member.width
    const kind = data[other + Member.kind]!
    const dx = data[other + Member.x]! - data[at + Member.x]!
    const dy = data[other + Member.y]! - data[at + Member.y]!
    if (!(dx * velocity.x + dy * velocity.y > 0) || !this.avoidsKind(at, kind)) return
    if (isOpposed(data, at, other, HEAD_ON_COSINE)) this.meetsOncoming = true
    const otherVx = kind === STANDING ? 0 : data[other + Member.vx]!
    const otherVy = kind === STANDING ? 0 : data[other + Member.vy]!
    // An idler moves only while it is pushed. It is passed square to the path, so that the walker never backs off.
    const closingX = kind === STANDING ? data[at + Member.preferredX]! : velocity.x - otherVx
    const closingY = kind === STANDING ? data[at + Member.preferredY]! : velocity.y - otherVy
    const closing = Math.sqrt(closingX * closingX + closingY * closingY)
    normal.x = closingY / closing
    normal.y = -closingX / closing
    const ahead = dy * normal.x - dx * normal.y
    const radius = data[at + Member.radius]!
    const otherRadius = data[other + Member.radius]!
    // A larger neighbour's edge comes sooner than its centre.
    const seconds = Math.max(0, ahead - Math.max(0, otherRadius - radius)) / closing
    const time = seconds * this.pace
    if (!(ahead > 0 && time < HORIZON)) return
    // There is no going round one who is met only at the goal, or beyond it.
    const pathLeft = data[at + Member.pathLeft]!
    if (isWalking(kind) ? seconds * this.speed > pathLeft : ahead + otherRadius > pathLeft) return
    const radii = radius + otherRadius
    const isOncoming = velocity.x * otherVx + velocity.y * otherVy < 0
    const offset = dx * normal.x + dy * normal.y - (isOncoming ? BIAS * radii : 0)
    const room = radii + CLEARANCE * radius
    if (Math.abs(offset) >= room) return
    this.shift = offset <= 0 ? offset + room : offset - room
    this.room = room
    if (!isWalking(kind)) this.chooseSide(row, kind)
    const weight = kind >= PAUSED ? FIXED_WEIGHT : (2 * WEIGHT * otherRadius) / radii
    const speed = (this.pace * weight * this.shift * (1 - time / HORIZON)) / Math.max(time, MIN_TIME)
    if (kind === STANDING) this.pastIdlers += speed / closing
    else {
      this.sum.x += normal.x * speed
      this.sum.y += normal.y * speed
    }
  }

  private avoidsKind(at: number, otherKind: number): boolean {
    const { data } = this.members.table
    if (data[at + Member.isSqueezing] !== 0) return otherKind >= IMMOVABLE
    return data[at + Member.kind] !== IMMOVABLE_WALKING || otherKind >= PAUSED
  }

  /** For a neighbour who stands still. It changes `shift` if a wall, or more immovable ones, shut the near side. */
  private chooseSide(row: number, kind: number): void {
    const { data } = this.members.table
    const at = row * Member.width
    if (kind === IMMOVABLE) {
      this.meetsImmovable = true
      if (data[at + Member.side] === 0 && data[at + Member.stall]! > COMMIT_SECONDS)
        data[at + Member.side] = this.shift > 0 ? 1 : -1
      if (data[at + Member.side]! * this.shift < 0) this.swapSides()
    }
    if (!this.isBlockedByWall(row)) return
    this.swapSides()
    if (this.isBlockedByWall(row)) this.shift = 0
    else if (kind === IMMOVABLE) data[at + Member.side] = this.shift > 0 ? 1 : -1
  }

  private swapSides(): void {
    this.shift += this.shift > 0 ? -2 * this.room : 2 * this.room
  }

  /** Whether a wall keeps it from making most of its `shift`. */
  private isBlockedByWall(row: number): boolean {
    const { data } = this.members.table
    const { from, to, normal } = this
    const at = row * Member.width
    const side = this.shift > 0 ? 1 : -1
    const needed = side * this.shift - CLEARANCE * data[at + Member.radius]!
    if (needed <= 0) return false
    this.members.readPlace(row, from)
    to.x = from.x + normal.x * side * needed
    to.y = from.y + normal.y * side * needed
    const metWall = this.orders.bodies.mapOf(row).slide(from, to)
    return metWall && side * ((to.x - from.x) * normal.x + (to.y - from.y) * normal.y) < needed / 2
  }
}
