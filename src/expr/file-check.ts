// Checks code when its file is loaded, as far as the file tells the types of its names. `attach` checks the rest.
import { own } from '../core/data.js'
import { key as keyTypes } from '../core/keys.js'
import { keyKindOf, type ParamSpecs } from '../core/params.js'
import type { DeclaredKeys } from '../formats/language.js'
import type { Faults } from '../formats/source.js'
import { createKey, FIRST_ELEMENT, gameKey, type KeySpec } from '../state/key.js'
import type { GameFunction } from './functions.js'
import type { ParsedCode } from './parsed-code.js'
import { CodeFault } from './syntax/fault.js'
import { UNKNOWN_KEY } from './translate/keys.js'
import { CONSTANTS, INPUTS, type Names } from './translate/names.js'
import { translateBody } from './translate/statements.js'
import { TermTranslator } from './translate/terms.js'
import { Unit } from './translate/unit.js'

export interface FileContext {
  readonly params: ParamSpecs
  /** Without them, any name may be a key. */
  readonly keys: DeclaredKeys | undefined
  readonly faults: Faults
  /** Without them, any name may be a function. */
  readonly functions?: ReadonlyMap<string, GameFunction>
}

/** Enums and vectors stay unknown, since a file does not give their names or axes. */
function placeholderKey(kind: string | undefined): KeySpec {
  // A game's byte column takes both numbers and flags, as the real one may.
  if (kind === 'number') return gameKey(kind, new Uint8Array(0), FIRST_ELEMENT)
  if (kind === 'boolean' || kind === 'entity' || kind === 'object')
    return createKey('key', keyTypes[kind](), FIRST_ELEMENT)
  return UNKNOWN_KEY
}

function namesIn({ params, keys }: FileContext): Names {
  const keyOf = (name: string): KeySpec | undefined =>
    keys && !own(keys, name) ? undefined : placeholderKey(keys?.[name])
  return {
    find(name) {
      if (own(params, name)) return { key: placeholderKey(keyKindOf(params[name]!)) }
      const isBuiltIn = own(INPUTS, name) !== undefined || (!keys && own(CONSTANTS, name) !== undefined)
      const key = isBuiltIn ? undefined : keyOf(name)
      return key && { key }
    },
    key: keyOf,
    all: () => Object.keys({ ...params, ...keys }),
    keys: () => Object.keys(keys ?? {}).map((name) => ({ ...UNKNOWN_KEY, name })),
  }
}

/** Adds the code's first fault, if it has one. `owner` starts the message. */
export function checkInFile(parsed: ParsedCode, as: 'leaf' | 'number', owner: string, context: FileContext): void {
  try {
    if (parsed.fault) throw parsed.fault
    const terms = new TermTranslator(new Unit(undefined, context.functions), namesIn(context))
    if (parsed.body) translateBody(terms, parsed.body)
    else if (as === 'number') terms.number(parsed)
    else terms.test(parsed.term!)
  } catch (thrown) {
    if (!(thrown instanceof CodeFault)) throw thrown
    context.faults.add(parsed.positionOf(thrown), `${owner}: ${thrown.message}`)
  }
}
