import type { Word } from '../formats/language.js'
import type { Runtime } from '../runtime/runtime.js'
import { gameFunctionsOf } from './functions.js'
import { KEYWORDS } from './syntax/parse.js'
import { SYSTEM_FUNCTIONS } from './system-functions.js'
import { MATHS } from './translate/maths.js'
import { BUILT_IN_KINDS } from './translate/names.js'

/** The words that code can use in one game, besides its keys and parameters. For the editor's completion. */
export function vocabularyOf(runtime: Runtime): Word[] {
  const words = new Map<string, Word>()
  for (const [name, { params }] of Object.entries(MATHS))
    words.set(name, { name, params, type: name.startsWith('vec') ? name : 'math' })
  for (const [name, { system, params, returns }] of Object.entries(SYSTEM_FUNCTIONS))
    if (runtime.systems.has(system)) words.set(name, { name, params, type: returns })
  for (const [name, { definition }] of gameFunctionsOf(runtime))
    words.set(name, { name, params: definition.params, type: definition.returns })
  const values = Object.entries(BUILT_IN_KINDS).map(([name, type]) => ({ name, type }))
  return [...words.values(), ...values, ...KEYWORDS.map((name) => ({ name, type: 'keyword' }))]
}
