import type { Vec3 } from '../../../core/math.js'
import { Point } from '../../../spatial/point.js'
import { offsetsOf } from '../../../system/index.js'
import type { LinkCrossing, LinkKind } from '../../api.js'
import { CROSSING, type Crossings, type CrossingsHost } from '../../links.js'
import { type PathMap, snapBody } from '../../path-map.js'
import { Flag, linkAhead, WALKER } from '../../walker.js'
import type { FloorMap } from './floor-map.js'
import type { LinkData } from './level-data.js'
import { LinkTrack } from './link-track.js'
import { linkIndexOf } from './portal-graph.js'

const Walker = WALKER

const Crossing = offsetsOf(CROSSING)

/** A crossing's `stage`. The game has yet to hear of one that has `BEGUN`. */
const BEGUN = 0
const GLIDING = 1
const TAKEN_OVER = 2
const HANDED_BACK = 3

/** Its `points`. */
const START = 0
const FROM = 1
const TO = 2
const LAST = 3

/** A body has landed within so many radii of the link's end, and this share of a walker's height. */
const LANDING_RADII = 2.5
const LANDING_HEIGHT = 0.15
/** The share of those that is left to a walker that can glide exactly to the end. */
const WITHOUT_PHYSICS = 0.1
/** A body that is this many seconds late is stuck. */
const MAX_LATE = 3
/** A body that lags behind the track makes up for it at this many times its speed. */
const CATCH_UP = 2
/** Once its order has ended, a walker that the game has not moved for this many seconds is taken back. */
const MAX_HANGING = 1
/** A walker that the game has moved this many radii off its course has been put somewhere else. */
const OFF_COURSE = 5

/** Takes walkers across off-mesh links, whatever becomes of their orders meanwhile. */
export class LinkCrossings implements Crossings {
  private readonly host: CrossingsHost
  private readonly links: readonly LinkData[]
  private readonly map: FloorMap
  private readonly track: LinkTrack
  private readonly here = new Point()
  private readonly there = new Point()
  private readonly before = new Point()

  constructor(host: CrossingsHost, links: readonly LinkData[], map: FloorMap) {
    this.host = host
    this.links = links
    this.map = map
    this.track = new LinkTrack(map.headroom)
  }

  begin(row: number, map: PathMap): void {
    const { here, there } = this
    const { table, walkers, position, velocity, agents } = this.host
    const walker = row * Walker.width
    const entity = walkers.entities[row]!
    const { id, from, to } = (map as FloorMap).links.get(linkAhead(walkers.data, walker))!
    const at = table.add(entity) * Crossing.width
    position.read(entity, here)
    table.data[at + Crossing.link] = id
    table.data[at + Crossing.speed] = walkers.data[walker + Walker.speed]!
    table.data[at + Crossing.radius] = map.clearance
    if (velocity && snapBody(map, there.copy(here))) table.data[at + Crossing.offset] = here.height - there.height
    this.write(at, FROM, from)
    this.write(at, TO, to)
    this.restartTrack(at, entity)
    walkers.data[walker + Walker.flags]! |= Flag.Crossing
    walkers.data[walker + Walker.cornerCount] = 0
    const length = from.distanceTo(to)
    if (length > 0) {
      walkers.data[walker + Walker.headingX] = (to.x - from.x) / length
      walkers.data[walker + Walker.headingY] = (to.y - from.y) / length
    }
    agents.wake(entity)
  }

  announce(): void {
    const { table, onLink } = this.host
    // The game may remove walkers, or end their crossings, from its callback.
    for (let index = table.count - 1; index >= 0; index = Math.min(index, table.count) - 1) {
      if (table.data[index * Crossing.width + Crossing.stage] !== BEGUN) continue
      const entity = table.entities[index]!
      this.restartTrack(index * Crossing.width, entity)
      if (onLink) this.callOnLink(entity, onLink)
      else table.data[index * Crossing.width + Crossing.stage] = GLIDING
    }
  }

  step(row: number, clock: { readonly dt: number }): void {
    const { table, walkers, velocity } = this.host
    const entity = walkers.entities[row]!
    const at = table.rowOf(entity) * Crossing.width
    const stage = table.data[at + Crossing.stage]!
    if (stage === BEGUN || clock.dt === 0) return
    if (stage === TAKEN_OVER) this.checkTakenOver(at, entity, clock)
    else if (velocity) this.steerBody(at, entity, clock)
    else this.glide(at, entity, clock)
  }

  noteAbort(entity: number): void {
    const { table } = this.host
    table.data[table.rowOf(entity) * Crossing.width + Crossing.isAborted] = 1
  }

  readLanding(entity: number, into: Point): void {
    this.read(this.host.table.rowOf(entity) * Crossing.width, TO, into)
  }

  kindOf(entity: number): LinkKind {
    return this.linkAt(this.host.table.rowOf(entity) * Crossing.width).kind
  }

  describe(entity: number): LinkCrossing | undefined {
    const { table, position } = this.host
    const at = table.rowOf(entity) * Crossing.width
    if (at < 0) return undefined
    const { kind, name } = this.linkAt(at)
    const { from, to, seconds, duration } = this.trackAt(at)
    return {
      kind,
      name: name ?? undefined,
      from: position.toWorld(from) as Vec3,
      to: position.toWorld(to) as Vec3,
      progress: seconds > 0 ? Math.min(1, seconds / duration) : 0,
      isTakenOver: table.data[at + Crossing.stage] === TAKEN_OVER,
    }
  }

  handBack(entity: number): void {
    const { table } = this.host
    const at = table.rowOf(entity) * Crossing.width
    if (at < 0 || table.data[at + Crossing.stage] !== TAKEN_OVER) return
    table.data[at + Crossing.stage] = HANDED_BACK
    table.data[at + Crossing.waited] = 0
    if (!this.restartTrack(at, entity) || this.hasLanded(at) || (this.isOffCourse(at) && this.isOnFloor()))
      this.land(entity, false)
    else this.write(at, FROM, this.here)
  }

  cutShort(entity: number): void {
    const { table, position, velocity } = this.host
    const at = table.rowOf(entity) * Crossing.width
    if (at < 0) return
    if (!velocity && this.readFeet(at, entity) && !this.isOffCourse(at))
      position.writeWithHeight(entity, this.read(at, TO, this.there))
    this.land(entity, false)
  }

  /** It counts as taken over during the call, so that the game can finish it from there. */
  private callOnLink(entity: number, onLink: NonNullable<CrossingsHost['onLink']>): void {
    const { table } = this.host
    const crossing = this.describe(entity)!
    let isTaken = false
    table.data[table.rowOf(entity) * Crossing.width + Crossing.stage] = TAKEN_OVER
    try {
      isTaken = onLink(entity, crossing) === true
    } finally {
      const at = table.rowOf(entity) * Crossing.width
      if (at >= 0 && isTaken) this.halt(entity)
      else if (at >= 0 && table.data[at + Crossing.stage] === TAKEN_OVER) table.data[at + Crossing.stage] = GLIDING
    }
  }

  private glide(at: number, entity: number, clock: { readonly dt: number }): void {
    const { table, position } = this.host
    // A mere nudge by the game is undone, or the walker would be left in the air.
    const limit = OFF_COURSE * table.data[at + Crossing.radius]!
    if (!(this.readFeet(at, entity) && this.here.distanceInSpace(this.read(at, LAST, this.there)) <= limit)) {
      this.land(entity, false)
      return
    }
    table.data[at + Crossing.elapsed]! += clock.dt
    const track = this.trackAt(at)
    position.writeWithHeight(entity, track.read(this.here))
    this.write(at, LAST, this.here)
    if (track.seconds >= track.duration) this.land(entity, false)
  }

  private steerBody(at: number, entity: number, clock: { readonly dt: number }): void {
    const { here, there } = this
    const { table, velocity } = this.host
    const { data } = table
    const track = this.trackAt(at)
    const isLate = track.seconds >= track.duration
    if (isLate) data[at + Crossing.waited]! += clock.dt
    const isStuck = !this.readFeet(at, entity) || data[at + Crossing.waited]! > MAX_LATE
    if (isStuck || (isLate && this.hasLanded(at))) {
      this.land(entity, isStuck)
      return
    }
    track.read(this.before)
    track.seconds = data[at + Crossing.elapsed]! += clock.dt
    track.read(there)
    const limit = there.distanceInSpace(this.before) + CATCH_UP * track.speed * clock.dt
    const scale = Math.min(1, limit / here.distanceInSpace(there)) / clock.dt
    there.x = (there.x - here.x) * scale
    there.y = (there.y - here.y) * scale
    there.height = (there.height - here.height) * scale
    velocity!.writeWithHeight(entity, there)
  }

  private checkTakenOver(at: number, entity: number, clock: { readonly dt: number }): void {
    const { data } = this.host.table
    const isHanging = this.isAsLeft(at, entity) && data[at + Crossing.isAborted] !== 0
    data[at + Crossing.waited] = isHanging ? data[at + Crossing.waited]! + clock.dt : 0
    this.write(at, LAST, this.here)
    if (data[at + Crossing.waited]! >= MAX_HANGING) this.handBack(entity)
  }

  private land(entity: number, isStuck: boolean): void {
    const { table, walkers } = this.host
    const row = walkers.rowOf(entity)
    const flags = row * Walker.width + Walker.flags
    table.remove(entity)
    // A door may have shut on the place meanwhile.
    walkers.data[flags] = (walkers.data[flags]! & ~Flag.Crossing) | Flag.ShutIn
    this.halt(entity)
    this.host.land(row, isStuck)
  }

  private halt(entity: number): void {
    this.there.x = this.there.y = this.there.height = 0
    this.host.velocity?.writeWithHeight(entity, this.there)
  }

  /** For a walker whose feet are at `here`. */
  private hasLanded(at: number): boolean {
    const { here } = this
    const to = this.read(at, TO, this.there)
    const slack = this.host.velocity ? 1 : WITHOUT_PHYSICS
    return (
      here.distanceTo(to) <= slack * LANDING_RADII * this.host.table.data[at + Crossing.radius]! &&
      Math.abs(here.height - to.height) <= slack * LANDING_HEIGHT * this.map.headroom
    )
  }

  /** Whether `here` is far from the link, along the ground. */
  private isOffCourse(at: number): boolean {
    const { here } = this
    const from = this.read(at, FROM, this.before)
    const to = this.read(at, TO, this.there)
    const [dx, dy] = [to.x - from.x, to.y - from.y]
    const share = Math.max(0, Math.min(1, ((here.x - from.x) * dx + (here.y - from.y) * dy) / (dx * dx + dy * dy))) || 0
    from.x += share * dx
    from.y += share * dy
    return here.distanceTo(from) > OFF_COURSE * this.host.table.data[at + Crossing.radius]!
  }

  private isOnFloor(): boolean {
    const { here, there, map } = this
    return map.snap(there.copy(here)) && there.distanceTo(here) <= map.leeway
  }

  /** Whether nothing else has moved the walker since its last step. It reads its feet into `here`. */
  private isAsLeft(at: number, entity: number): boolean {
    const { here } = this
    const last = this.read(at, LAST, this.there)
    return (
      this.readFeet(at, entity) &&
      Math.fround(here.x) === Math.fround(last.x) &&
      Math.fround(here.y) === Math.fround(last.y) &&
      Math.fround(here.height) === Math.fround(last.height)
    )
  }

  /** Has the track set out from where the walker is. False if that is nowhere. */
  private restartTrack(at: number, entity: number): boolean {
    if (!this.readFeet(at, entity)) return false
    this.write(at, START, this.here)
    this.write(at, LAST, this.here)
    return true
  }

  private readFeet(at: number, entity: number): boolean {
    const isPlaced = this.host.position.read(entity, this.here)
    this.here.height -= this.host.table.data[at + Crossing.offset]!
    return isPlaced
  }

  private trackAt(at: number): LinkTrack {
    const { track } = this
    const { data } = this.host.table
    this.read(at, START, track.start)
    this.read(at, FROM, track.from)
    this.read(at, TO, track.to)
    track.kind = data[at + Crossing.stage] === HANDED_BACK ? undefined : this.linkAt(at).kind
    track.speed = data[at + Crossing.speed]!
    track.seconds = data[at + Crossing.elapsed]!
    track.plan()
    return track
  }

  private linkAt(at: number): LinkData {
    return this.links[linkIndexOf(this.host.table.data[at + Crossing.link]!)]!
  }

  private read(at: number, point: number, into: Point): Point {
    const { data } = this.host.table
    into.x = data[at + Crossing.points + 3 * point]!
    into.y = data[at + Crossing.points + 3 * point + 1]!
    into.height = data[at + Crossing.points + 3 * point + 2]!
    return into
  }

  private write(at: number, point: number, value: Point): void {
    const { data } = this.host.table
    data[at + Crossing.points + 3 * point] = value.x
    data[at + Crossing.points + 3 * point + 1] = value.y
    data[at + Crossing.points + 3 * point + 2] = value.height
  }
}
