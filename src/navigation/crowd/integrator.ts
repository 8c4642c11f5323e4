import type { Plane } from '../../spatial/plane.js'
import type { Point } from '../../spatial/point.js'
import type { SystemAgents } from '../../system/index.js'
import type { Orders } from '../orders.js'
import { MOVER } from '../straight-line.js'
import type { Turning } from '../turning.js'
import { Flag, MOVING, NEW, WALKER } from '../walker.js'
import type { Walking } from '../walking.js'
import { Displacement } from './displacement.js'
import { IMMOVABLE, isWalking, MEMBER, type Members, PAUSED } from './members.js'
import { isLeftAlone, mayRest, trackStanding, trackWalking, waitForPassers } from './stalls.js'

const Walker = WALKER
const Member = MEMBER
const Mover = MOVER

/** A walker faces the way it goes, and by this share the way it wants to, so that a push does not spin it. */
const FACING_INTENT = 0.5
/** A walker that keeps this share of its headway along a wall only grazes it. */
const GRAZING = 0.3
/** The most that a body is asked to climb for each unit that it walks. A seam in the mesh must not launch it. */
const MAX_CLIMB = 2

/** Moves the walkers. No other phase writes positions or velocities; only `LinkCrossings` does, for walkers on links. */
export class Integrator {
  private readonly members: Members
  private readonly orders: Orders
  private readonly walking: Walking
  private readonly turning: Turning | undefined
  private readonly agents: SystemAgents
  private readonly position: Plane
  private readonly velocity: Plane | undefined
  private readonly limits = { steerWithin: Number.NaN }
  private readonly displacement: Displacement

  constructor(
    members: Members,
    orders: Orders,
    walking: Walking,
    turning: Turning | undefined,
    agents: SystemAgents,
    velocity: Plane | undefined,
  ) {
    this.members = members
    this.orders = orders
    this.walking = walking
    this.turning = turning
    this.agents = agents
    this.position = orders.position
    this.velocity = velocity
    members.onRemove = (row) => this.halt(row)
    this.displacement = new Displacement(members, orders, velocity !== undefined)
  }

  run(): void {
    const { awake, exact } = this.members
    for (let i = 0; i < exact.count; i++) this.walkExactly(exact.rows[i]!)
    for (let i = 0; i < awake.count; i++) this.integrate(awake.rows[i]!)
  }

  /** Replaces all of the phases when avoidance is off. */
  walkAllExactly(): void {
    const { straightLine } = this.orders
    const { entities, count } = straightLine.table
    this.moveAllOnLine()
    for (let row = 0; row < count; row++) {
      if (straightLine.needsSteering(row) && !this.agents.isPaused(entities[row]!)) this.walkAlongPath(row)
    }
  }

  /** Does what `canGoOn` and `goStraightOn` do, in one loop. Calling them makes the tick a third slower. */
  private moveAllOnLine(): void {
    const { straightLine } = this.orders
    const { data, entities, count } = straightLine.table
    const { agents } = this
    const { x, y } = this.position
    const { dt } = this.members
    for (let row = 0, at = 0; row < count; row++, at += Mover.width) {
      const entity = entities[row]!
      if (data[at + Mover.distanceLeft]! <= 0 || agents.isPaused(entity)) continue
      const step = data[at + Mover.speed]! * dt
      const isAsLeft =
        Math.fround(x[entity]!) === Math.fround(data[at + Mover.x]!) &&
        Math.fround(y[entity]!) === Math.fround(data[at + Mover.y]!)
      if (!isAsLeft || step >= data[at + Mover.distanceLeft]!) {
        straightLine.interrupt(row)
        continue
      }
      data[at + Mover.distanceLeft]! -= step
      x[entity] = data[at + Mover.x]! += data[at + Mover.headingX]! * step
      y[entity] = data[at + Mover.y]! += data[at + Mover.headingY]! * step
    }
  }

  /** For the part of a long tick that the steps do not cover. */
  skipAhead(): void {
    const { walkers, straightLine } = this.orders
    for (let row = 0; row < walkers.count; row++) {
      if (walkers.data[row * Walker.width + Walker.phase] !== MOVING) continue
      this.walkExactly(row)
      straightLine.interrupt(row)
    }
  }

  /** For a walker that comes to rest or is removed, whose body would otherwise run on. */
  private halt(row: number): void {
    const { data, entities } = this.members.table
    if (data[row * Member.width + Member.kind] === IMMOVABLE) return
    this.displacement.to.x = this.displacement.to.y = this.displacement.to.height = 0
    this.writeVelocity(entities[row]!, this.displacement.to)
  }

  private walkExactly(row: number): void {
    const { straightLine } = this.orders
    // With physics, only a body on a link comes here, and it would fly on.
    if (this.agents.isPaused(straightLine.table.entities[row]!)) this.halt(row)
    else if (straightLine.canGoOn(row, this.members)) this.goStraightOn(row)
    else this.walkAlongPath(row)
  }

  private goStraightOn(row: number): void {
    const { data, entities } = this.orders.straightLine.table
    const at = row * Mover.width
    const step = data[at + Mover.speed]! * this.members.dt
    data[at + Mover.distanceLeft]! -= step
    this.position.x[entities[row]!] = data[at + Mover.x]! += data[at + Mover.headingX]! * step
    this.position.y[entities[row]!] = data[at + Mover.y]! += data[at + Mover.headingY]! * step
  }

  private walkAlongPath(row: number): void {
    const { walking, orders } = this
    const { data, entities } = orders.walkers
    const at = row * Walker.width
    orders.straightLine.interrupt(row)
    if ((data[at + Walker.flags]! & Flag.Crossing) !== 0) {
      orders.footing.crossings!.step(row, this.members)
      this.turn(row, true)
      return
    }
    if ((data[at + Walker.flags]! & Flag.ShutIn) !== 0) this.leaveWall(row)
    const isMoving = data[at + Walker.phase] === MOVING
    if (isMoving) {
      orders.goals.track(row, this.members)
      walking.stride = data[at + Walker.speed]! * this.members.dt
      if (walking.advance(row)) orders.footing.write(entities[row]!, walking.here)
    }
    if (this.turn(row, isMoving)) orders.straightLine.release(row, walking)
  }

  private integrate(row: number): void {
    const { orders } = this
    const { data } = this.members.table
    const at = row * Member.width
    const isUndisturbed =
      data[at + Member.vx] === data[at + Member.preferredX] && data[at + Member.vy] === data[at + Member.preferredY]
    if (isUndisturbed && orders.straightLine.isOnLine(row)) {
      this.goStraightOn(row)
      data[at + Member.x] = orders.straightLine.table.data[row * Mover.width + Mover.x]!
      data[at + Member.y] = orders.straightLine.table.data[row * Mover.width + Mover.y]!
      return
    }
    if (!orders.straightLine.needsSteering(row)) {
      this.walkFarFromCorner(row, isUndisturbed)
      return
    }
    if (isWalking(data[at + Member.kind]!)) this.walk(row, isUndisturbed)
    else this.stand(row)
  }

  private walkFarFromCorner(row: number, isUndisturbed: boolean): void {
    const { straightLine, walkers, bodies } = this.orders
    const at = row * Member.width
    if ((isUndisturbed && !bodies.hasFloors) || straightLine.isOnLine(row)) {
      straightLine.interrupt(row)
      walkers.data[row * Walker.width + Walker.leg] = NEW
    }
    this.displacement.aim(row)
    const metWall = this.displacement.slide(row)
    this.commit(row)
    trackWalking(this.members, at)
    if (metWall && this.mayHaveLostCorner(at)) this.walking.checkCorner(row, this.displacement.to)
    this.headAlongVelocity(row)
    this.turn(row, true)
  }

  private walk(row: number, isUndisturbed: boolean): void {
    const { orders, walking, members } = this
    const { from, to } = this.displacement
    const { data } = members.table
    const walkers = orders.walkers.data
    const at = row * Member.width
    const walker = row * Walker.width
    const headingX = walkers[walker + Walker.headingX]!
    const headingY = walkers[walker + Walker.headingY]!
    const stopDistance = data[at + Member.stopDistance]!
    this.displacement.aim(row)
    const stops = (to.x - from.x) * headingX + (to.y - from.y) * headingY >= stopDistance
    if (stops) {
      to.x = from.x + headingX * stopDistance
      to.y = from.y + headingY * stopDistance
    }
    const isOnLine =
      isUndisturbed && !this.velocity && !orders.bodies.hasFloors && walkers[walker + Walker.cornerCount] !== 0
    if (!isOnLine) walkers[walker + Walker.leg] = NEW
    const isShutIn = (walkers[walker + Walker.flags]! & Flag.ShutIn) !== 0
    const metWall = !(isOnLine && !isShutIn && walking.canSkipWalls(row, from)) && this.displacement.slide(row)
    this.commit(row)
    trackWalking(members, at)
    if (metWall && this.mayHaveLostCorner(at)) walking.checkCorner(row, to)
    if (stops && !this.velocity) this.stopAtCorner(row)
    if (!isUndisturbed) this.headAlongVelocity(row)
    // The last small correction may point anywhere.
    const isFinalCorrection =
      stopDistance < data[at + Member.radius]! / 2 &&
      data[at + Member.speedLimit]! < Infinity &&
      walkers[walker + Walker.goalVx] === 0 &&
      walkers[walker + Walker.goalVy] === 0
    const isFacing = this.turn(row, !isFinalCorrection)
    if (stops || this.velocity || walkers[walker + Walker.phase] !== MOVING) return
    this.limits.steerWithin = data[at + Member.steerWithin]!
    if (!isOnLine) orders.straightLine.seek(row, this.limits)
    else if (isFacing && data[at + Member.stall] === 0) orders.straightLine.release(row, this.limits)
  }

  /** For a walker that has met a wall. A navmesh's paths graze walls all the time, and a line of sight there is costly. */
  private mayHaveLostCorner(at: number): boolean {
    const { bodies, footing } = this.orders
    if (!bodies.hasFloors || footing.hasChangedFloor) return true
    const { data } = this.members.table
    const x = data[at + Member.preferredX]!
    const y = data[at + Member.preferredY]!
    return data[at + Member.vx]! * x + data[at + Member.vy]! * y < GRAZING * (x * x + y * y)
  }

  /** It could not go on past the corner, so it keeps only the speed that it has along its next leg. */
  private stopAtCorner(row: number): void {
    const { data } = this.members.table
    const walkers = this.orders.walkers.data
    const at = row * Member.width
    const walker = row * Walker.width
    this.walking.reachStop(row)
    if (walkers[walker + Walker.phase] !== MOVING) return
    const headingX = walkers[walker + Walker.headingX]!
    const headingY = walkers[walker + Walker.headingY]!
    const speed = Math.max(0, data[at + Member.vx]! * headingX + data[at + Member.vy]! * headingY)
    data[at + Member.vx] = headingX * speed
    data[at + Member.vy] = headingY * speed
  }

  private stand(row: number): void {
    const { orders, members } = this
    const { data } = members.table
    const at = row * Member.width
    const kind = data[at + Member.kind]!
    const speed = Math.abs(data[at + Member.vx]!) + Math.abs(data[at + Member.vy]!)
    const isShutIn = (orders.walkers.data[row * Walker.width + Walker.flags]! & Flag.ShutIn) !== 0
    if (kind !== IMMOVABLE && (speed > 0 || isShutIn || this.velocity)) {
      this.displacement.aim(row)
      if (speed > 0 || isShutIn) this.displacement.slide(row)
      this.commit(row)
    }
    trackStanding(members, at)
    const isFacing = kind === PAUSED || this.turn(row, false)
    if (orders.walkers.data[row * Walker.width + Walker.phase] === MOVING) return
    if ((orders.walkers.data[row * Walker.width + Walker.flags]! & Flag.Returns) !== 0) waitForPassers(members, at)
    if (isLeftAlone(members, at) && orders.returnToSlot(row)) return
    if (!isFacing || !mayRest(members, at)) return
    this.halt(row)
    data[at + Member.vx] = data[at + Member.vy] = data[at + Member.range] = data[at + Member.easeTime] = 0
    orders.straightLine.release(row, this.walking)
  }

  private commit(row: number): void {
    const { velocity } = this
    const { from, to } = this.displacement
    const { data, entities } = this.members.table
    const walkers = this.orders.walkers.data
    if (velocity) {
      const isPlaced = Number.isFinite(to.x + to.y)
      from.x = isPlaced ? (to.x - from.x) / this.members.dt : 0
      from.y = isPlaced ? (to.y - from.y) / this.members.dt : 0
      if (this.orders.bodies.hasFloors) {
        const limit = MAX_CLIMB * Math.sqrt(from.x * from.x + from.y * from.y)
        from.height = Math.max(-limit, Math.min(limit, (to.height - from.height) / this.members.dt)) || 0
      }
      this.writeVelocity(entities[row]!, from)
      return
    }
    walkers[row * Walker.width + Walker.lastX] = data[row * Member.width + Member.x] = to.x
    walkers[row * Walker.width + Walker.lastY] = data[row * Member.width + Member.y] = to.y
    this.orders.footing.write(entities[row]!, to)
  }

  /** A flat map leaves the vertical speed to the game. */
  private writeVelocity(entity: number, value: Point): void {
    if (this.orders.bodies.hasFloors) this.velocity?.writeWithHeight(entity, value)
    else this.velocity?.write(entity, value)
  }

  private leaveWall(row: number): void {
    const { orders } = this
    const { from, to } = this.displacement
    const { data, entities } = orders.walkers
    data[row * Walker.width + Walker.flags]! &= ~Flag.ShutIn
    if (this.position.read(entities[row]!, from) && orders.bodies.mapOf(row).slide(from, to.copy(from)))
      orders.footing.write(entities[row]!, to)
  }

  private headAlongVelocity(row: number): void {
    const { data } = this.members.table
    const at = row * Member.width
    const x = data[at + Member.vx]! + FACING_INTENT * data[at + Member.preferredX]!
    const y = data[at + Member.vy]! + FACING_INTENT * data[at + Member.preferredY]!
    if (x * data[at + Member.preferredX]! + y * data[at + Member.preferredY]! <= 0) return
    const length = Math.sqrt(x * x + y * y)
    this.orders.walkers.data[row * Walker.width + Walker.headingX] = x / length
    this.orders.walkers.data[row * Walker.width + Walker.headingY] = y / length
  }

  /** True once it faces as it should. */
  private turn(row: number, isMoving: boolean): boolean {
    const { turning } = this
    if (!turning || !(isMoving || this.orders.walkers.data[row * Walker.width + Walker.looking] !== 0)) return true
    return turning.turn(row)
  }
}
