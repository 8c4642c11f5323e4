// The entry point `picket-ai/vite`.
import { readFile } from 'node:fs/promises'
import { relative } from 'node:path'
import type { Plugin } from 'vite'
import { checkOptions, describe, messageOf, PicketError } from '../core/errors.js'
import { SCRIPT_GLOBALS } from '../formats/script/run.js'
import { checkGlobalNames, checkSyntax } from '../formats/script/syntax.js'
import { decodeFile, FileError, isScriptFile } from '../formats/source.js'
import { withFixedNames } from './fixed-names.js'
import { builtModule, servedModule } from './tree-module.js'

/** Options for the Vite plugin. */
export interface PicketPluginOptions {
  /** The names that the game adds to its scripts' globals. */
  readonly globals?: readonly string[]
}

const QUERY = '?tree'
// Other plugins skip a virtual module, unless its id ends in an extension that they handle.
const PREFIX = '\0picket:'
const SUFFIX = '.tree'

/** Makes `import file from './guard.json?tree'` give a file for `liveTree`, which follows it as it is edited. */
export function picket(options: PicketPluginOptions = {}): Plugin {
  checkOptions('the picket plugin', options, ['globals'])
  const { globals: added = [] } = options
  if (!Array.isArray(added)) throw new PicketError(`globals must be a list of names, got ${describe(added)}`)
  checkGlobalNames(added)
  const globals = [...new Set([...SCRIPT_GLOBALS, ...added])]
  /** Only files that a module has imported are read, whatever id the dev server is asked for. */
  const known = new Set<string>()
  let root = ''
  let isServing = false

  return {
    name: 'picket',
    enforce: 'pre',
    configResolved(config) {
      root = config.root
      isServing = config.command === 'serve'
    },
    async resolveId(id, importer) {
      if (!id.endsWith(QUERY) || !importer || importer.endsWith('.html')) return null
      const found = await this.resolve(id.slice(0, -QUERY.length), importer)
      if (found) known.add(found.id)
      return found && PREFIX + found.id + SUFFIX
    },
    async load(id) {
      if (!id.startsWith(PREFIX)) return null
      const path = id.slice(PREFIX.length, -SUFFIX.length)
      if (!known.has(path)) return null
      this.addWatchFile(path)
      const file = relative(root, path).replaceAll('\\', '/')
      const moduleOf = isServing ? servedModule : builtModule
      try {
        const text = decodeFile(await readFile(path), file)
        if (!isScriptFile(path)) return moduleOf(file, JSON.stringify(text))
        const script = checkSyntax(text, file)
        // The script starts on the first line, so that its line numbers stay the same.
        return moduleOf(file, `({ ${globals} }) => { (() => { ${isServing ? script : withFixedNames(script)}\n})() }`)
      } catch (error) {
        if (!isServing) throw error
        // The running game keeps its old tree, and gets the faults through `onReload`.
        const faults = JSON.stringify(
          error instanceof FileError ? error.faults : [{ file, line: 1, column: 1, cause: messageOf(error) }],
        )
        return moduleOf(file, `() => { throw { faults: ${faults} } }`)
      }
    },
  }
}
