import { describe, PicketError, unknownName } from '../core/errors.js'
import { checkedFunction } from '../core/settings.js'
import { isNumbers, type Numbers, roomIn } from '../spatial/plane.js'
import type { Attitude, PerceptionOptions } from './api.js'

const ENEMY = 1
const NEUTRAL = 2
const FRIEND = 4

function bitOf(setting: string, attitude: unknown): number {
  if (attitude === 'enemy') return ENEMY
  if (attitude === 'neutral') return NEUTRAL
  if (attitude === 'friend') return FRIEND
  throw new PicketError(`${setting}: ${unknownName('attitude', attitude as string, ['enemy', 'neutral', 'friend'])}`)
}

export function attitudeMask(setting: string, attitudes: readonly Attitude[]): number {
  if (!Array.isArray(attitudes) || attitudes.length === 0) {
    throw new PicketError(`${setting} must list some of "enemy", "neutral" and "friend"; got ${describe(attitudes)}`)
  }
  return attitudes.reduce((mask, attitude) => mask | bitOf(setting, attitude), 0)
}

/** The attitudes between teams. */
export class Teams {
  private readonly column: Numbers | undefined
  private readonly attitude: PerceptionOptions['attitude']

  constructor({ team, attitude }: Pick<PerceptionOptions, 'team' | 'attitude'>) {
    if (team !== undefined && !isNumbers(team)) throw new PicketError(`team must be a column, got ${describe(team)}`)
    if (attitude !== undefined && !team) throw new PicketError('attitude needs a team column')
    this.column = team
    this.attitude = checkedFunction('attitude', attitude)
  }

  /** Beyond the column, an entity would be neutral whatever team the game gave it. */
  checkRoom(entity: number): void {
    const length = roomIn(this.column ?? [])
    if (entity >= length)
      throw new PicketError(`entity ${entity} is beyond the team column, which has length ${length}`)
  }

  /** Whether the perceiver's attitude to the other is in the mask. */
  passes(mask: number, perceiver: number, other: number): boolean {
    const { column, attitude } = this
    if (column === undefined) return (mask & ENEMY) !== 0
    const ours = column[perceiver] ?? 0
    const theirs = column[other] ?? 0
    if (attitude !== undefined) return (mask & bitOf('the result of attitude', attitude(ours, theirs))) !== 0
    return (mask & (ours === 0 || theirs === 0 ? NEUTRAL : ours === theirs ? FRIEND : ENEMY)) !== 0
  }
}
