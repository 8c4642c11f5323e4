import { mapValues, own } from '../core/data.js'
import { refusePart, unknownName } from '../core/errors.js'
import type { KeyKind } from '../core/keys.js'
import type { Place } from '../core/node.js'
import { isExpression, isKeyRef, isParamRef, keyFault, keyNamedBy, paramFault } from '../core/params.js'
import { pathOf } from '../core/place.js'
import type { KeySpec } from '../state/key.js'

export type Keys = ReadonlyMap<string, KeySpec>

/** Parameter names with their constants or key references. */
export type Bindings = Readonly<Record<string, unknown>>

/** The names of the local keys in scope, each with its name on the blackboard. */
export type Aliases = ReadonlyMap<string, string>

/** A node, and what the names in its arguments can refer to. */
interface ArgumentSite {
  readonly place: Place
  /** The parameters of the tree that it is written in. */
  readonly bindings: Bindings
  readonly aliases: Aliases
  readonly tree: { readonly keys: Keys }
}

/** A node's arguments with defaults and tree parameters filled in, and its keys checked against the blackboard. */
export function resolveArguments(site: ArgumentSite): Bindings {
  const { place, bindings, aliases } = site
  const { keys } = site.tree
  const { type, params } = place.node
  const refuse = (cause: string): never => refusePart(place.node, pathOf(place), cause)
  const kindOf = (name: string): KeyKind => keys.get(name)?.kind ?? refuse(unknownName('key', name, keys.keys()))

  for (const name of [...(type.needs ?? []), ...(type.watches ?? [])]) kindOf(name)
  return mapValues(type.params, (spec, name) => {
    const given = own(params, name)
    const bound = isParamRef(given) ? bindings[given.param] : given === undefined ? spec.default : given
    const key = keyNamedBy(spec, bound)
    const value = key === undefined ? bound : { key: (!isParamRef(given) && aliases.get(key)) || key }
    const fault = paramFault(name, spec, value)
    if (fault) refuse(fault)
    if (isExpression(value)) return value.bind(site, name)
    const mismatch = isKeyRef(value) && keyFault(name, spec, value.key, kindOf(value.key))
    return mismatch ? refuse(mismatch) : value
  })
}
