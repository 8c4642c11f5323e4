// Checks code when its file is loaded, as far as the file tells the types of its names. `attach` checks the rest.
import { own } from '../core/data.js'
import { key as keyTypes } from '../core/keys.js'
import type { Param, ParamSpecs } from '../core/params.js'
import type { DeclaredKeys } from '../formats/language.js'
import type { Faults } from '../formats/source.js'
import { createKey, FIRST_ELEMENT, gameKey, type KeySpec } from '../state/key.js'
import type { GameFunction } from './functions.js'
import type { Script } from './script.js'
import { CodeFault } from './syntax/fault.js'
import { UNKNOWN_KEY } from './translate/keys.js'
import { CONSTANTS, INPUTS, type Names } from './translate/names.js'
import { translateBody } from './translate/statements.js'
import { Terms } from './translate/terms.js'
import { Unit } from './translate/unit.js'

export interface FileContext {
  readonly params: ParamSpecs
  /** Without them, any name may be a key. */
  readonly keys: DeclaredKeys | undefined
  readonly faults: Faults
  /** Without them, any name may be a function. */
  readonly functions?: ReadonlyMap<string, GameFunction>
}

/** A file does not say which names an enum has, nor which axes a vector has. */
function standIn(kind: string | undefined): KeySpec {
  // A game's byte column takes both numbers and flags, as the real one may.
  if (kind === 'number') return gameKey(kind, new Uint8Array(0), FIRST_ELEMENT)
  if (kind === 'boolean' || kind === 'entity' || kind === 'object')
    return createKey('key', keyTypes[kind](), FIRST_ELEMENT)
  return UNKNOWN_KEY
}

function kindOf({ keyKinds }: Param): string | undefined {
  return keyKinds === 'any' ? undefined : keyKinds[0]
}

function namesIn({ params, keys }: FileContext): Names {
  const keyOf = (name: string): KeySpec | undefined => (keys && !own(keys, name) ? undefined : standIn(keys?.[name]))
  return {
    find(name) {
      if (own(params, name)) return { key: standIn(kindOf(params[name]!)) }
      const isBuiltIn = own(INPUTS, name) !== undefined || (!keys && own(CONSTANTS, name) !== undefined)
      const key = isBuiltIn ? undefined : keyOf(name)
      return key && { key }
    },
    key: keyOf,
    all: () => Object.keys({ ...params, ...keys }),
    keys: () => Object.keys(keys ?? {}).map((name) => ({ ...UNKNOWN_KEY, name })),
  }
}

/** Adds the script's first fault, if it has one. `owner` starts the message. */
export function checkInFile(script: Script, as: 'leaf' | 'number', owner: string, context: FileContext): void {
  try {
    if (script.fault) throw script.fault
    const terms = new Terms(new Unit(undefined, context.functions), namesIn(context))
    if (script.body) translateBody(terms, script.body)
    else if (as === 'number') terms.number(script)
    else terms.test(script.term!)
  } catch (thrown) {
    if (!(thrown instanceof CodeFault)) throw thrown
    context.faults.add(script.positionOf(thrown), `${owner}: ${thrown.message}`)
  }
}
