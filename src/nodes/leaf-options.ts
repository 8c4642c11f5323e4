import { isAsync } from '../core/data.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import type { ParamSpecs } from '../core/params.js'
import { refuseSetting } from '../core/settings.js'
import { checkedSpecs } from '../core/tree.js'

export type NoParams = Record<never, never>

/** What every node that a game defines may declare. */
export interface LeafOptions<B, S extends ParamSpecs> {
  readonly params?: S
  /** Keys that `attach` checks for. Types do that too, so this is for plain JavaScript and for trees from files. */
  readonly needs?: readonly NoInfer<keyof B & string>[]
}

interface OptionNames {
  /** The function that may be given in place of the options. */
  readonly main?: string
  readonly hooks?: readonly string[]
  readonly others?: readonly string[]
  /** It gets a view that stays on its agent. After an `await`, the usual view would show another agent. */
  readonly mayBeAsync?: boolean
}

type Checked<O> = O & { readonly params: ParamSpecs; readonly needs?: readonly string[] }

/** A frozen copy of a definition's options, or an error that names the node. */
export function checkedOptions<O>(name: string, given: unknown, names: OptionNames): Checked<O> {
  const { main, hooks = [], others = [], mayBeAsync } = names
  if (typeof name !== 'string' || name === '') throw new PicketError(`a node needs a name, got ${describe(name)}`)
  const options = (typeof given === 'function' && main ? { [main]: given } : given) as Record<string, unknown>
  const functions = main ? [main, ...hooks] : hooks
  checkOptions(name, options, ['params', 'needs', ...functions, ...others])
  const copy = { ...options }
  for (const [option, value] of Object.entries({ ...(main && { [main]: undefined }), ...options })) {
    if (value === undefined && option !== main) continue
    if (functions.includes(option) && typeof value !== 'function') {
      refuseSetting(`${name}: ${option}`, 'a function', value)
    }
    if (!mayBeAsync && isAsync(value)) throw new PicketError(`${name}: ${option} cannot be async; use asyncAction`)
    if (option !== 'needs' && option !== 'watches') continue
    if (!Array.isArray(value)) refuseSetting(`${name}: ${option}`, 'a list of keys', value)
    copy[option] = Object.freeze([...value])
  }
  return Object.freeze({ ...copy, params: checkedSpecs(name, options.params ?? {}) }) as Checked<O>
}
