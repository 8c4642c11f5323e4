import { isRecord } from '../core/data.js'
import { checkOptions, describe, PicketError, unknownName } from '../core/errors.js'
import { checkedNumber, lookUp } from '../core/settings.js'
import type { SystemContext } from '../system/index.js'
import type { Difficulty, DirectorOptions } from './api.js'

const COUNT = { integer: true, min: 0, unlimited: true }

interface Limits {
  readonly aggressive: number
  /** By pool. */
  readonly counts: readonly number[]
}

/** The pools, and the numbers that difficulty changes. */
export class Settings {
  readonly names: readonly string[]
  readonly cooldowns: Float64Array
  readonly maxHolds: Float64Array
  readonly counts: Float64Array
  readonly limits: { aggressive: number }
  readonly keepPlace: number
  private readonly base: Limits
  private readonly presets: ReadonlyMap<string, Limits>

  constructor(context: SystemContext, { pools, aggressive, difficulties = {}, keepPlace = 0 }: DirectorOptions) {
    for (const [name, given] of Object.entries({ pools, difficulties })) {
      if (!isRecord(given)) throw new PicketError(`${name} must be an object, by name; got ${describe(given)}`)
    }
    this.keepPlace = checkedNumber('keepPlace', keepPlace, { min: 0 })
    this.names = Object.keys(pools)
    const checked = Object.entries(pools).map(([name, pool]) => {
      const owner = `pool ${describe(name)}`
      checkOptions(owner, pool, ['count', 'cooldown', 'maxHold'])
      return {
        count: checkedNumber(`${owner}: count`, pool.count, COUNT),
        cooldown: checkedNumber(`${owner}: cooldown`, pool.cooldown ?? 0, { min: 0 }),
        maxHold: checkedNumber(`${owner}: maxHold`, pool.maxHold ?? 10, { above: 0, unlimited: true }),
      }
    })
    this.cooldowns = Float64Array.from(checked, ({ cooldown }) => cooldown)
    this.maxHolds = Float64Array.from(checked, ({ maxHold }) => maxHold)
    this.counts = context.array(
      'counts',
      Float64Array.from(checked, ({ count }) => count),
    )
    this.limits = context.numbers('limits', { aggressive: 'number' })
    context.setting('pools', this.names)
    this.limits.aggressive = checkedNumber('aggressive', aggressive, COUNT)
    this.base = { aggressive, counts: [...this.counts] }
    this.presets = new Map(
      Object.entries(difficulties).map(([name, given]) => [name, this.limitsOf(`difficulty ${describe(name)}`, given)]),
    )
  }

  indexOf(pool: string, owner = ''): number {
    const index = this.names.indexOf(pool)
    if (index < 0) throw new PicketError(`${owner}${unknownName('pool', pool, this.names)}`)
    return index
  }

  setCount(pool: string, count: number): void {
    this.counts[this.indexOf(pool)] = checkedNumber(`pool ${describe(pool)}: count`, count, COUNT)
  }

  setDifficulty(difficulty: string | Difficulty): void {
    this.apply(
      typeof difficulty === 'string'
        ? lookUp('difficulty', difficulty, this.presets)
        : this.limitsOf('setDifficulty', difficulty),
    )
  }

  private apply({ aggressive, counts }: Limits): void {
    this.limits.aggressive = aggressive
    this.counts.set(counts)
  }

  private limitsOf(owner: string, difficulty: Difficulty): Limits {
    checkOptions(owner, difficulty, ['aggressive', 'counts'])
    const { aggressive = this.base.aggressive, counts: given = {} } = difficulty
    if (!isRecord(given)) throw new PicketError(`${owner}: counts must be an object, by pool; got ${describe(given)}`)
    const counts = [...this.base.counts]
    for (const [pool, count] of Object.entries(given)) {
      const index = this.indexOf(pool, `${owner}: `)
      if (count !== undefined) counts[index] = checkedNumber(`${owner}: the count of ${describe(pool)}`, count, COUNT)
    }
    return { aggressive: checkedNumber(`${owner}: aggressive`, aggressive, COUNT), counts }
  }
}
