import { checkOptions } from '../../core/errors.js'
import { ANYTHING, type Rule } from '../../core/validate.js'
import { validateLocated } from '../located.js'
import { checkContent, checkFileName, Faults, openSource } from '../source.js'
import { parseJson } from './syntax.js'

/**
 * Reads any JSON file that people edit, such as a game's settings, as leniently as a tree is read.
 * Throws a `FileError` with the line and column of a fault.
 */
export function loadJson(content: string | Uint8Array, options: { readonly file?: string } = {}): unknown {
  checkOptions('loadJson', options, ['file'])
  const { file = 'json' } = options
  checkFileName(file)
  return loadByRule(ANYTHING, checkContent('loadJson', content), file)
}

/** Throws a `FileError` with the line and column of every fault. */
export function loadByRule<T>(rule: Rule<T>, content: string | Uint8Array, file: string): T {
  const faults = new Faults()
  const value = validateLocated(rule, parseJson(openSource(content, file, faults), faults), faults)
  faults.throwIfAny()
  return value as T
}
