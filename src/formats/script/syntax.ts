import { parse } from 'acorn'
import { messageOf } from '../../core/errors.js'
import { Faults } from '../source.js'

function parseStrictly(text: string): void {
  parse(text, { ecmaVersion: 'latest', sourceType: 'script', strict: true, allowHashBang: true })
}

/** Returns the script, fit to be a function's body. Engines do not say where a syntax error in such text is. */
export function checkSyntax(text: string, file: string): string {
  try {
    parseStrictly(text)
  } catch (error) {
    const offset = (error as { pos?: number }).pos ?? 0
    new Faults().stop({ source: { file, text }, offset }, messageOf(error).replace(/ \(\d+:\d+\)$/, ''))
  }
  return text.replace(/^#!/, '//')
}

export function isIdentifier(name: string): boolean {
  if (!/^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name)) return false
  try {
    parseStrictly(`let ${name}`)
    return true
  } catch {
    return false
  }
}
