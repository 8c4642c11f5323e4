import { isRecord } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'

/** Named sets of entities, such as `{ players: () => query(world, [Player]) }`. */
export type EntitySets = Readonly<Record<string, () => ArrayLike<number>>>

export function checkedSets(sets: EntitySets = {}): ReadonlyMap<string, () => ArrayLike<number>> {
  if (!isRecord(sets)) throw new PicketError(`sets must be an object of functions, got ${describe(sets)}`)
  for (const [name, list] of Object.entries(sets)) {
    if (typeof list !== 'function') {
      throw new PicketError(`set ${describe(name)} must be a function that lists entities, got ${describe(list)}`)
    }
  }
  return new Map(Object.entries(sets))
}
