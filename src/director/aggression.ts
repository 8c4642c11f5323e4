import { checkOptions } from '../core/errors.js'
import { checkedNumber } from '../core/settings.js'
import type { Plane } from '../spatial/plane.js'
import type { SystemContext, SystemKey, Table } from '../system/index.js'
import type { DirectorOptions } from './api.js'
import type { Claims } from './claims.js'
import { TopK } from './top-k.js'

/** With no margin given, an aggressive enemy counts as this share of its distance away. */
const DEFAULT_HYSTERESIS = 0.9
/** Ranks a holder before everyone, so that an attack is not cancelled when another enemy comes nearer. */
const HOLDING = -1e300

/** Marks the enemies nearest to each target, in one pass over the crowd for each. */
export class Aggression {
  /** A row is the handle of the enemy's target, or 0. */
  readonly enemies: Table
  private readonly context: SystemContext
  private readonly targets: Table
  private readonly claims: Claims
  private readonly position: Plane
  private readonly margin: number
  private readonly share: number
  private readonly aggressiveKey: SystemKey | undefined
  private readonly targetKey: SystemKey | undefined
  private readonly best = new TopK()
  /** By row: the handle of the target that has marked it in this tick, and its rank with that target. */
  private marks = new Float64Array(0)

  constructor(
    context: SystemContext,
    targets: Table,
    claims: Claims,
    position: Plane,
    { margin, keys = {} }: DirectorOptions,
  ) {
    checkOptions('keys', keys, ['aggressive', 'target'])
    this.context = context
    this.targets = targets
    this.claims = claims
    this.position = position
    this.margin = checkedNumber('margin', margin ?? 0, { min: 0 })
    this.share = margin === undefined ? DEFAULT_HYSTERESIS : 1
    this.aggressiveKey =
      keys.aggressive === undefined ? undefined : context.claimKey(keys.aggressive, 'boolean', 'keys.aggressive')
    this.targetKey = keys.target === undefined ? undefined : context.claimKey(keys.target, 'entity', 'keys.target')
    this.enemies = context.table('enemies', { target: 'entity' }, (row) => this.assign(row, 0))
  }

  /** The handle of the enemy's target, or 0. */
  handleOf(enemy: number): number {
    const row = this.enemies.rowOf(enemy)
    const target = row < 0 ? null : this.context.entities.entityOf(this.enemies.data[row]!)
    return target !== null && this.targets.rowOf(target) >= 0 ? this.enemies.data[row]! : 0
  }

  update(wanted: number): void {
    const { enemies, targets } = this
    if (this.marks.length < 2 * enemies.count) this.marks = new Float64Array(2 * enemies.entities.length)
    for (let row = 0; row < targets.count; row++) {
      this.best.start(Math.min(wanted, enemies.count))
      this.rankFor(targets.entities[row]!)
      this.mark(targets.entities[row]!)
    }
    this.assignMarks()
  }

  private rankFor(target: number): void {
    const { best, margin, share } = this
    const { entities, data, count } = this.enemies
    const { x, y, heights } = this.position
    const targetX = x[target] ?? Number.NaN
    const targetY = y[target] ?? Number.NaN
    const targetHeight = heights === undefined ? 0 : (heights[target] ?? Number.NaN)
    for (let row = 0; row < count; row++) {
      const enemy = entities[row]!
      const dx = x[enemy]! - targetX
      const dy = y[enemy]! - targetY
      let squared = dx * dx + dy * dy
      if (heights !== undefined) squared += (heights[enemy]! - targetHeight) * (heights[enemy]! - targetHeight)
      const isAggressive = data[row] !== 0
      const mayGetIn = isAggressive || squared <= best.threshold * Math.abs(best.threshold)
      if (!mayGetIn || !(squared < Infinity) || enemy === target) continue
      best.rank = isAggressive ? Math.sqrt(squared) * share - margin : Math.sqrt(squared)
      if (isAggressive && this.claims.holdsAgainst(enemy, target)) best.rank = HOLDING
      best.offer(row)
    }
  }

  /** An enemy that several targets mark turns to the nearest, with the same margin for the one that it has. */
  private mark(target: number): void {
    const { marks, margin, share } = this
    const { items, ranks, size } = this.best
    const handle = this.context.entities.handleOf(target)
    for (let i = 0; i < size; i++) {
      const row = items[i]!
      const present = this.enemies.data[row]!
      const rank = present === 0 || present === handle ? ranks[i]! : (ranks[i]! + margin) / share
      if (marks[2 * row] !== 0 && marks[2 * row + 1]! <= rank) continue
      marks[2 * row] = handle
      marks[2 * row + 1] = rank
    }
  }

  private assignMarks(): void {
    const { marks } = this
    const { data, count } = this.enemies
    for (let row = 0; row < count; row++) {
      // An aggressive enemy's keys are written on every tick, since attaching it again resets them.
      if (marks[2 * row] === 0 && data[row] === 0) continue
      this.assign(row, marks[2 * row]!)
      marks[2 * row] = 0
    }
  }

  private assign(row: number, handle: number): void {
    const { data, entities } = this.enemies
    const { agents } = this.context
    const enemy = entities[row]!
    const hasChanged = data[row] !== handle
    data[row] = handle
    if (hasChanged) this.claims.retarget(enemy)
    if (!agents.has(enemy)) return
    if (this.aggressiveKey) this.aggressiveKey.columns[0]!.array[enemy] = handle === 0 ? 0 : 1
    if (this.targetKey) this.targetKey.columns[0]!.array[enemy] = handle
    if (hasChanged) agents.wakeNow(enemy)
  }
}
