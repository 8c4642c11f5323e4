import { CellIndex } from '../spatial/cell-index.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { SystemAgents, Table } from '../system/index.js'
import type { PathMap } from './path-map.js'
import { MOVING, Walker } from './walker.js'

/** The share of an overlap that is undone in a second, as a rate. */
const STIFFNESS = 40
/** A walker that gives way stands still at this overlap, as a share of the diameter. So a queue builds no pressure. */
const FULL_STOP = 0.15
/** It never quite stops for someone idle, who would otherwise block a door for good. */
const LEAST_PACE_AT_IDLER = 0.3
/** The share of its speed with which a blocked walker steps aside. */
const SIDESTEP = 0.25
/** One that waits stands its ground up to this overlap, or a queue would shudder. */
const QUEUE_OVERLAP = 0.2
/** The share of its stride that pushes can take back from one that presses on, which so gets through any passage. */
const MAX_SETBACK = 0.75
/** Bounds the work in a heap. Each walker meets at most so many others from each row of cells. */
const MAX_MET = 16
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
  /** For the walker that was last braced. */
  private mostSetback = Number.NaN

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
    this.meetNeighbours()
    this.applyPushes()
  }

  /** Each pair meets once: a walker looks at the rest of its cell, the next cell, and the three below. */
  private meetNeighbours(): void {
    const { starts, mask, stride, count, buckets, ranks } = this.index
    for (let slot = 0; slot < count; slot++) {
      const bucket = buckets[ranks[slot]!]!
      const below = (bucket + stride - 1) & mask
      this.meetRun(slot, slot + 1, bucket + 2)
      this.meetRun(slot, starts[below]!, below + 3)
    }
  }

  /** The slots from `first` up to the start of a bucket, which may lie round the end of the table. */
  private meetRun(slot: number, first: number, endBucket: number): void {
    const { starts, mask, count, xs, ys } = this.index
    const end = endBucket > mask + 1 ? count + starts[endBucket - mask - 1]! : starts[endBucket]!
    for (let i = first; i < end && i < first + MAX_MET; i++) {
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
      // Any direction will do for two on one spot, if it varies between pairs and has nothing to do with ids.
      normal.x = ((ranks[a]! * GOLDEN + ranks[b]! * 0.3) % 1) - 0.501
      normal.y = ((ranks[b]! * GOLDEN + ranks[a]! * 0.7) % 1) - 0.501
    }
    const length = Math.sqrt(normal.x * normal.x + normal.y * normal.y)
    normal.x /= length
    normal.y /= length
    const push = (Math.min(1, STIFFNESS * this.dt) * this.overlap * diameter) / 2
    // Those who wait for a walker must not jostle it off its way.
    const onB = this.giveWay(a, b, 1) ? 0 : push
    const onA = this.giveWay(b, a, -1) ? 0 : push
    pushes[2 * a]! -= normal.x * onA
    pushes[2 * a + 1]! -= normal.y * onA
    pushes[2 * b]! += normal.x * onB
    pushes[2 * b + 1]! += normal.y * onB
  }

  /** `sign` turns the normal toward the other. True if it lets a walker go first. */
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
    pace[row] = Math.min(pace[row]!, Math.max(isIdler ? LEAST_PACE_AT_IDLER : 0, 1 - blocked))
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

  /** A strict order, so that no ring of walkers waits on itself. */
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
      const presses = this.isWalking(slot) && this.brace(slot)
      const dx = pushes[2 * slot]!
      const dy = pushes[2 * slot + 1]!
      const share = Math.min(1, diameter / 2 / Math.sqrt(dx * dx + dy * dy))
      from.x = xs[slot]!
      from.y = ys[slot]!
      to.x = from.x + dx * share
      to.y = from.y + dy * share
      // A wall can turn a push from the side into one from the front.
      if (this.map.slide(from, to) && presses && this.isSetBack(slot)) continue
      this.position.write(entities[slot]!, to)
    }
  }

  /** Takes some of the push from the front off a walker. True if it presses on, and false if it waits its turn. */
  private brace(slot: number): boolean {
    const { data } = this.walkers
    const { pushes } = this
    const row = this.index.ranks[slot]!
    const headingX = data[row * Walker.width + Walker.headingX]!
    const headingY = data[row * Walker.width + Walker.headingY]!
    const setback = -(pushes[2 * slot]! * headingX + pushes[2 * slot + 1]! * headingY)
    const presses = this.pace[row]! >= LEAST_PACE_AT_IDLER
    this.mostSetback = MAX_SETBACK * data[row * Walker.width + Walker.speed]! * this.dt * this.pace[row]!
    const borne = presses ? setback : (Math.min(1, STIFFNESS * this.dt) * QUEUE_OVERLAP * this.diameter) / 2
    const resisted = Math.max(0, Math.min(borne, setback - this.mostSetback))
    pushes[2 * slot]! += headingX * resisted
    pushes[2 * slot + 1]! += headingY * resisted
    return presses
  }

  private isSetBack(slot: number): boolean {
    const { from, to } = this
    const { data } = this.walkers
    const at = this.index.ranks[slot]! * Walker.width
    return (
      (from.x - to.x) * data[at + Walker.headingX]! + (from.y - to.y) * data[at + Walker.headingY]! > this.mostSetback
    )
  }
}
