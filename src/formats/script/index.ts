// The entry point `picket-ai/script`. It is separate because it evaluates text and bundles a JavaScript parser.
import { canEvaluate } from '../../compiler/evaluate.js'
import { PicketError } from '../../core/errors.js'
import type { Tree } from '../../core/node.js'
import { checkContent, decodeFile } from '../source.js'
import { checkedScriptOptions, runWithCursor, type ScriptOptions } from './run.js'
import { checkGlobalNames, checkSyntax } from './syntax.js'

export type { ScriptOptions }

const MARKER = 'picket-script'

/**
 * Runs a script's text, and returns the tree that it built. A script is trusted code: it can do all that the game can.
 * Throws a `FileError` with the line and column of the fault.
 */
export function loadScript(source: string | Uint8Array, options: ScriptOptions = {}): Tree {
  const { file, globals } = checkedScriptOptions('loadScript', options)
  const content = checkContent('loadScript', source)
  checkGlobalNames(Object.keys(globals))
  if (!canEvaluate())
    throw new PicketError('this page forbids running text as code; import the script as a module, and use runScript')

  const text = checkSyntax(decodeFile(content, file), file)
  const script = (all: Record<string, unknown>): void => {
    // In a function of its own, the script may declare a name that the host also gave.
    const body = `'use strict';(() => {\n${text}\n})()\n//# sourceURL=${MARKER}`
    new Function(...Object.keys(all), body)(...Object.values(all))
  }
  // Two lines come from `new Function` itself.
  return runWithCursor<unknown>(script, { file, globals }, { marker: MARKER, linesBefore: 3 })
}
