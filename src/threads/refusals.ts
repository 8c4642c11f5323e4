import { describe, PicketError } from '../core/errors.js'
import type { NumberArray } from '../core/keys.js'
import { pathOf } from '../core/place.js'
import type { Group } from '../runtime/group.js'
import type { Key } from '../state/key.js'
import { isShared, sharingFault } from './shared-memory.js'

export function checkKey({ name, kind, type, columns }: Key): void {
  const refuse = (cause: string): never => {
    throw new PicketError(`key ${describe(name)} cannot be shared between threads: ${cause}`)
  }
  if (kind === 'object') refuse('it holds objects')
  for (const { array: column } of type ? [] : columns) {
    if (Array.isArray(column)) refuse('it is a plain array; make it with sharedColumn')
    if (!sharingFault() && !isShared(column as NumberArray)) refuse('make it with sharedColumn')
  }
}

export function checkGroup({ lowered: { mainThreadOnly, locals }, world }: Group): void {
  for (const { name } of locals) checkKey(world.blackboard.key(name))
  if (!mainThreadOnly) return
  throw new PicketError(
    `${pathOf(mainThreadOnly)}: cannot run in a thread pool, as it holds an object or a promise, uses another system, or has an expression that calls a function or reads another entity`,
  )
}
