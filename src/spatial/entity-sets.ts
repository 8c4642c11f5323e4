import { isRecord } from '../core/data.js'
import { describe, PicketError } from '../core/errors.js'

/** Named sets of entities, such as `{ players: () => query(world, [Player]) }`. */
export type EntitySets = Readonly<Record<string, () => ArrayLike<number>>>

/** The functions that it returns check what the game's give. */
export function checkedSets(sets: EntitySets = {}): ReadonlyMap<string, () => ArrayLike<number>> {
  if (!isRecord(sets)) throw new PicketError(`sets must be an object of functions, got ${describe(sets)}`)
  return new Map(Object.entries(sets).map(([name, list]) => [name, checkedSet(name, list)]))
}

function checkedSet(name: string, list: () => ArrayLike<number>): () => ArrayLike<number> {
  if (typeof list !== 'function') {
    throw new PicketError(`set ${describe(name)} must be a function that lists entities, got ${describe(list)}`)
  }
  return () => {
    const members = list()
    if (typeof members?.length === 'number') return members
    throw new PicketError(`set ${describe(name)} must give a list of entities, but gave ${describe(members)}`)
  }
}
