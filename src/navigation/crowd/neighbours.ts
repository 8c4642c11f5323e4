import { Point } from '../../spatial/point.js'
import type { Orders } from '../orders.js'
import { type BandIndex, MemberIndex } from './member-index.js'
import { isWalking, JUST_MOVED, MAX_NEIGHBOURS, MEMBER, type Members } from './members.js'

const Member = MEMBER

/** Seconds between one walker's searches for neighbours, and between rebuilds of the index. */
export const SEARCH_INTERVAL = 0.1
/** Fast walkers who overlap also search whenever they may have moved this many radii, or they would stack. */
const MAX_DRIFT = 0.95
/** A walker searches as far as it walks in this many seconds, within these bounds in radii. */
const RANGE_SECONDS = 0.75
const MIN_RANGE = 3
const MAX_RANGE = 24
/** Bounds the work in a dense crowd: of a row of cells that holds more walkers, only an even sample is tested. */
const MAX_SAMPLE = 48
/** One who stands higher than this share of another's height is on a floor above. */
const OVERHEAD = 0.9

/** Keeps a list of each walker's nearest neighbours. Walkers take turns to search, so that no tick does it all. */
export class Neighbours {
  readonly index: MemberIndex
  private readonly members: Members
  private readonly orders: Orders
  private readonly centre = new Point()
  /** Of the walker at hand: its nearest so far, and the gap within which another would join them. */
  private readonly rows = new Int32Array(MAX_NEIGHBOURS + 1)
  private readonly gaps = new Float64Array(MAX_NEIGHBOURS + 1)
  private found = 0
  private maxGap = Number.NaN
  private radius = Number.NaN

  constructor(members: Members, orders: Orders) {
    this.members = members
    this.orders = orders
    this.index = new MemberIndex(members)
  }

  run(): void {
    const { members } = this
    const { awake, due, index: state } = members
    const { data, entities, count } = members.table
    // Rows take their turns in order, and the index is rebuilt for each round.
    const first = state.turn * count
    state.turn += Math.min(1, members.dt / SEARCH_INTERVAL)
    const end = state.turn * count
    const hasDrifted = state.drift >= MAX_DRIFT
    if (state.turn >= 1 || state.isStale !== 0 || hasDrifted) this.reindex()
    if (state.turn >= 1) state.turn--
    due.clear(entities.length)
    let fastest = 0
    for (let i = 0; i < awake.count; i++) {
      const row = awake.rows[i]!
      const at = row * Member.width
      const hasRadius = data[at + Member.radius] !== 0
      const isPressed = hasRadius && data[at + Member.isPressed] !== 0
      const isDue = (row >= first && row < end) || row + count < end || (hasRadius && data[at + Member.range] === 0)
      if (isPressed) fastest = Math.max(fastest, data[at + Member.topSpeed]! / data[at + Member.radius]!)
      if (isDue) due.push(row)
      if (isDue ? hasRadius : isPressed && hasDrifted) this.findNeighbours(row)
    }
    // Summed on every step, or V8 would first meet the sum in a dense crowd, and compile this method again.
    state.drift = (hasDrifted ? 0 : state.drift) + fastest * members.dt
    if (!(fastest * SEARCH_INTERVAL > MAX_DRIFT)) state.drift = 0
  }

  /** It also wakes anyone at rest whom the game has moved. */
  private reindex(): void {
    const { members, orders } = this
    const { data, entities, count } = members.table
    const { x, y } = orders.position
    let hasChanged = members.index.isStale !== 0
    for (let row = 0, at = 0; row < count; row++, at += Member.width) {
      const nowX = x[entities[row]!]!
      const nowY = y[entities[row]!]!
      if (nowX === data[at + Member.indexedX] && nowY === data[at + Member.indexedY]) continue
      const isPlaced = Number.isFinite(nowX + nowY)
      if (!isPlaced && Number.isNaN(data[at + Member.indexedX])) continue
      data[at + Member.indexedX] = isPlaced ? nowX : Number.NaN
      data[at + Member.indexedY] = isPlaced ? nowY : Number.NaN
      const isAsLeft =
        Math.fround(nowX) === Math.fround(data[at + Member.x]!) &&
        Math.fround(nowY) === Math.fround(data[at + Member.y]!)
      if (!isAsLeft) orders.straightLine.wake(row)
      hasChanged = true
    }
    members.index.isStale = 0
    if (hasChanged) this.index.rebuild()
  }

  private findNeighbours(row: number): void {
    const { data } = this.members.table
    const at = row * Member.width
    const radius = data[at + Member.radius]!
    const reach =
      isWalking(data[at + Member.kind]!) || data[at + Member.stall]! < JUST_MOVED
        ? RANGE_SECONDS * data[at + Member.topSpeed]!
        : 0
    const range = Math.max(MIN_RANGE * radius, Math.min(MAX_RANGE * radius, reach))
    this.centre.x = data[at + Member.indexedX]!
    this.centre.y = data[at + Member.indexedY]!
    this.radius = radius
    this.maxGap = data[at + Member.range] === 0 ? range : Math.min(range, data[at + Member.range]!)
    this.found = data[at + Member.isPressed] = 0
    for (let i = 0; i < this.index.count; i++) this.search(this.index.bands[i]!, row)
    for (let i = 0; i < this.found; i++) data[at + Member.neighbours + i] = this.rows[i]!
    data[at + Member.neighbourCount] = this.found
    // In a dense crowd, the next search need reach little further than this one's last neighbour.
    data[at + Member.range] = this.found === MAX_NEIGHBOURS ? Math.max(0, this.maxGap) + radius / 2 : range
  }

  private search(band: BandIndex, row: number): void {
    const { index } = band
    index.radius = this.radius + this.maxGap + band.maxRadius
    const runs = index.cover(this.centre)
    for (let i = 0; i < 2 * runs; i += 2) {
      if (index.runs[i] !== index.runs[i + 1]) this.scan(band, row, index.runs[i]!, index.runs[i + 1]!)
    }
  }

  private scan(band: BandIndex, row: number, first: number, end: number): void {
    const { xs, ys, entities } = band.index
    const { radii } = band
    const { rows, gaps, radius } = this
    const { x, y } = this.centre
    const { hasFloors } = this.orders.bodies
    let { found, maxGap } = this
    const step = end - first > MAX_SAMPLE ? Math.ceil((end - first) / MAX_SAMPLE) | 0 : 1
    for (let slot = step === 1 ? first : first + (row % step); slot < end; slot += step) {
      const dx = xs[slot]! - x
      const dy = ys[slot]! - y
      const otherRadius = radii[slot]!
      const limit = radius + otherRadius + maxGap
      if (!(dx * dx + dy * dy < limit * limit) || entities[slot] === row) continue
      if (hasFloors && !this.shareFloor(row, entities[slot]!)) continue
      const gap = Math.sqrt(dx * dx + dy * dy) - radius - otherRadius
      // A large walker touches more than its list holds, so the small ones have to be awake to list it.
      if (2 * otherRadius < radius && gap < otherRadius) this.wakeIfMoving(row, entities[slot]!)
      let i = found
      for (; i > 0 && gaps[i - 1]! > gap; i--) {
        gaps[i] = gaps[i - 1]!
        rows[i] = rows[i - 1]!
      }
      gaps[i] = gap
      rows[i] = entities[slot]!
      if (found < MAX_NEIGHBOURS) found++
      if (found === MAX_NEIGHBOURS) maxGap = gaps[MAX_NEIGHBOURS - 1]!
    }
    this.found = found
    this.maxGap = maxGap
  }

  private shareFloor(row: number, other: number): boolean {
    const { position, bodies } = this.orders
    const { entities } = this.members.table
    const rise = position.heights![entities[other]!]! - position.heights![entities[row]!]!
    return rise === 0 || Math.abs(rise) < OVERHEAD * bodies.mapOf(rise > 0 ? row : other).floors!.headroom
  }

  private wakeIfMoving(row: number, other: number): void {
    const { data } = this.members.table
    const at = row * Member.width
    if (data[at + Member.vx] !== 0 || data[at + Member.vy] !== 0) this.orders.wake(other)
  }
}
