import { CellIndex } from '../spatial/cell-index.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { SystemAgents, Table } from '../system/index.js'
import type { Bodies } from './bodies.js'
import { MOVING, Walker } from './walker.js'

/** The rate, per second, at which an overlap is undone. */
const STIFFNESS = 40
/** A yielding walker stops at this overlap, as a fraction of the diameter, so that a queue does not push on its front. */
const FULL_STOP = 0.15
/** A walker never slows below this for an idle one, which could otherwise block a door for ever. */
const MIN_PACE_AT_IDLER = 0.3
/** The share of its speed with which a blocked walker steps aside. */
const SIDESTEP = 0.25
/** A waiting walker resists pushes up to this overlap, which keeps queues from jittering. */
const QUEUE_OVERLAP = 0.2
/** Pushes undo at most this fraction of an advancing walker's step, so that it gets through any passage. */
const MAX_SETBACK = 0.75
/** Bounds the work in a dense crowd: a walker is tested against at most this many others in each row of cells. */
const MAX_NEIGHBOURS = 16
/** Cells fit the largest walker, so they hold more of the smallest. This bounds how many more are tested. */
const MAX_CROWDING = 64
const GOLDEN = 0.6180339887498949

/** Pushes walkers apart, and slows those who have someone in their way. The one nearer its goal goes first. */
export class Separation {
  /** By row: the share of its speed that a walker may use in this tick. */
  pace: Float32Array = new Float32Array(0)
  dt: number = Number.NaN
  private readonly walkers: Table
  private readonly bodies: Bodies
  private readonly position: Plane
  private readonly agents: SystemAgents
  private readonly index = new CellIndex(1)
  /** By slot. */
  private radii = new Float64Array(0)
  private maxNeighbours = MAX_NEIGHBOURS
  /** x, y by slot. */
  private pushes = new Float64Array(0)
  private readonly from = new Point()
  private readonly to = new Point()
  /** From the first of a pair toward the second, of length 1. */
  private readonly normal = new Point()
  /** The sum of their radii. */
  private diameter = Number.NaN
  /** Of that pair, as a share of the diameter. */
  private overlap = Number.NaN
  /** Set by `resistPush`. */
  private maxSetback = Number.NaN

  constructor(walkers: Table, bodies: Bodies, position: Plane, agents: SystemAgents) {
    this.agents = agents
    this.walkers = walkers
    this.bodies = bodies
    this.position = position
  }

  run(): void {
    const { walkers, bodies, position } = this
    if (this.pace.length < walkers.count) this.pace = new Float32Array(walkers.entities.length)
    this.pace.fill(1)
    bodies.measure()
    if (bodies.maxRadius === 0) return
    if (this.radii.length < walkers.count) {
      this.radii = new Float64Array(walkers.entities.length)
      this.pushes = new Float64Array(2 * walkers.entities.length)
    }
    this.pushes.fill(0)
    const spread = bodies.maxRadius / bodies.minRadius
    this.maxNeighbours = (MAX_NEIGHBOURS * Math.min(MAX_CROWDING, spread * spread)) | 0
    this.index.cellSize = 2 * bodies.maxRadius
    this.index.rebuild(walkers.entities, walkers.count, position.x, position.y)
    bodies.listRadii(this.index.ranks, this.index.count, this.radii)
    this.collideNeighbours()
    this.applyPushes()
  }

  /** Tests each pair once: a walker checks the rest of its cell, the next cell, and the three below. */
  private collideNeighbours(): void {
    const { starts, mask, stride, count, buckets, ranks } = this.index
    for (let slot = 0; slot < count; slot++) {
      const bucket = buckets[ranks[slot]!]!
      const below = (bucket + stride - 1) & mask
      this.collideRange(slot, slot + 1, bucket + 2)
      this.collideRange(slot, starts[below]!, below + 3)
    }
  }

  /** The slots from `first` up to the start of a bucket, which may wrap past the end of the table. */
  private collideRange(slot: number, first: number, endBucket: number): void {
    const { starts, mask, count, xs, ys } = this.index
    const { radii, maxNeighbours } = this
    const end = endBucket > mask + 1 ? count + starts[endBucket - mask - 1]! : starts[endBucket]!
    for (let i = first; i < end && i < first + maxNeighbours; i++) {
      const other = i < count ? i : i - count
      const dx = xs[other]! - xs[slot]!
      const dy = ys[other]! - ys[slot]!
      const diameter = radii[slot]! + radii[other]!
      if (dx * dx + dy * dy < diameter * diameter && radii[slot]! * radii[other]! > 0) this.collide(slot, other)
    }
  }

  private collide(a: number, b: number): void {
    const { normal, pushes, radii } = this
    const { xs, ys, ranks } = this.index
    const diameter = radii[a]! + radii[b]!
    this.diameter = diameter
    normal.x = xs[b]! - xs[a]!
    normal.y = ys[b]! - ys[a]!
    this.overlap = 1 - Math.sqrt(normal.x * normal.x + normal.y * normal.y) / diameter
    if (this.overlap === 1) {
      // For two at one point, pick a direction that varies between pairs and does not depend on ids.
      normal.x = ((ranks[a]! * GOLDEN + ranks[b]! * 0.3) % 1) - 0.501
      normal.y = ((ranks[b]! * GOLDEN + ranks[a]! * 0.7) % 1) - 0.501
    }
    const length = Math.sqrt(normal.x * normal.x + normal.y * normal.y)
    normal.x /= length
    normal.y /= length
    // Each is pushed in proportion to the other's radius, so the smaller one moves further.
    const push = Math.min(1, STIFFNESS * this.dt) * this.overlap
    // A walker that yields must not push the other off its path.
    const onB = this.giveWay(a, b, 1) ? 0 : push * radii[a]!
    const onA = this.giveWay(b, a, -1) ? 0 : push * radii[b]!
    pushes[2 * a]! -= normal.x * onA
    pushes[2 * a + 1]! -= normal.y * onA
    pushes[2 * b]! += normal.x * onB
    pushes[2 * b + 1]! += normal.y * onB
  }

  /** `sign` turns the normal toward the other. True if it yields to a moving walker. */
  private giveWay(slot: number, other: number, sign: number): boolean {
    const { data } = this.walkers
    const { normal, pushes, pace } = this
    const row = this.index.ranks[slot]!
    const at = row * Walker.width
    if (data[at + Walker.phase] !== MOVING) return false
    const headingX = data[at + Walker.headingX]!
    const headingY = data[at + Walker.headingY]!
    const ahead = sign * (normal.x * headingX + normal.y * headingY)
    if (ahead <= 0) return false
    const isIdler = !this.isWalking(other)
    if (!isIdler && this.goesFirst(slot, other)) return false
    const blocked = Math.min(1, this.overlap / FULL_STOP)
    pace[row] = Math.min(pace[row]!, Math.max(isIdler ? MIN_PACE_AT_IDLER : 0, 1 - blocked))
    const side = sign * (normal.x * headingY - normal.y * headingX) >= 0 ? 1 : -1
    const aside = side * ahead * blocked * Math.min(SIDESTEP * data[at + Walker.speed]! * this.dt, this.diameter / 4)
    pushes[2 * slot]! -= headingY * aside
    pushes[2 * slot + 1]! += headingX * aside
    return !isIdler
  }

  private isWalking(slot: number): boolean {
    const { data } = this.walkers
    const at = this.index.ranks[slot]! * Walker.width
    const isPaused = this.agents.isPaused(this.index.entities[slot]!)
    return data[at + Walker.phase] === MOVING && data[at + Walker.speed]! > 0 && !isPaused
  }

  /** A strict order, so that walkers cannot deadlock in a cycle. */
  private goesFirst(slot: number, other: number): boolean {
    const { data } = this.walkers
    const { xs, ys, ranks } = this.index
    const ownX = data[ranks[slot]! * Walker.width + Walker.goalX]! - xs[slot]!
    const ownY = data[ranks[slot]! * Walker.width + Walker.goalY]! - ys[slot]!
    const otherX = data[ranks[other]! * Walker.width + Walker.goalX]! - xs[other]!
    const otherY = data[ranks[other]! * Walker.width + Walker.goalY]! - ys[other]!
    const lead = otherX * otherX + otherY * otherY - (ownX * ownX + ownY * ownY)
    return lead > 0 || (lead === 0 && ranks[slot]! < ranks[other]!)
  }

  private applyPushes(): void {
    const { from, to, pushes, radii, bodies } = this
    const { xs, ys, entities, ranks, count } = this.index
    for (let slot = 0; slot < count; slot++) {
      if ((pushes[2 * slot] === 0 && pushes[2 * slot + 1] === 0) || this.agents.isPaused(entities[slot]!)) continue
      const isAdvancing = this.isWalking(slot) && this.resistPush(slot)
      const dx = pushes[2 * slot]!
      const dy = pushes[2 * slot + 1]!
      const share = Math.min(1, radii[slot]! / Math.sqrt(dx * dx + dy * dy))
      from.x = xs[slot]!
      from.y = ys[slot]!
      to.x = from.x + dx * share
      to.y = from.y + dy * share
      // A wall can turn a push from the side into one from the front.
      if (bodies.mapOf(ranks[slot]!).slide(from, to) && isAdvancing && this.isSetBack(slot)) continue
      this.position.write(entities[slot]!, to)
    }
  }

  /** Cancels part of the push against a walker's heading. True if it is advancing, and false if it is waiting. */
  private resistPush(slot: number): boolean {
    const { data } = this.walkers
    const { pushes } = this
    const row = this.index.ranks[slot]!
    const headingX = data[row * Walker.width + Walker.headingX]!
    const headingY = data[row * Walker.width + Walker.headingY]!
    const setback = -(pushes[2 * slot]! * headingX + pushes[2 * slot + 1]! * headingY)
    const isAdvancing = this.pace[row]! >= MIN_PACE_AT_IDLER
    this.maxSetback = MAX_SETBACK * data[row * Walker.width + Walker.speed]! * this.dt * this.pace[row]!
    const resistible = isAdvancing ? setback : Math.min(1, STIFFNESS * this.dt) * QUEUE_OVERLAP * this.radii[slot]!
    const resisted = Math.max(0, Math.min(resistible, setback - this.maxSetback))
    pushes[2 * slot]! += headingX * resisted
    pushes[2 * slot + 1]! += headingY * resisted
    return isAdvancing
  }

  private isSetBack(slot: number): boolean {
    const { from, to } = this
    const { data } = this.walkers
    const at = this.index.ranks[slot]! * Walker.width
    return (
      (from.x - to.x) * data[at + Walker.headingX]! + (from.y - to.y) * data[at + Walker.headingY]! > this.maxSetback
    )
  }
}
