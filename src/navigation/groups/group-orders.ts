import type { Vec2 } from '../../core/math.js'
import { isFinitePoint, Point } from '../../spatial/point.js'
import type { GroupOptions } from '../api.js'
import type { MoveRequests } from '../move-requests.js'
import type { Orders } from '../orders.js'
import { ANYWHERE } from '../path-ends.js'
import { isOffMap, type PathMap } from '../path-map.js'
import type { Pathfinder } from '../pathfinder.js'
import { FAILED, Flag, IDLE, LOOK_HELD, readGoal, WALKER } from '../walker.js'
import { assignSlots } from './assignment.js'
import { DiscGrid } from './disc-grid.js'
import { fitSlots } from './fitting.js'
import { FORMATIONS } from './formations.js'

const Walker = WALKER

/** A band holds radii down to this share of its greatest. */
const BAND_SPREAD = 0.75

interface GroupMember {
  readonly row: number
  readonly radius: number
  readonly place: Point
}

/** The walkers of one size band who can reach `centre`. With `fallsShort`, that is only the nearest place to the goal. */
interface Band {
  readonly members: readonly GroupMember[]
  readonly count: number
  readonly pitch: number
  readonly centre: Point
  readonly fallsShort: boolean
}

/** Turns an order for a group into one for each of its walkers. */
export class GroupOrders {
  private readonly orders: Orders
  private readonly requests: MoveRequests
  private readonly pathfinder: Pathfinder

  constructor(orders: Orders, requests: MoveRequests, pathfinder: Pathfinder) {
    this.orders = orders
    this.requests = requests
    this.pathfinder = pathfinder
  }

  /** Returns the goal of each walker, by row. `options.facing` is on the ground's axes. */
  move(rows: ReadonlySet<number>, goal: Point, options: GroupOptions): Map<number, Point> {
    const formation = FORMATIONS.get(options.formation ?? 'box')!
    const bands = this.bandsOf(rows, goal, options)
    const hash = hashOf(bands, options, this.orders.bodies.hasFloors)
    const goals = this.slotsOfRepeat(bands, hash)
    const partialFlag = options.partial ? Flag.AllowsPartial : 0
    const send = (row: number, to: Point, flags: number): void => {
      const { requests } = this
      requests.goal.copy(to)
      if (!this.orders.bodies.hasFloors) requests.goal.height = goal.height
      goals.set(row, new Point().copy(requests.goal))
      requests.target = -1
      requests.lead = 0
      requests.speed = options.speed ?? Number.NaN
      requests.acceptance = (flags & Flag.Returns) === 0 ? Number.NaN : 0
      requests.flags = flags
      requests.give(this.orders.walkers.entities[row]!)
      this.orders.walkers.data[row * Walker.width + Walker.group] = hash
    }
    if (bands.length > 0 && goals.size === 0) {
      const { leaving, arriving } = this.directionsOf(bands.at(-1)!)
      const facing = options.facing ? directionOf(options.facing.x, options.facing.y) : arriving
      for (const row of rows) this.setFront(row, facing)
      const taken = this.occupiedGround(rows, bands[0]!.pitch)
      formation(bands).forEach((offsets, index) => {
        const { members, centre, pitch, fallsShort } = bands[index]!
        const wanted = offsets.map((offset) => rotated(offset, facing, centre))
        const front = options.formation === 'ring' ? undefined : facing
        const slots = fitSlots(wanted, { map: this.mapOf(members[0]!), centre, pitch, taken, front })
        // The group turns on its way, so it is matched to the slots as it will stand when it gets there.
        const turn = rotated(arriving, { x: leaving.x, y: -leaving.y })
        const places = members.slice(0, slots.length).map(({ place }) => rotated(place, turn))
        const flags = Flag.Returns | (fallsShort ? Flag.FallsShort : 0) | partialFlag
        for (const [i, slot] of assignSlots(places, slots).entries()) send(members[i]!.row, slots[slot]!, flags)
      })
    }
    // These have no way there, or there was no room for them.
    for (const row of rows) if (!goals.has(row)) send(row, goal, Flag.Settles | partialFlag)
    return goals
  }

  /** Empty unless all are on this very order already. Laying it out again would shuffle them. */
  private slotsOfRepeat(bands: readonly Band[], hash: number): Map<number, Point> {
    const { data } = this.orders.walkers
    const slots = new Map<number, Point>()
    for (const { row } of bands.flatMap(({ members }) => members)) {
      const at = row * Walker.width
      const hasEnded = data[at + Walker.phase] === IDLE || data[at + Walker.phase] === FAILED
      if (hasEnded || data[at + Walker.group] !== hash) return new Map()
      slots.set(row, readGoal(data, at, new Point()))
    }
    return slots
  }

  /** The largest come first. */
  private bandsOf(rows: ReadonlySet<number>, goal: Point, { spacing, partial }: GroupOptions): Band[] {
    const { orders } = this
    const placed: GroupMember[] = []
    for (const row of rows) {
      if (orders.bodies.followKey(row)) orders.startOver(row)
      if (!goal.isFinite() || !orders.locate(row)) continue
      const radius = orders.bodies.radius || orders.bodies.maps.base.clearance
      placed.push({ row, radius, place: new Point().copy(orders.from) })
    }
    placed.sort((a, b) => b.radius - a.radius)
    const bands: Band[] = []
    for (let first = 0, end = 0; first < placed.length; first = end) {
      const { radius } = placed[first]!
      while (end < placed.length && placed[end]!.radius >= BAND_SPREAD * radius) end++
      const band = this.bandOf(placed.slice(first, end), goal, partial === true)
      const pitch = 2 * radius + (spacing ?? radius)
      if (band && pitch > 0) bands.push({ ...band, count: band.members.length, pitch })
    }
    return bands
  }

  private bandOf(
    all: readonly GroupMember[],
    goal: Point,
    partial: boolean,
  ): Omit<Band, 'count' | 'pitch'> | undefined {
    const centre = new Point()
    const canReach = (one: GroupMember): boolean => this.mapOf(one).connects(one.place, centre)
    const members = isOffMap(this.mapOf(all[0]!), goal, centre) ? [] : all.filter(canReach)
    if (members.length > 0) return { members, centre, fallsShort: false }
    if (!partial) return undefined
    this.mapOf(all[0]!).nearest(all[0]!.place, goal, centre, ANYWHERE)
    return isFinitePoint(centre) ? { members: all.filter(canReach), centre, fallsShort: true } : undefined
  }

  /** The first and last legs of the way from the middle of a band. */
  private directionsOf({ members, centre, pitch }: Band): { leaving: Vec2; arriving: Vec2 } {
    const middle = new Point().adopt({ x: 0, y: 0 })
    for (const { place } of members) {
      middle.x += place.x / members.length
      middle.y += place.y / members.length
    }
    const first = members[0]!.row * Walker.width
    const { data } = this.orders.walkers
    if (middle.distanceTo(centre) < pitch && data[first + Walker.group] !== 0) {
      // It is there already, so it has no way of arriving, and keeps its front.
      const front = directionOf(data[first + Walker.lookX]!, data[first + Walker.lookY]!)
      return { leaving: front, arriving: front }
    }
    const nearest = members.reduce((a, b) => (b.place.distanceTo(middle) < a.place.distanceTo(middle) ? b : a))
    const path = this.pathfinder.findPath(this.mapOf(nearest), nearest.place, centre) ?? []
    const [second, last] = path.length > 2 ? [path[1]!, path.at(-2)!] : [centre, middle]
    return {
      leaving: directionOf(second.x - middle.x, second.y - middle.y),
      arriving: directionOf(centre.x - last.x, centre.y - last.y),
    }
  }

  /** Two groups that shared a slot would push each other off it for ever. */
  private occupiedGround(rows: ReadonlySet<number>, cellSize: number): DiscGrid {
    const { walkers, bodies, position } = this.orders
    const taken = new DiscGrid(cellSize, bodies.maps.base)
    for (let row = 0, at = 0; row < walkers.count; row++, at += Walker.width) {
      const flags = walkers.data[at + Walker.flags]!
      if ((flags & (Flag.Returns | Flag.Immovable)) === 0 || rows.has(row)) continue
      const place = readGoal(walkers.data, at, new Point())
      bodies.readRow(row)
      if ((flags & Flag.Returns) !== 0 || position.read(walkers.entities[row]!, place)) taken.add(place, bodies.radius)
    }
    return taken
  }

  /** The way that it turns whenever it has reached its slot. */
  private setFront(row: number, { x, y }: Vec2): void {
    const { data } = this.orders.walkers
    if (data[row * Walker.width + Walker.looking] === LOOK_HELD) return
    data[row * Walker.width + Walker.lookX] = x
    data[row * Walker.width + Walker.lookY] = y
  }

  private mapOf({ row }: GroupMember): PathMap {
    return this.orders.bodies.mapOf(row)
  }
}

function hashOf(
  bands: readonly Band[],
  { formation = 'box', facing, speed }: GroupOptions,
  hasFloors: boolean,
): number {
  const values = [[...FORMATIONS.keys()].indexOf(formation), facing?.x ?? 0, facing?.y ?? 0, speed ?? -1]
  for (const { count, pitch, centre, fallsShort } of bands) {
    values.push(count, pitch, centre.x, centre.y, Number(fallsShort))
    if (hasFloors) values.push(centre.height)
  }
  return (
    new Int32Array(Float64Array.from(values).buffer).reduce(
      (hash, word) => Math.imul(hash ^ (hash >>> 15) ^ word, 0x01000193),
      1,
    ) || 1
  )
}

function directionOf(x: number, y: number): Vec2 {
  const length = Math.sqrt(x * x + y * y)
  return length > 0 ? { x: x / length, y: y / length } : { x: 1, y: 0 }
}

/** `point` turned from the x axis to a direction, and moved to an origin. */
function rotated(point: Readonly<Vec2>, direction: Readonly<Vec2>, origin: Readonly<Vec2> = { x: 0, y: 0 }): Point {
  const result = new Point()
  result.x = origin.x + point.x * direction.x - point.y * direction.y
  result.y = origin.y + point.x * direction.y + point.y * direction.x
  return result
}
