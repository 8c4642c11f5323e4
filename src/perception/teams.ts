import { describe, PicketError, unknownName } from '../core/errors.js'
import { checkedFunction } from '../core/settings.js'
import { isNumbers, type Numbers, roomIn } from '../spatial/plane.js'
import type { Attitude, PerceptionOptions } from './api.js'

/** Bits of a mask, in order of friendliness. */
const ENEMY = 1
const NEUTRAL = 2
export const FRIEND = 4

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

  of(entity: number): number {
    return this.column === undefined ? 0 : (this.column[entity] ?? 0)
  }

  /** Whether the perceiver's attitude to the other is in the mask. */
  passes(mask: number, perceiver: number, other: number): boolean {
    return (mask & this.between(this.of(perceiver), this.of(other))) !== 0
  }

  /** One team's attitude to another, as a mask's bit. */
  between(ours: number, theirs: number): number {
    const { attitude } = this
    if (this.column === undefined) return ENEMY
    if (attitude !== undefined) return bitOf('the result of attitude', attitude(ours, theirs))
    return ours === 0 || theirs === 0 ? NEUTRAL : ours === theirs ? FRIEND : ENEMY
  }
}
