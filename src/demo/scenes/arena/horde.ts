import { createRandom, distance, type SnapshotPart, type Tree, type Vec2 } from 'picket-ai'
import type { Director } from 'picket-ai/director'
import type { Navigation } from 'picket-ai/navigation'
import { putAt } from '../../scaffold/field.js'
import { savedNumbers } from '../../scaffold/saved.js'
import type { Bodies } from './bodies.js'
import { ENEMY, type Enemy, STATE } from './enemy.js'
import type { Pool } from './rules.js'

/** Nobody spawns nearer than this to the player. */
export const MIN_SPAWN_DISTANCE = 300
/** Later waves spawn within this of the player on each axis, so that a large arena does not empty round them. */
const SPAWN_RANGE = 620

export interface HordeContext {
  readonly bodies: Bodies
  /** Every entity that an enemy can be. */
  readonly entities: readonly number[]
  readonly seed: number
  readonly director: Director<Pool>
  readonly navigation: Navigation
  readonly behavior: {
    readonly time: number
    readonly shared: { pace: number }
    attach(enemy: number, tree: Tree<Enemy>): void
    detach(enemy: number): void
  }
  readonly trees: Readonly<Record<Pool, Tree<Enemy>>>
}

export function poolOf(enemy: number): Pool {
  return enemy % 3 === 0 ? 'ranged' : 'melee'
}

/** The enemies, wave by wave. Dead ones keep their entities for the next wave, so a restore remaps no ids. */
export class Horde {
  readonly living: number[] = []
  /** `musters` counts the waves of all games, to seed each differently. `calledAt` is when this wave began. */
  private readonly numbers = { wave: 0, musters: 0, calledAt: 0 }
  private readonly context: HordeContext

  constructor(context: HordeContext) {
    this.context = context
  }

  get wave(): number {
    return this.numbers.wave
  }

  get sinceWave(): number {
    return this.context.behavior.time - this.numbers.calledAt
  }

  /** How many more must fall before the next wave. */
  get killsLeft(): number {
    const { length } = this.context.entities
    return Math.min(length, 8 + 4 * this.wave) - (length - this.living.length)
  }

  get damage(): number {
    return 2 + this.wave
  }

  /** Add it after the part `bodies`, since restoring it reads their health. */
  get snapshotPart(): SnapshotPart {
    return savedNumbers(this.numbers, () => this.rebuildLiving())
  }

  /** The first wave, all over the arena. */
  start(player: Vec2): void {
    for (const enemy of this.living) this.despawn(enemy)
    this.numbers.wave = 0
    this.sendWave(player, Infinity)
  }

  reinforce(player: Vec2): void {
    if (this.killsLeft <= 0) this.sendWave(player, SPAWN_RANGE)
  }

  /** True if the blow kills. */
  wound(enemy: number): boolean {
    const { bodies, behavior } = this.context
    bodies.markedAt[enemy] = behavior.time
    if (--bodies.health[enemy]! > 0) return false
    this.despawn(enemy)
    this.living.splice(this.living.indexOf(enemy), 1)
    return true
  }

  private despawn(enemy: number): void {
    const { bodies, behavior, director, navigation } = this.context
    bodies.health[enemy] = 0
    behavior.detach(enemy)
    director.remove(enemy)
    navigation.remove(enemy)
  }

  private sendWave(player: Vec2, reach: number): void {
    const { bodies, entities, seed, behavior, director, navigation, trees } = this.context
    const { numbers } = this
    numbers.wave++
    numbers.calledAt = behavior.time
    behavior.shared.pace = Math.min(320, 190 + 10 * numbers.wave)
    const random = createRandom((seed + 7919 * numbers.musters++) >>> 0)
    for (const enemy of entities) {
      if (bodies.health[enemy]! > 0) continue
      putAt(bodies.position, enemy, this.findSpawnPoint(player, reach, random))
      putAt(bodies.facing, enemy, { x: random() < 0.5 ? -1 : 1, y: 0 })
      bodies.health[enemy] = ENEMY.health
      bodies.state[enemy] = STATE.Wander
      bodies.markedAt[enemy] = behavior.time
      behavior.attach(enemy, trees[poolOf(enemy)])
      director.addEnemy(enemy)
      navigation.add(enemy)
    }
    this.rebuildLiving()
  }

  private findSpawnPoint(player: Vec2, reach: number, random: () => number): Vec2 {
    const draw = (middle: number, size: number): number => {
      const [min, max] = [Math.max(2 * ENEMY.radius, middle - reach), Math.min(size - 2 * ENEMY.radius, middle + reach)]
      return min + random() * (max - min)
    }
    for (;;) {
      const pos = { x: draw(player.x, this.context.bodies.width), y: draw(player.y, this.context.bodies.height) }
      if (distance(pos, player) >= MIN_SPAWN_DISTANCE) return pos
    }
  }

  private rebuildLiving(): void {
    const { entities, bodies } = this.context
    this.living.length = 0
    for (const enemy of entities) if (bodies.health[enemy]! > 0) this.living.push(enemy)
  }
}
