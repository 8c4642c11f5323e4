import { checkOptions } from '../core/errors.js'
import { checkedNumber } from '../core/settings.js'
import type { Plane } from '../spatial/plane.js'
import type { SystemContext, SystemKey, Table } from '../system/index.js'
import type { DirectorOptions } from './api.js'
import type { Claims } from './claims.js'
import { Marks } from './marks.js'

/** Keeps each enemy's target, and the keys that show it. */
export class Aggression {
  /** A row is the handle of the enemy's target, or 0. */
  readonly enemies: Table
  private readonly context: SystemContext
  private readonly targets: Table
  private readonly claims: Claims
  private readonly aggressiveKey: SystemKey | undefined
  private readonly targetKey: SystemKey | undefined
  private readonly marks: Marks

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
    checkedNumber('margin', margin ?? 0, { min: 0 })
    this.aggressiveKey =
      keys.aggressive === undefined ? undefined : context.claimKey(keys.aggressive, 'boolean', 'keys.aggressive')
    this.targetKey = keys.target === undefined ? undefined : context.claimKey(keys.target, 'entity', 'keys.target')
    this.enemies = context.table('enemies', { target: 'entity' }, (row) => this.assign(row, 0))
    this.marks = new Marks({ handles: context.entities, enemies: this.enemies, targets, claims, position }, margin)
  }

  /** The handle of the enemy's target, or 0. */
  handleOf(enemy: number): number {
    const row = this.enemies.rowOf(enemy)
    const target = row < 0 ? null : this.context.entities.entityOf(this.enemies.data[row]!)
    return target !== null && this.targets.rowOf(target) >= 0 ? this.enemies.data[row]! : 0
  }

  update(wanted: number): void {
    this.marks.update(wanted)
    this.assignMarks()
  }

  private assignMarks(): void {
    const marks = this.marks.data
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
