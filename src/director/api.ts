import type { Vec2 } from '../core/math.js'
import type { Up } from '../spatial/axes.js'
import type { Columns } from '../spatial/plane.js'
import type { Shape, ShapeFilter } from '../spatial/shapes.js'
import type { SightTest } from '../spatial/sight-ray.js'
import type { System } from '../system/index.js'

/** One kind of attack. Each target has a pool of its own of each kind. */
export interface TokenPoolOptions {
  /** Tokens in the pool. Infinity is no limit. */
  readonly count: number
  /** Seconds for which a token rests after it is handed back. Default 0. */
  readonly cooldown?: number
  /** Seconds after which a token is taken back, and its branch aborted. Default 10. */
  readonly maxHold?: number
}

/** How many enemies are aggressive, and how many tokens each pool has. What it leaves out is as at the start. */
export interface Difficulty<Pool extends string = string> {
  readonly aggressive?: number
  readonly counts?: { readonly [Name in Pool]?: number }
}

/** The settings of `createDirector`. `Pool` names its pools, `Level` its difficulties, and `P` is its points. */
export interface DirectorOptions<Pool extends string = string, Level extends string = string, P extends Vec2 = Vec2> {
  readonly position: Columns
  /** For a 3D game. Distances and views are then in space. */
  readonly up?: Up
  /** How many of the enemies nearest to each target are aggressive. Infinity is all. */
  readonly aggressive: number
  /** How much nearer than an aggressive enemy another must be to take its place. Default a tenth of its distance. */
  readonly margin?: number
  readonly pools: Readonly<Record<Pool, TokenPoolOptions>>
  readonly difficulties?: Readonly<Record<Level, Difficulty<NoInfer<Pool>>>>
  /** Names of the enemies' blackboard keys for it to keep: a boolean, and an entity. */
  readonly keys?: { readonly aggressive?: string; readonly target?: string }

  /** The targets' direction vectors. With them, only enemies within `viewHalfAngle` are in view. */
  readonly facing?: Columns
  /** Radians. Default π/3. */
  readonly viewHalfAngle?: number
  /** From a target, who is the viewer, to an enemy. A hidden enemy is out of view. */
  readonly lineOfSight?: SightTest<P>
  /** With `up`: how far a target's eye is above its position. Default 0. */
  readonly eyeHeight?: number
  /** With `up`: how far above an enemy's position a target looks. Default 0. */
  readonly targetHeight?: number
  /** How well placed an enemy is, in place of the default: up to 1 for being nearest, and 1 more for being in view. */
  readonly score?: (enemy: number, target: number, pool: NoInfer<Pool>) => number
  /** Added to a score for each second of waiting. Default 0.25. */
  readonly waitBonus?: number
  /** How much better placed than a holder an enemy must be to steal its token. Default 0.75; Infinity forbids it. */
  readonly stealMargin?: number
  /**
   * Seconds for which a refused enemy keeps its place in line without asking. One that has waited so long goes first, and a
   * free token is kept for it. Default 0, which keeps none.
   */
  readonly keepPlace?: number
}

/** Where the tokens of one target's pool are. */
export interface TokenPoolStatus {
  readonly count: number
  readonly holders: number[]
  /** Tokens that rest after use. */
  readonly cooling: number
  readonly free: number
  /** The enemies that ask for one. */
  readonly waiting: number[]
}

/** Decides which enemies are aggressive, and which of those may attack. */
export interface Director<Pool extends string = string, Level extends string = string> extends System {
  /** Marks the aggressive enemies, takes back overdue tokens, and answers requests. */
  tick(dt: number): void

  addEnemy(entity: number): void
  addTarget(entity: number): void
  /** The entity is no longer an enemy or a target, and its tokens are taken back. Despawning does this too. */
  remove(entity: number): void

  /** A preset by name, or one made up on the spot. Holders beyond a new count finish their attacks. */
  setDifficulty(difficulty: Level | Difficulty<Pool>): void
  /** Changes one pool's count, and nothing else. */
  setCount(pool: Pool, count: number): void

  /** The target toward which the enemy is aggressive, or null. */
  targetOf(enemy: number): number | null
  /** Whether the enemy holds a token of that pool, or of any. */
  holds(enemy: number, pool?: Pool): boolean
  /** A new object on each call. */
  poolOf(target: number, pool: Pool): TokenPoolStatus

  /** For games without trees: asks until `holds` is true. By default the target is the enemy's own. */
  request(enemy: number, pool: Pool, target?: number): void
  /** The attack can no longer be cancelled, so its token cannot be stolen. By default, for every token that the enemy holds. */
  commit(enemy: number, pool?: Pool): void
  /** Hands a token back, as at an attack's launch, or withdraws a request. A `withToken` branch runs on. */
  release(enemy: number, pool?: Pool): void

  /** A point on each aggressive enemy, a line from each holder to its target, and the counts of the pools. */
  shapes(filter?: ShapeFilter): Shape[]
}
