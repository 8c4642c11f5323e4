import { CLOCK_SLACK } from '../core/math.js'
import { type EntityHandles, offsetsOf, type Queue, type SystemContext } from '../system/index.js'

const FIELDS = { target: 'entity', pool: 'number', left: 'number' } as const
const Token = offsetsOf(FIELDS)

/** The tokens that are on cooldown. */
export class Cooling {
  private readonly tokens: Queue
  private readonly handles: EntityHandles
  private readonly cooldowns: Float64Array

  constructor(context: SystemContext, cooldowns: Float64Array) {
    this.tokens = context.queue('cooling', { ...FIELDS, pool: { max: cooldowns.length - 1 } })
    this.handles = context.entities
    this.cooldowns = cooldowns
  }

  get count(): number {
    return this.tokens.count
  }

  add(handle: number, pool: number): void {
    if (this.cooldowns[pool] === 0) return
    const at = this.tokens.push()
    const { data } = this.tokens
    data[at + Token.target] = handle
    data[at + Token.pool] = pool
    data[at + Token.left] = this.cooldowns[pool]!
  }

  /** Null if the target is gone. */
  targetOf(index: number): number | null {
    return this.handles.entityOf(this.tokens.data[index * Token.width + Token.target]!)
  }

  poolOf(index: number): number {
    return this.tokens.data[index * Token.width + Token.pool]! | 0
  }

  tick(dt: number): void {
    const { data, count } = this.tokens
    this.tokens.clear()
    for (let index = 0, at = 0; index < count; index++, at += Token.width) {
      data[at + Token.left]! -= dt
      if (data[at + Token.left]! > CLOCK_SLACK && this.targetOf(index) !== null)
        data.copyWithin(this.tokens.push(), at, at + Token.width)
    }
  }
}
