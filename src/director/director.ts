import { checkOptions, describe, PicketError } from '../core/errors.js'
import type { Vec3 } from '../core/math.js'
import { checkSeconds } from '../core/settings.js'
import type { Up } from '../spatial/axes.js'
import { type Plane, positionPlane } from '../spatial/plane.js'
import { checkFilter, type Shape, type ShapeFilter } from '../spatial/shapes.js'
import {
  defineSystem,
  type Owner,
  type SystemContext,
  type SystemType,
  type Table,
  type TickCheck,
} from '../system/index.js'
import { Aggression } from './aggression.js'
import type { Difficulty, Director, DirectorOptions, TokenPoolStatus } from './api.js'
import { Claim, Claims, GRANTED, IDLE, MANUAL, RECALLED } from './claims.js'
import { Cooling } from './cooling.js'
import { Placement } from './placement.js'
import { Settings } from './settings.js'
import { directorShapes } from './shapes.js'
import { TokenAllocator } from './token-allocator.js'

const OPTIONS = [
  ...['position', 'up', 'aggressive', 'margin', 'pools', 'difficulties', 'keys'],
  ...['facing', 'viewHalfAngle', 'lineOfSight', 'eyeHeight', 'targetHeight', 'score', 'waitBonus', 'stealMargin'],
  'keepPlace',
]

/** A director for a 3D game, whose points have three axes. */
export function createDirector<const Pool extends string, const Level extends string = never>(
  owner: Owner,
  options: DirectorOptions<Pool, Level, Vec3> & { readonly up: Up },
): Director<Pool, Level>
/** Limits how many enemies attack at once. A behavior system has one; create it before attaching trees with its nodes. */
export function createDirector<const Pool extends string, const Level extends string = never>(
  owner: Owner,
  options: DirectorOptions<Pool, Level>,
): Director<Pool, Level>
export function createDirector(owner: Owner, options: object): Director {
  return directorSystem.create(owner, options as DirectorOptions)
}

export const directorSystem: SystemType<DirectorSystem, DirectorOptions> = defineSystem('director', {
  creator: 'createDirector',
  create: (context, options) => new DirectorSystem(context, options),
})

export class DirectorSystem implements Omit<Director, 'dispose'> {
  readonly settings: Settings
  readonly claims: Claims
  readonly targets: Table
  readonly aggression: Aggression
  readonly position: Plane
  readonly context: SystemContext
  private readonly tickCheck: TickCheck
  private readonly cooling: Cooling
  private readonly allocator: TokenAllocator

  constructor(context: SystemContext, options: DirectorOptions) {
    checkOptions('createDirector', options, OPTIONS)
    const position = positionPlane(options)
    if (position.up) context.setting('up', position.up)
    const settings = new Settings(context, options)
    const targets = context.table('targets', {})
    const cooling = new Cooling(context, settings.cooldowns)
    const claims = new Claims(context, settings.names.length, cooling, settings.keepPlace > 0)
    const placement = new Placement(claims, settings.names, position, options)
    this.context = context
    this.position = position
    this.settings = settings
    this.targets = targets
    this.cooling = cooling
    this.claims = claims
    this.aggression = new Aggression(context, targets, claims, position, options)
    this.allocator = new TokenAllocator({ context, settings, targets, claims, cooling, placement }, options)
    const hasWork = (): boolean => targets.count > 0 && this.aggression.enemies.count + claims.table.count > 0
    this.tickCheck = context.checkTicks('no enemy gets a target or a token', hasWork)
    context.on({ onRestart: (enemy) => this.restart(enemy) })
  }

  tick(dt: number): void {
    this.context.assertUsable()
    checkSeconds('dt', dt)
    this.tickCheck.note(dt)
    this.context.agents.assertIdle("the director's tick")
    this.aggression.update(this.settings.limits.aggressive)
    this.allocator.tick(dt)
  }

  addEnemy(entity: number): void {
    this.join(this.aggression.enemies, entity)
  }

  addTarget(entity: number): void {
    this.join(this.targets, entity)
  }

  remove(entity: number): void {
    this.aggression.enemies.remove(entity)
    this.targets.remove(entity)
    for (let pool = 0; pool < this.claims.pools; pool++) this.allocator.revoke(this.claims.find(entity, pool), RECALLED)
  }

  setDifficulty(difficulty: string | Difficulty): void {
    this.allocator.recount(() => this.settings.setDifficulty(difficulty))
  }

  setCount(pool: string, count: number): void {
    this.allocator.recount(() => this.settings.setCount(pool, count))
  }

  targetOf(enemy: number): number | null {
    return this.context.entities.entityOf(this.aggression.handleOf(enemy))
  }

  holds(enemy: number, pool?: string): boolean {
    return this.someClaim(enemy, pool, isOut)
  }

  poolOf(target: number, pool: string): TokenPoolStatus {
    const { claims, cooling: resting } = this
    const index = this.settings.indexOf(pool)
    this.checkTarget(target)
    const [holders, waiting]: [number[], number[]] = [[], []]
    for (let row = 0; row < claims.table.count; row++) {
      const at = claims.at(row, index)
      if (claims.stateAt(at) === IDLE || claims.targetAt(at) !== target) continue
      const list = claims.stateAt(at) >= GRANTED ? holders : waiting
      list.push(claims.enemyAt(at))
    }
    let cooling = 0
    for (let i = 0; i < resting.count; i++) if (resting.targetOf(i) === target && resting.poolOf(i) === index) cooling++
    const count = this.settings.counts[index]!
    return { count, holders, cooling, free: Math.max(0, count - holders.length - cooling), waiting }
  }

  request(enemy: number, pool: string, target?: number): void {
    const index = this.settings.indexOf(pool)
    if (target !== undefined) this.checkTarget(target)
    const handle = target === undefined ? this.aggression.handleOf(enemy) : this.context.entities.handleOf(target)
    if (handle !== 0) this.claims.ask(enemy, index, handle, MANUAL, target === undefined)
  }

  commit(enemy: number, pool?: string): void {
    this.someClaim(enemy, pool, commit)
  }

  release(enemy: number, pool?: string): void {
    this.someClaim(enemy, pool, end)
  }

  shapes(filter: ShapeFilter = {}): Shape[] {
    checkFilter(filter)
    return directorShapes(this, filter)
  }

  private restart(enemy: number): void {
    const { claims } = this
    for (let pool = 0; pool < claims.pools; pool++) {
      const at = claims.find(enemy, pool)
      if (at >= 0 && claims.table.data[at + Claim.owner] !== MANUAL) claims.cancel(at)
    }
  }

  private join(table: Table, entity: number): void {
    this.context.assertUsable()
    this.position.checkRoom(entity)
    table.add(entity)
  }

  private checkTarget(entity: number): void {
    if (this.targets.rowOf(entity) < 0) throw new PicketError(`entity ${describe(entity)} is no target; call addTarget`)
  }

  /** Visits the enemy's claim on one pool, or on each, until `visit` is true. */
  private someClaim(enemy: number, pool: string | undefined, visit: (claims: Claims, at: number) => unknown): boolean {
    const { claims } = this
    if (pool !== undefined) return visit(claims, claims.find(enemy, this.settings.indexOf(pool))) === true
    for (let index = 0; index < claims.pools; index++) if (visit(claims, claims.find(enemy, index))) return true
    return false
  }
}

const isOut = (claims: Claims, at: number): boolean => claims.stateAt(at) >= GRANTED
const commit = (claims: Claims, at: number): void => claims.commit(at)
const end = (claims: Claims, at: number): void => claims.end(at)
