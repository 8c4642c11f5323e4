import type { Plane } from '../../spatial/plane.js'
import { Point } from '../../spatial/point.js'
import type { SystemAgents } from '../../system/index.js'
import type { Orders } from '../orders.js'
import { AT_REST, MOVER, SEEKING } from '../straight-line.js'
import { FAILED, Flag, MOVING, NEW, WALKER } from '../walker.js'
import type { Walking } from '../walking.js'
import { IMMOVABLE, IMMOVABLE_WALKING, isWalking, MEMBER, type Members, PAUSED, STANDING, WALKING } from './members.js'

const Walker = WALKER
const Member = MEMBER
const Mover = MOVER

/** A walker eases over the time that it takes to walk this many radii, within these bounds in seconds. */
const EASE_RADII = 1.125
const MIN_EASE = 0.06
const MAX_EASE = 0.15
/** From this share of its speed on, a walker may step past a corner. */
const FULL_SPEED = 0.9
/** A move by the game of over this many radii in a step is a teleport, and does not count as a velocity. */
const TELEPORT_RADII = 4
/** In radii a second. Even a slow walker can be pushed aside this fast. */
const MIN_TOP_SPEED = 2.5
/** A physical body may lag behind the velocity that it is given, so it brakes as if it eased over this many seconds. */
const BODY_EASE = 0.4
/** A physical body never stops exactly on a point, so this share of its clearance is near enough. */
const BODY_TOLERANCE = 0.25
/** A walker counts as held up after a stall of this many seconds. */
const HELD_UP = 0.2

/** The first phase: reads where each walker is, and asks its path which way it wants to go, and how fast. */
export class PreferredVelocity {
  /** False makes every radius count as 0. */
  avoids = true
  private readonly members: Members
  private readonly orders: Orders
  private readonly walking: Walking
  private readonly position: Plane
  private readonly agents: SystemAgents
  private readonly hasPhysics: boolean
  private readonly here = new Point()
  /** How the game, or its physics, has moved the walker at hand since the last step. */
  private readonly moved = new Point()

  constructor(members: Members, orders: Orders, walking: Walking, agents: SystemAgents, hasPhysics: boolean) {
    this.members = members
    this.orders = orders
    this.walking = walking
    this.position = orders.position
    this.agents = agents
    this.hasPhysics = hasPhysics
  }

  run(): void {
    const { awake, exact } = this.members
    const { data, entities, count } = this.orders.straightLine.table
    awake.clear(entities.length)
    exact.clear(entities.length)
    for (let row = 0; row < count; row++) {
      const distanceLeft = data[row * Mover.width + Mover.distanceLeft]!
      if (distanceLeft === AT_REST) continue
      const keepsOn = distanceLeft > 0 ? this.keepStraightOn(row) : distanceLeft === SEEKING && this.keepSeeking(row)
      if (keepsOn || this.steer(row)) awake.push(row)
      else exact.push(row)
    }
  }

  /** False if the walker needs its path. */
  private keepStraightOn(row: number): boolean {
    const { straightLine } = this.orders
    const { data, entities } = this.members.table
    const line = straightLine.table.data
    const at = row * Member.width
    const speed = line[row * Mover.width + Mover.speed]!
    if (data[at + Member.radius] === 0 || this.agents.isPaused(entities[row]!)) return false
    if (!straightLine.canGoOn(row, this.members)) return false
    data[at + Member.preferredX] = line[row * Mover.width + Mover.headingX]! * speed
    data[at + Member.preferredY] = line[row * Mover.width + Mover.headingY]! * speed
    data[at + Member.topSpeed] = speed
    this.beginStep(at)
    return true
  }

  /** False if the walker needs its path. */
  private keepSeeking(row: number): boolean {
    const { data, entities } = this.members.table
    const line = this.orders.straightLine.table.data
    const at = row * Member.width
    const entity = entities[row]!
    const speed = line[row * Mover.width + Mover.speed]!
    const dx = line[row * Mover.width + Mover.x]! - data[at + Member.x]!
    const dy = line[row * Mover.width + Mover.y]! - data[at + Member.y]!
    const distance = Math.sqrt(dx * dx + dy * dy)
    const isAsLeft =
      Math.fround(this.position.x[entity]!) === Math.fround(data[at + Member.x]!) &&
      Math.fround(this.position.y[entity]!) === Math.fround(data[at + Member.y]!)
    const isFar = distance > line[row * Mover.width + Mover.headingX]! + speed * this.members.dt
    if (!isAsLeft || !isFar || this.agents.isPaused(entity)) return false
    data[at + Member.preferredX] = dx * (speed / distance)
    data[at + Member.preferredY] = dy * (speed / distance)
    data[at + Member.topSpeed] = speed
    this.beginStep(at)
    return true
  }

  /** False for a walker that keeps exactly to its path. */
  private steer(row: number): boolean {
    const { orders, members } = this
    const { data, entities } = members.table
    const walkers = orders.walkers.data
    const at = row * Member.width
    const walker = row * Walker.width
    const isNew = data[at + Member.radius] === 0 && !isWalking(data[at + Member.kind]!)
    const isPlaced = this.position.read(entities[row]!, this.here)
    orders.bodies.readRow(row)
    const isCrossing = (walkers[walker + Walker.flags]! & Flag.Crossing) !== 0
    const radius = this.avoids && isPlaced && !isCrossing ? orders.bodies.radius : 0
    if (radius !== data[at + Member.radius]) {
      data[at + Member.radius] = radius
      data[at + Member.range] = data[at + Member.neighbourCount] = 0
      data[at + Member.sidestepX] = data[at + Member.sidestepY] = 0
      members.index.isStale = 1
    }
    if (isCrossing || (radius === 0 && !this.hasPhysics)) return false
    orders.straightLine.interrupt(row)
    this.takePosition(at, isNew)
    walkers[walker + Walker.lastX] = data[at + Member.x]!
    walkers[walker + Walker.lastY] = data[at + Member.y]!
    const movedBy = this.hasPhysics ? 0 : Math.abs(this.moved.x) + Math.abs(this.moved.y)
    const isTeleport = movedBy > TELEPORT_RADII * radius
    if (movedBy !== 0) walkers[walker + Walker.leg] = NEW
    if (isTeleport)
      data[at + Member.vx] = data[at + Member.vy] = data[at + Member.resumeVx] = data[at + Member.resumeVy] = 0
    const isPaused = this.agents.isPaused(entities[row]!)
    data[at + Member.preferredX] = data[at + Member.preferredY] = 0
    data[at + Member.steerWithin] = Infinity
    orders.bodies.readSpeed(row)
    // One that the game moves searches as far for neighbours, and pushes as hard, as a walker of that speed.
    const isMovedByGame = walkers[walker + Walker.phase] !== MOVING && !isTeleport
    data[at + Member.topSpeed] = Math.max(orders.bodies.speed, isMovedByGame ? movedBy / members.dt : 0)
    this.beginStep(at)
    if (walkers[walker + Walker.phase] === MOVING && !isPaused) this.followPath(row)
    this.setKind(row, isPaused)
    return true
  }

  private takePosition(at: number, isNew: boolean): void {
    const { data } = this.members.table
    const { here, moved } = this
    moved.x = moved.y = 0
    if (here.x === Math.fround(data[at + Member.x]!) && here.y === Math.fround(data[at + Member.y]!)) return
    if (!isNew && Number.isFinite(here.x + here.y + data[at + Member.x]! + data[at + Member.y]!)) {
      moved.x = here.x - data[at + Member.x]!
      moved.y = here.y - data[at + Member.y]!
    }
    data[at + Member.x] = here.x
    data[at + Member.y] = here.y
  }

  private beginStep(at: number): void {
    const { data } = this.members.table
    const radius = data[at + Member.radius]!
    const topSpeed = Math.max(data[at + Member.topSpeed]!, MIN_TOP_SPEED * radius)
    data[at + Member.topSpeed] = topSpeed
    data[at + Member.blockerX] = data[at + Member.blockerY] = data[at + Member.isTouching] = 0
    data[at + Member.speedLimit] = data[at + Member.stopDistance] = Infinity
    data[at + Member.easeTime] =
      radius === 0 ? MIN_EASE : Math.max(MIN_EASE, Math.min(MAX_EASE, (EASE_RADII * radius) / topSpeed))
  }

  private followPath(row: number): void {
    const { walking, members, orders, moved } = this
    const { data } = members.table
    const walkers = orders.walkers.data
    const at = row * Member.width
    const walker = row * Walker.width
    const speed = walkers[walker + Walker.speed]!
    if (this.hasPhysics) this.allowForPhysics(row)
    orders.goals.track(row, members)
    walking.lookAhead = speed * members.dt
    walking.isAtFullSpeed =
      data[at + Member.vx]! * walkers[walker + Walker.headingX]! +
        data[at + Member.vy]! * walkers[walker + Walker.headingY]! >
      FULL_SPEED * speed
    walking.isHeldUp = data[at + Member.stall]! > HELD_UP || data[at + Member.stuck]! > 2 * HELD_UP
    if (walkers[walker + Walker.phase] === MOVING) walking.aim(row)
    walking.tolerance = 0
    walking.isHeldUp = false
    if (walkers[walker + Walker.phase] !== MOVING || !(walking.distance > 0)) return
    const headingX = walkers[walker + Walker.headingX]!
    const headingY = walkers[walker + Walker.headingY]!
    data[at + Member.steerWithin] =
      walking.steerWithin +
      (walking.isLastLeg ? speed * data[at + Member.easeTime]! + 2 * data[at + Member.radius]! : 0)
    if (walking.mustStop) data[at + Member.stopDistance] = walking.distance
    if (walking.isLastLeg && speed > 0 && (walkers[walker + Walker.flags]! & Flag.PassesThrough) === 0) {
      const braking = speed / (2 * (this.hasPhysics ? BODY_EASE : data[at + Member.easeTime]!))
      const half = (braking * members.dt) / 2
      const receding = walkers[walker + Walker.goalVx]! * headingX + walkers[walker + Walker.goalVy]! * headingY
      const limit = Math.sqrt(2 * braking * walking.distance + half * half) - half + Math.max(0, receding)
      // A body that is going too fast is asked for that much less, so that it brakes harder.
      const excess = this.hasPhysics ? (moved.x * headingX + moved.y * headingY) / members.dt - limit : 0
      data[at + Member.speedLimit] = Math.max(0, limit - 4 * Math.max(0, excess))
    }
    const passesThrough = walking.isLastLeg && (walkers[walker + Walker.flags]! & Flag.PassesThrough) !== 0
    if (passesThrough && walking.distance < 2 * speed * data[at + Member.easeTime]!) {
      // It turns at once for a waypoint this near, which it would otherwise miss and have to come back for.
      const pace = Math.sqrt(
        data[at + Member.vx]! * data[at + Member.vx]! + data[at + Member.vy]! * data[at + Member.vy]!,
      )
      data[at + Member.vx] = headingX * pace
      data[at + Member.vy] = headingY * pace
    }
    data[at + Member.preferredX] = headingX * speed
    data[at + Member.preferredY] = headingY * speed
  }

  /** A body that has been knocked away may have a better path from where it is now. */
  private allowForPhysics(row: number): void {
    const { orders, moved, members } = this
    const { clearance } = orders.bodies.mapOf(row)
    const step = orders.walkers.data[row * Walker.width + Walker.speed]! * members.dt
    const size = Math.max(clearance, orders.bodies.radius, step)
    this.walking.tolerance = BODY_TOLERANCE * size
    if (Math.sqrt(moved.x * moved.x + moved.y * moved.y) > 2 * step + size) orders.dropPath(row)
    if (orders.bodies.hasFloors && orders.footing.isStranded(row, members)) orders.finish(row, FAILED)
  }

  /** A walker stops dead when its order ends. If the next comes within a tick or two, it goes on at its old speed. */
  private stopOrResume(at: number, isMoving: boolean): void {
    const { data } = this.members.table
    const wasMoving = isWalking(data[at + Member.kind]!)
    if (!isMoving) {
      data[at + Member.resumeVx] = wasMoving ? data[at + Member.vx]! : 0
      data[at + Member.resumeVy] = wasMoving ? data[at + Member.vy]! : 0
      data[at + Member.vx] = data[at + Member.vy] = 0
    } else if (!wasMoving) {
      data[at + Member.vx]! += data[at + Member.resumeVx]!
      data[at + Member.vy]! += data[at + Member.resumeVy]!
    }
  }

  private setKind(row: number, isPaused: boolean): void {
    const { members, moved } = this
    const { data } = members.table
    const walkers = this.orders.walkers.data
    const at = row * Member.width
    const walker = row * Walker.width
    const isMoving = walkers[walker + Walker.phase] === MOVING && walkers[walker + Walker.speed]! > 0 && !isPaused
    let kind = isMoving ? WALKING : isPaused ? PAUSED : STANDING
    if ((walkers[walker + Walker.flags]! & Flag.Immovable) !== 0) {
      // One step as paused brings its body to a stop, before its velocity is left to the game.
      kind = isMoving ? IMMOVABLE_WALKING : isWalking(data[at + Member.kind]!) ? PAUSED : IMMOVABLE
    }
    if (kind !== data[at + Member.kind]) {
      this.stopOrResume(at, isMoving)
      data[at + Member.kind] = kind
      data[at + Member.sidestepX] = data[at + Member.sidestepY] = data[at + Member.side] = 0
      data[at + Member.stall] = data[at + Member.stuck] = data[at + Member.isSqueezing] = 0
      data[at + Member.ignored] = data[at + Member.range] = 0
    }
    if (!isMoving && !this.hasPhysics && (moved.x !== 0 || moved.y !== 0)) data[at + Member.stuck] = 0
    if (kind === IMMOVABLE) {
      const isTeleport = Math.abs(moved.x) + Math.abs(moved.y) > TELEPORT_RADII * data[at + Member.radius]!
      data[at + Member.vx] = isTeleport ? 0 : moved.x / members.dt
      data[at + Member.vy] = isTeleport ? 0 : moved.y / members.dt
    }
  }
}
