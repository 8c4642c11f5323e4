import { distance, type Vec2 } from 'picket-ai'
import type { NeighbourGrid } from 'picket-ai/spatial'
import { pointAt, putAt } from '../../scaffold/field.js'
import type { Input } from '../../scaffold/systems.js'
import { type Bodies, clampToArena } from './bodies.js'
import { STATE } from './enemy.js'
import { Shots } from './shots.js'
import { along, directionTo, dot, turnToward } from './vectors.js'

export const PLAYER = { radius: 11, health: 100, speed: 165, range: 420, reload: 0.14 } as const
/** Radians a second, when the player leaves the aiming to the game. */
const TURN_RATE = 4
const HEALING_PER_KILL = 4
const ORIGIN = { x: 0, y: 0 }

/** The player's state, apart from position and facing. Each `since…` counts seconds. */
export type PlayerStats = Record<'health' | 'score' | 'best' | 'deaths' | 'sinceShot' | 'sinceHurt', number>

/** The player: moves, aims and shoots. */
export class Player {
  readonly entity: number
  readonly stats: PlayerStats = { health: 0, score: 0, best: 0, deaths: 0, sinceShot: 100, sinceHurt: 100 }
  readonly bolts: Shots = new Shots({ max: 8, speed: 760, range: PLAYER.range })
  private readonly bodies: Bodies
  private readonly enemies: NeighbourGrid

  constructor(entity: number, bodies: Bodies, enemies: NeighbourGrid) {
    this.entity = entity
    this.bodies = bodies
    this.enemies = enemies
  }

  get pos(): Vec2 {
    return pointAt(this.bodies.position, this.entity)
  }

  get forward(): Vec2 {
    return pointAt(this.bodies.facing, this.entity)
  }

  get isDead(): boolean {
    return this.stats.health <= 0
  }

  start(): void {
    const { bodies, entity } = this
    Object.assign(this.stats, { health: PLAYER.health, score: 0, sinceHurt: 100 })
    putAt(bodies.position, entity, { x: bodies.width / 2, y: bodies.height / 2 })
    putAt(bodies.facing, entity, { x: 1, y: 0 })
    this.bolts.clear()
  }

  play({ dt, point, actions }: Input): void {
    this.stats.sinceShot += dt
    this.stats.sinceHurt += dt
    if (this.isDead) return
    if (actions.includes('aim')) {
      const held = (action: string): number => Number(actions.includes(action))
      this.walk(
        directionTo(ORIGIN, { x: held('right') - held('left'), y: held('down') - held('up') }),
        PLAYER.speed * dt,
      )
      this.lookAt(point, Math.PI)
    } else {
      this.lookAt(this.threat() ?? point, TURN_RATE * dt)
      this.walk(directionTo(this.pos, point), Math.min(PLAYER.speed * dt, distance(this.pos, point)))
    }
    if (actions.includes('fire')) this.fire()
  }

  hurt(damage: number): void {
    if (this.isDead) return
    this.stats.health = Math.max(0, this.stats.health - damage)
    this.stats.sinceHurt = 0
    if (this.isDead) this.stats.deaths++
  }

  reward(points: number): void {
    const { stats } = this
    stats.score += points
    stats.best = Math.max(stats.best, stats.score)
    if (!this.isDead) stats.health = Math.min(PLAYER.health, stats.health + HEALING_PER_KILL)
  }

  private walk(dir: Vec2, length: number): void {
    putAt(this.bodies.position, this.entity, clampToArena(this.bodies, along(this.pos, dir, length)))
  }

  private lookAt(point: Vec2, max: number): void {
    if (distance(this.pos, point) < 1) return
    putAt(this.bodies.facing, this.entity, turnToward(this.forward, directionTo(this.pos, point), max))
  }

  private fire(): void {
    if (this.stats.sinceShot < PLAYER.reload) return
    this.stats.sinceShot = 0
    this.bolts.fire(along(this.pos, this.forward, PLAYER.radius), this.forward)
  }

  /** The nearest attacker ahead, or failing that, the nearest enemy. */
  private threat(): Vec2 | undefined {
    const { pos, forward, enemies } = this
    const { state, position } = this.bodies
    const isAttacking = (enemy: number): boolean =>
      state[enemy] === STATE.Attack && dot(forward, directionTo(pos, pointAt(position, enemy))) > 0
    const enemy = enemies.nearest(pos, PLAYER.range, isAttacking) ?? enemies.nearest(pos, PLAYER.range)
    return enemy === null ? undefined : pointAt(position, enemy)
  }
}
