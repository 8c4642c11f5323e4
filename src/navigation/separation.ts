import { CellIndex } from '../spatial/cell-index.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { SystemAgents, Table } from '../system/index.js'
import type { PathMap } from './path-map.js'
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
const GOLDEN = 0.6180339887498949

/** Pushes walkers apart, and slows those who have someone in their way. The one nearer its goal goes first. */
export class Separation {
  /** By row: the share of its speed that a walker may use in this tick. */
  pace: Float32Array = new Float32Array(0)
  dt: number = Number.NaN
  private readonly walkers: Table
  private readonly map: PathMap
  private readonly position: Plane
  private readonly agents: SystemAgents
  private readonly diameter: number
  private readonly index: CellIndex
  /** x, y by slot. */
  private pushes = new Float64Array(0)
  private readonly from = new Point()
  private readonly to = new Point()
  /** From the first of a pair toward the second, of length 1. */
  private readonly normal = new Point()
  /** Of that pair, as a share of the diameter. */
  private overlap = Number.NaN
  /** Set by `resistPush`. */
  private maxSetback = Number.NaN

  constructor(walkers: Table, map: PathMap, position: Plane, radius: number, agents: SystemAgents) {
    this.agents = agents
    this.walkers = walkers
    this.map = map
    this.position = position
    this.diameter = 2 * radius
    this.index = new CellIndex(this.diameter || 1)
  }

  run(): void {
    const { walkers, index, position } = this
    if (this.pace.length < walkers.count) {
      this.pace = new Float32Array(walkers.entities.length).fill(1)
      this.pushes = new Float64Array(this.diameter > 0 ? 2 * walkers.entities.length : 0)
    }
    if (this.diameter === 0) return
    this.pace.fill(1)
    this.pushes.fill(0)
    index.rebuild(walkers.entities, walkers.count, position.x, position.y)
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
    const end = endBucket > mask + 1 ? count + starts[endBucket - mask - 1]! : starts[endBucket]!
    for (let i = first; i < end && i < first + MAX_NEIGHBOURS; i++) {
      const other = i < count ? i : i - count
      const dx = xs[other]! - xs[slot]!
      const dy = ys[other]! - ys[slot]!
      if (dx * dx + dy * dy < this.diameter * this.diameter) this.collide(slot, other)
    }
  }

  private collide(a: number, b: number): void {
    const { normal, pushes, diameter } = this
    const { xs, ys, ranks } = this.index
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
    const push = (Math.min(1, STIFFNESS * this.dt) * this.overlap * diameter) / 2
    // A walker that yields must not push the other off its path.
    const onB = this.giveWay(a, b, 1) ? 0 : push
    const onA = this.giveWay(b, a, -1) ? 0 : push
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
    const { from, to, pushes, diameter } = this
    const { xs, ys, entities, count } = this.index
    for (let slot = 0; slot < count; slot++) {
      if ((pushes[2 * slot] === 0 && pushes[2 * slot + 1] === 0) || this.agents.isPaused(entities[slot]!)) continue
      const isAdvancing = this.isWalking(slot) && this.resistPush(slot)
      const dx = pushes[2 * slot]!
      const dy = pushes[2 * slot + 1]!
      const share = Math.min(1, diameter / 2 / Math.sqrt(dx * dx + dy * dy))
      from.x = xs[slot]!
      from.y = ys[slot]!
      to.x = from.x + dx * share
      to.y = from.y + dy * share
      // A wall can turn a push from the side into one from the front.
      if (this.map.slide(from, to) && isAdvancing && this.isSetBack(slot)) continue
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
    const resistible = isAdvancing ? setback : (Math.min(1, STIFFNESS * this.dt) * QUEUE_OVERLAP * this.diameter) / 2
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
