import { mapValues, own } from '../core/data.js'
import { PicketError, unknownName } from '../core/errors.js'
import type { KeyKind } from '../core/keys.js'
import { isKeyRef, isParamRef, paramFault } from '../core/params.js'
import { type Place, pathOf } from '../core/place.js'
import type { Blackboard } from './blackboard.js'

/** Parameter names with their constants or key references. */
export type Bindings = Readonly<Record<string, unknown>>

const KIND_NAMES: Record<KeyKind, string> = {
  number: 'a number',
  boolean: 'a boolean',
  enum: 'an enum',
  vector: 'a vector',
  entity: 'an entity',
  object: 'an object',
  unknown: 'anything',
}

/** A node's arguments with defaults and tree parameters filled in, and its keys checked against the blackboard. */
export function resolveArguments(place: Place, bindings: Bindings, { keys }: Blackboard): Bindings {
  const { type, params } = place.node
  const refuse = (cause: string): never => {
    throw new PicketError(`${pathOf(place)}: ${cause}`)
  }
  const kindOf = (name: string): KeyKind => keys.get(name)?.kind ?? refuse(unknownName('key', name, keys.keys()))

  for (const name of [...(type.needs ?? []), ...(type.watches ?? [])]) kindOf(name)
  return mapValues(type.params, (spec, name) => {
    const given = own(params, name)
    const bound = isParamRef(given) ? bindings[given.param] : given === undefined ? spec.default : given
    const value = spec.namesKey && typeof bound === 'string' ? { key: bound } : bound
    const fault = paramFault(name, spec, value)
    if (fault) refuse(fault)
    if (!isKeyRef(value)) return value
    const kind = kindOf(value.key)
    // A game's plain array may hold anything, but cannot know when an entity goes.
    if (
      spec.keyKinds !== 'any' &&
      !spec.keyKinds.includes(kind) &&
      (kind !== 'unknown' || spec.keyKinds[0] === 'entity')
    ) {
      refuse(
        `"${name}" needs a key that holds ${KIND_NAMES[spec.keyKinds[0]!]}, but "${value.key}" holds ${KIND_NAMES[kind]}`,
      )
    }
    return value
  })
}
