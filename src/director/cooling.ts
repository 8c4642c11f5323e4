import type { Json } from '../core/data.js'
import { checkedNumber } from '../core/settings.js'
import type { EntityRefs } from '../runtime/entity-refs.js'
import { resized } from '../runtime/grow.js'
import { CLOCK_SLACK } from '../runtime/scope.js'

const [TARGET, POOL, LEFT, WIDTH] = [0, 1, 2, 3]

/** The tokens that rest after use. */
export class Cooling {
  count = 0
  private entries = new Float64Array(16 * WIDTH)
  private readonly refs: EntityRefs
  private readonly cooldowns: Float64Array

  constructor(refs: EntityRefs, cooldowns: Float64Array) {
    this.refs = refs
    this.cooldowns = cooldowns
  }

  add(handle: number, pool: number): void {
    if (this.cooldowns[pool] === 0) return
    const at = this.append(handle, pool)
    this.entries[at + LEFT] = this.cooldowns[pool]!
  }

  /** Null if the target is gone. */
  targetOf(index: number): number | null {
    return this.refs.entityOf(this.entries[index * WIDTH + TARGET]!)
  }

  poolOf(index: number): number {
    return this.entries[index * WIDTH + POOL]! | 0
  }

  tick(dt: number): void {
    const { entries } = this
    let kept = 0
    for (let index = 0; index < this.count; index++) {
      entries[index * WIDTH + LEFT]! -= dt
      if (entries[index * WIDTH + LEFT]! <= CLOCK_SLACK || this.targetOf(index) === null) continue
      entries.copyWithin(kept++ * WIDTH, index * WIDTH, (index + 1) * WIDTH)
    }
    this.count = kept
  }

  save(numberOf: (entity: number) => number): Json {
    return Array.from({ length: this.count }, (_, index) => index).flatMap((index) => {
      const target = this.targetOf(index)
      return target === null ? [] : [[numberOf(target), this.poolOf(index), this.entries[index * WIDTH + LEFT]!]]
    })
  }

  load(data: Json, entityOf: (number: number) => number): () => void {
    const tokens = (data as number[][]).map(([target, pool, left]) => ({
      target: entityOf(target!),
      pool: checkedNumber('a pool', pool, { integer: true, min: 0, max: this.cooldowns.length - 1 }),
      left: checkedNumber('a cooldown', left),
    }))
    return () => {
      this.count = 0
      for (const { target, pool, left } of tokens) {
        const at = this.append(this.refs.handleOf(target), pool)
        this.entries[at + LEFT] = left
      }
    }
  }

  private append(handle: number, pool: number): number {
    const at = this.count++ * WIDTH
    if (at === this.entries.length) this.entries = resized(this.entries, 2 * at)
    this.entries[at + TARGET] = handle
    this.entries[at + POOL] = pool
    return at
  }
}
