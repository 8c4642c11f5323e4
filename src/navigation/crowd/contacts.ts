import { resized } from '../../core/arrays.js'
import { offsetsOf } from '../../system/index.js'
import type { Orders } from '../orders.js'
import { IMMOVABLE, isWalking, JUST_MOVED, MAX_RETURNS, MEMBER, type Members, STANDING, WALKING } from './members.js'
import { PushShares } from './push-shares.js'
import { WEDGED_SECONDS } from './stalls.js'

const Member = MEMBER

const Contact = offsetsOf({
  /** From `a` toward `b`, of length 1. */
  normalX: 'number',
  normalY: 'number',
  /** The speed at which the two have to part. It is negative if they may still close. */
  parting: 'number',
  /** The share of any shortfall in that speed that each walker corrects in one iteration. */
  gainA: 'number',
  gainB: 'number',
})

const ITERATIONS = 4
/** Both are multiples of `easeTime`, so that they suit any unit. A step shorter than `FULL_STEP` corrects less overlap. */
const LOOK_AHEAD = 0.55
const FULL_STEP = 0.22
/** As shares of their radii: the gap that walkers keep, and the overlap that idlers put up with so as to come to rest. */
const SKIN = 0.06
const SLOP = 0.01
/** Rigid bodies cannot overlap, so who gives way has to be settled before they touch. */
const BODY_SKIN = 0.2
/** A pair this much further apart counts as touching, since it may be pushed together within the step. */
const MARGIN = 0.05
/** Between idlers, overlap beyond this counts half, or they would coast on well past touching. */
const DEEP = 0.12
/** Idlers who overlap by more than this do not come to rest, unless they are wedged. */
const CROWDED = 0.04
/** A walker that has stalled for so many seconds keeps this share of its last velocity. */
const DAMP_SECONDS = 0.1
const DAMPING = 0.33
/** The size of the skew in `add`, as a share of their radii. */
const SKEW = 0.2
const GOLDEN_RATIO = 0.6180339887498949

/** Changes the velocities of walkers who are about to overlap. */
export class Contacts {
  private readonly members: Members
  private readonly orders: Orders
  private readonly shares: PushShares
  private readonly skin: number
  private contacts = new Float64Array(64 * Contact.width)
  /** For each contact, where the rows of `a` and `b` start. */
  private pairs = new Int32Array(64 * 2)
  private count = 0
  private hasImmovable = false

  constructor(members: Members, orders: Orders, hasPhysics: boolean) {
    this.members = members
    this.orders = orders
    this.shares = new PushShares(members)
    this.skin = hasPhysics ? BODY_SKIN : SKIN
  }

  run(): void {
    const { awake } = this.members
    this.count = 0
    this.hasImmovable = false
    for (let i = 0; i < awake.count; i++) this.collect(awake.rows[i]!)
    if (this.count === 0) return
    for (let i = 0; i < ITERATIONS; i++) for (let contact = 0; contact < this.count; contact++) this.solve(contact)
    for (let i = 0; i < awake.count; i++) this.damp(awake.rows[i]! * Member.width)
    // These come last, so that a crowd cannot press anyone into an immovable walker.
    for (let contact = 0; contact < this.count && this.hasImmovable; contact++) this.solveImmovable(contact)
  }

  private collect(row: number): void {
    const { data, count } = this.members.table
    const a = row * Member.width
    const found = data[a + Member.neighbourCount]! | 0
    if (found === 0) return
    const x = data[a + Member.x]!
    const y = data[a + Member.y]!
    const vx = data[a + Member.vx]!
    const vy = data[a + Member.vy]!
    const radius = data[a + Member.radius]!
    const scale = 1 + this.skin + MARGIN
    const lookAhead = Math.max(this.members.dt, LOOK_AHEAD * data[a + Member.easeTime]!)
    for (let i = 0; i < found; i++) {
      const other = data[a + Member.neighbours + i]! | 0
      if (other >= count || other === row) continue
      const b = other * Member.width
      const dx = data[b + Member.x]! - x
      const dy = data[b + Member.y]! - y
      const squared = dx * dx + dy * dy
      const reach = scale * (radius + data[b + Member.radius]!)
      const closing = (vx - data[b + Member.vx]!) * dx + (vy - data[b + Member.vy]!) * dy
      // With no square root, this takes in a few more than will come within reach.
      if (squared - 2 * lookAhead * Math.max(0, closing) >= reach * reach) continue
      data[a + Member.isTouching] = 1
      if (!this.isCountedBy(other, row)) this.add(row, other)
    }
  }

  /** A pair who list each other is taken once, by the earlier. */
  private isCountedBy(other: number, row: number): boolean {
    const { data } = this.members.table
    const at = other * Member.width
    if (other > row || data[at + Member.easeTime] === 0) return false
    for (let i = data[at + Member.neighbourCount]! | 0; i > 0; i--)
      if (data[at + Member.neighbours + i - 1] === row) return true
    return false
  }

  private add(row: number, other: number): void {
    const { members, shares } = this
    const { data } = members.table
    const a = row * Member.width
    const b = other * Member.width
    if (data[b + Member.radius] === 0 || this.passesThrough(a, other) || this.passesThrough(b, row)) return
    let dx = data[b + Member.x]! - data[a + Member.x]!
    let dy = data[b + Member.y]! - data[a + Member.y]!
    const radii = data[a + Member.radius]! + data[b + Member.radius]!
    const distance = Math.sqrt(dx * dx + dy * dy)
    // A small skew separates two walkers at one point, and breaks up a straight row that is pressed against a wall.
    const isSkewed = dx * dy === 0 && distance < (1 - CROWDED) * radii
    if (isSkewed) {
      dx += (((row * GOLDEN_RATIO + other * 0.3) % 1) - 0.501) * SKEW * radii
      dy += (((other * GOLDEN_RATIO + row * 0.7) % 1) - 0.501) * SKEW * radii
    }
    const length = isSkewed ? Math.sqrt(dx * dx + dy * dy) : distance
    const kindA = data[a + Member.kind]! | 0
    const kindB = data[b + Member.kind]! | 0
    const isAtRest = data[b + Member.easeTime] === 0
    const isIdle = kindA === STANDING && kindB === STANDING
    const ownEase = data[a + Member.easeTime]!
    const otherEase = isAtRest ? ownEase : data[b + Member.easeTime]!
    const easeTime = isIdle ? Math.max(ownEase, otherEase) : Math.min(ownEase, otherEase)
    const gain = Math.min(1, members.dt / (FULL_STEP * easeTime))
    const depth = radii - distance + (isWalking(kindA) || isWalking(kindB) ? this.skin : -SLOP) * radii
    const slack = isIdle ? Math.max(0, depth - DEEP * radii) / 2 : 0
    shares.overlap = 1 - distance / radii
    shares.divide(a, b)
    this.noteEffects(a, other)
    if (2 * this.count === this.pairs.length) {
      this.pairs = resized(this.pairs, 4 * this.count)
      this.contacts = resized(this.contacts, 2 * this.count * Contact.width)
    }
    const { contacts, pairs } = this
    const at = this.count * Contact.width
    pairs[2 * this.count] = a
    pairs[2 * this.count++ + 1] = b
    contacts[at + Contact.normalX] = dx / length
    contacts[at + Contact.normalY] = dy / length
    contacts[at + Contact.parting] = (depth - slack) / Math.max(members.dt, LOOK_AHEAD * easeTime)
    contacts[at + Contact.gainA] = gain * shares.a
    contacts[at + Contact.gainB] = isAtRest ? 0 : gain * shares.b
    if (kindA >= IMMOVABLE || kindB >= IMMOVABLE) this.hasImmovable = true
  }

  private passesThrough(at: number, other: number): boolean {
    const { data } = this.members.table
    if (data[at + Member.ignored] === other + 1) return true
    const isForcingReturn = data[at + Member.returns]! >= MAX_RETURNS && data[at + Member.kind] === WALKING
    return isForcingReturn && data[other * Member.width + Member.kind]! < IMMOVABLE
  }

  /** What a contact does besides pushing. */
  private noteEffects(a: number, other: number): void {
    const { data } = this.members.table
    const { overlap } = this.shares
    const b = other * Member.width
    const kindA = data[a + Member.kind]!
    const kindB = data[b + Member.kind]!
    if (overlap > 0) data[a + Member.isPressed] = data[b + Member.isPressed] = 1
    if (overlap > -this.skin && kindA + kindB === STANDING + WALKING) {
      // An idler does not come to rest, or go back to its slot, while a walker is getting past it.
      const idler = kindA === STANDING ? a : b
      data[idler + Member.stall] = data[idler + Member.stuck] = 0
      data[idler + Member.resumeVx] = data[idler + Member.resumeVy] = 0
      if (data[a + b - idler + Member.returns] === 0) data[idler + Member.returns] = 0
    }
    if (overlap > CROWDED && kindA === STANDING && data[a + Member.stuck]! < WEDGED_SECONDS) data[a + Member.stall] = 0
    if (data[b + Member.easeTime] !== 0 || kindB === IMMOVABLE) return
    // One at rest gives way from the next step on. An idler that stands still wakes nobody, or none would ever rest.
    const isMoving =
      isWalking(kindA) || (kindA === IMMOVABLE && (data[a + Member.vx] !== 0 || data[a + Member.vy] !== 0))
    if (!isMoving && (overlap <= 2 * SLOP || data[a + Member.stall]! >= JUST_MOVED)) return
    this.orders.wake(other)
    data[b + Member.stuck] = kindA === STANDING ? data[a + Member.stuck]! : 0
  }

  private solve(contact: number): void {
    const { data } = this.members.table
    const { contacts, pairs } = this
    const a = pairs[2 * contact]!
    const b = pairs[2 * contact + 1]!
    const at = contact * Contact.width
    const normalX = contacts[at + Contact.normalX]!
    const normalY = contacts[at + Contact.normalY]!
    const ax = data[a + Member.vx]!
    const ay = data[a + Member.vy]!
    const bx = data[b + Member.vx]!
    const by = data[b + Member.vy]!
    const shortfall = contacts[at + Contact.parting]! - (bx - ax) * normalX - (by - ay) * normalY
    if (shortfall <= 0) return
    const onA = shortfall * contacts[at + Contact.gainA]!
    const onB = shortfall * contacts[at + Contact.gainB]!
    data[a + Member.vx] = ax - normalX * onA
    data[a + Member.vy] = ay - normalY * onA
    data[b + Member.vx] = bx + normalX * onB
    data[b + Member.vy] = by + normalY * onB
  }

  /** In a jam, each push is answered by one back in the next step. Keeping some of the last velocity stops that shudder. */
  private damp(at: number): void {
    const { data } = this.members.table
    if (data[at + Member.stall]! < DAMP_SECONDS || data[at + Member.kind] !== WALKING) return
    data[at + Member.vx]! += (data[at + Member.lastVx]! - data[at + Member.vx]!) * DAMPING
    data[at + Member.vy]! += (data[at + Member.lastVy]! - data[at + Member.vy]!) * DAMPING
  }

  /** Corrects the whole shortfall of a contact with an immovable walker. */
  private solveImmovable(contact: number): void {
    const { data } = this.members.table
    const { contacts, pairs } = this
    const a = pairs[2 * contact]!
    const b = pairs[2 * contact + 1]!
    const at = contact * Contact.width
    const gains = contacts[at + Contact.gainA]! + contacts[at + Contact.gainB]!
    if (gains === 0 || (data[a + Member.kind]! < IMMOVABLE && data[b + Member.kind]! < IMMOVABLE)) return
    contacts[at + Contact.gainA]! /= gains
    contacts[at + Contact.gainB]! /= gains
    this.solve(contact)
    if (contacts[at + Contact.parting]! <= 0) return
    const sign = contacts[at + Contact.gainA]! > 0 ? 1 : -1
    data[(sign > 0 ? a : b) + Member.blockerX]! += sign * contacts[at + Contact.normalX]!
    data[(sign > 0 ? a : b) + Member.blockerY]! += sign * contacts[at + Contact.normalY]!
  }
}
