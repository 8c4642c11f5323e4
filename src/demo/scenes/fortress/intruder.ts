import { distance, type Vec2 } from 'picket-ai'
import type { Perception } from 'picket-ai/perception'
import { type Points, pointAt, putAt } from '../../scaffold/field.js'
import type { Input } from '../../scaffold/systems.js'
import { type GarrisonContext, recallGuards } from './garrison.js'
import { FULL_HEALTH } from './guard.js'
import { type Area, BODY_RADIUS, centreOf, fill, overlaps } from './layout.js'

const PLAYER_SPEED = 155
export const STRIKE = { reach: 38, damage: 35, pause: 0.45, loudness: 0.45 } as const
export const STONE = { reach: 320, flight: 0.35, pause: 0.8 } as const
const DOOR_REACH = 70
const GUARD_DAMAGE = 12
const HEALING = 4
const LOOT_REACH = 22
/** The next treasure lies about this many rooms on. */
const LOOT_ROOMS = 7

export interface IntruderContext extends GarrisonContext {
  readonly perception: GarrisonContext['perception'] & Pick<Perception, 'noise' | 'damage' | 'canSee'>
  readonly facing: Points
}

const INITIAL_STATS = {
  health: FULL_HEALTH as number,
  loot: 0,
  caught: 0,
  lootRoom: 2,
  goalX: 0,
  goalY: 0,
  stoneX: 0,
  stoneY: 0,
  sinceThrow: 100,
  sinceStrike: 100,
  sinceHurt: 100,
  sinceCaught: 100,
}

/** The player's state, apart from position. Each `since…` counts seconds. */
export type PlayerStats = typeof INITIAL_STATS

/** The player: sneaks from treasure to treasure, throws stones, strikes guards and works doors. */
export class Intruder {
  readonly entity: number
  readonly stats: PlayerStats = { ...INITIAL_STATS }
  private readonly context: IntruderContext

  constructor(entity: number, context: IntruderContext) {
    this.entity = entity
    this.context = context
    this.putAt(centreOf(context.layout.rooms[0]!))
  }

  get pos(): Vec2 {
    return this.positionOf(this.entity)
  }

  get treasure(): Vec2 {
    return centreOf(this.context.layout.rooms[this.stats.lootRoom]!)
  }

  play({ dt, point, actions }: Input): void {
    this.advanceTimers(dt)
    if (actions.includes('throw')) this.throwStone(point)
    else this.walk(point, actions.includes('steer'), dt)
    if (actions.includes('strike')) this.strike()
    if (actions.includes('door')) this.toggleDoor()
    if (distance(this.pos, this.treasure) < LOOT_REACH) this.takeLoot()
    if (this.stats.health <= 0) this.startOver()
  }

  hurt(): void {
    this.stats.health = Math.max(0, this.stats.health - GUARD_DAMAGE)
    this.stats.sinceHurt = 0
  }

  /** The nearest guard who is on his feet and within reach. */
  victim(): number | undefined {
    return this.nearestGuard(STRIKE.reach, 0)
  }

  /** The nearest guard within `reach` and line of sight whose health is above `healthAbove`. */
  nearestGuard(reach: number, healthAbove: number): number | undefined {
    const { guards, position, health, layout } = this.context
    const { pos } = this
    let [found, nearest]: [number | undefined, number] = [undefined, reach]
    for (const guard of guards) {
      if (Math.abs(position.x[guard]! - pos.x) > nearest || Math.abs(position.y[guard]! - pos.y) > nearest) continue
      if (health[guard]! <= healthAbove) continue
      const away = distance(this.positionOf(guard), pos)
      if (away <= nearest && layout.walls.lineOfSight(pos, this.positionOf(guard))) [found, nearest] = [guard, away]
    }
    return found
  }

  doorInReach(): Area | undefined {
    const { pos } = this
    return this.context.layout.doors.find((door) => distance(centreOf(door), pos) <= DOOR_REACH)
  }

  /** Whether anyone stands or lies in a doorway, which keeps its door from shutting. */
  isObstructed(door: Area): boolean {
    const isInDoorway = (entity: number): boolean => overlaps(door, this.positionOf(entity), BODY_RADIUS)
    return isInDoorway(this.entity) || this.context.guards.some(isInDoorway)
  }

  positionOf(entity: number): Vec2 {
    return pointAt(this.context.position, entity)
  }

  putAt(pos: Vec2): void {
    putAt(this.context.position, this.entity, pos)
  }

  private advanceTimers(seconds: number): void {
    const { stats } = this
    const lands = stats.sinceThrow < STONE.flight && stats.sinceThrow + seconds >= STONE.flight
    if (lands) this.context.perception.noise({ position: { x: stats.stoneX, y: stats.stoneY }, tag: 'stone' })
    stats.sinceThrow += seconds
    stats.sinceStrike += seconds
    stats.sinceHurt += seconds
    stats.sinceCaught += seconds
    if (stats.sinceHurt > 3) stats.health = Math.min(FULL_HEALTH, stats.health + HEALING * seconds)
  }

  /** Follows a path if there is one. If steered or there is none, moves straight and slides along walls. */
  private walk(goal: Vec2, isSteered: boolean, seconds: number): void {
    const { navigation } = this.context
    const { entity, stats, pos } = this
    const isUnderWay = navigation.statusOf(entity) === 'moving' && goal.x === stats.goalX && goal.y === stats.goalY
    if (isUnderWay && !isSteered) return
    stats.goalX = goal.x
    stats.goalY = goal.y
    if (!isSteered && navigation.pathExists(pos, goal)) {
      navigation.moveTo(entity, goal, { speed: PLAYER_SPEED, acceptance: 2 })
      return
    }
    navigation.stop(entity)
    const step = toward(pos, goal, PLAYER_SPEED * seconds)
    navigation.map.slide(pos, step)
    this.putAt(step)
  }

  /** A stone falls short of the first wall. */
  private throwStone(aim: Vec2): void {
    const { stats, pos } = this
    const { navigation, layout } = this.context
    if (stats.sinceThrow < STONE.pause) return
    let reach = STONE.reach
    while (reach > 0 && !layout.walls.lineOfSight(pos, toward(pos, aim, reach))) reach -= 8
    const landing = toward(pos, aim, reach)
    navigation.map.snap(landing)
    Object.assign(stats, { stoneX: landing.x, stoneY: landing.y, sinceThrow: 0 })
  }

  /** A blow that its victim does not see coming counts double. */
  private strike(): void {
    const { perception, health } = this.context
    if (this.stats.sinceStrike < STRIKE.pause) return
    this.stats.sinceStrike = 0
    const victim = this.victim()
    if (victim === undefined) return
    const amount = STRIKE.damage * (perception.canSee(victim, this.entity) ? 1 : 2)
    health[victim] = Math.max(0, health[victim]! - amount)
    perception.damage(victim, { source: this.entity, amount })
    perception.noise({ position: this.pos, loudness: STRIKE.loudness, tag: 'blow' })
  }

  private toggleDoor(): void {
    const { walls } = this.context.layout
    const door = this.doorInReach()
    if (!door) return
    if (walls.isBlocked(door.column, door.row)) fill(walls, door, false)
    else if (!this.isObstructed(door)) fill(walls, door, true)
  }

  private takeLoot(): void {
    const { stats } = this
    const { rooms } = this.context.layout
    const reached = new Set([rooms[stats.lootRoom]!])
    for (const room of reached) {
      if (reached.size > LOOT_ROOMS + (stats.loot % 5)) break
      for (const neighbour of room.neighbours) reached.add(neighbour)
    }
    stats.lootRoom = rooms.indexOf([...reached].at(-1)!)
    stats.loot++
  }

  private startOver(): void {
    const { stats } = this
    Object.assign(stats, { health: FULL_HEALTH, caught: stats.caught + 1, sinceCaught: 0 })
    // A stone that is in the air never lands.
    stats.sinceThrow = INITIAL_STATS.sinceThrow
    this.context.navigation.stop(this.entity)
    this.putAt(centreOf(this.context.layout.rooms[0]!))
    recallGuards(this.context)
  }
}

/** Moves from one point toward another, by at most `reach`. */
function toward(from: Vec2, to: Vec2, reach: number): Vec2 {
  const share = Math.min(1, reach / (distance(from, to) || 1))
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
}
