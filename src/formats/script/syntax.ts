import { type Program, parse } from 'acorn'
import { describe, messageOf, PicketError } from '../../core/errors.js'
import { faultAt } from '../source.js'

export function parseScript(text: string): Program {
  return parse(text, { ecmaVersion: 'latest', sourceType: 'script', strict: true, allowHashBang: true })
}

/** Returns the script as a function body. It is parsed here because `new Function` gives errors no position. */
export function checkSyntax(text: string, file: string): string {
  try {
    parseScript(text)
  } catch (error) {
    const offset = (error as { pos?: number }).pos ?? 0
    throw faultAt({ source: { file, text }, offset }, messageOf(error).replace(/ \(\d+:\d+\)$/, ''))
  }
  return text.replace(/^#!/, '//')
}

/** These names are written into code, as a function's parameters. */
export function checkGlobalNames(names: readonly string[]): void {
  for (const name of names) {
    if (!isIdentifier(name)) throw new PicketError(`${describe(name)} cannot be the name of a global`)
  }
}

function isIdentifier(name: string): boolean {
  if (typeof name !== 'string' || !/^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name)) return false
  try {
    parseScript(`let ${name}`)
    return true
  } catch {
    return false
  }
}
