// The entry point `picket-ai/vite`.
import { realpathSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { relative } from 'node:path'
import type { Plugin, ViteDevServer } from 'vite'
import { checkOptions, describe, messageOf, PicketError } from '../core/errors.js'
import { SCRIPT_GLOBALS } from '../formats/script/run.js'
import { checkGlobalNames, checkSyntax } from '../formats/script/syntax.js'
import { decodeFile, FileError, isScriptFile } from '../formats/source.js'
import { withFixedNames } from './fixed-names.js'
import { SAVE_ROUTE, type SaveRequest, saveRoute } from './save-route.js'
import { builtModule, servedModule } from './tree-module.js'
import { type ImportedFile, Refusal, writeTreeFile } from './write-tree-file.js'

/** Options for the Vite plugin. */
export interface PicketPluginOptions {
  /** The names that the game adds to its scripts' globals. */
  readonly globals?: readonly string[]
  /** Which pages of the development server may save trees: those on this machine (the default), any, or none. */
  readonly save?: 'local' | 'network' | false
}

const QUERY = '?tree'
// Other plugins skip a virtual module, unless its id ends in an extension that they handle.
const PREFIX = '\0picket:'
const SUFFIX = '.tree'
const idOf = (path: string): string => PREFIX + path + SUFFIX

/** Makes `import file from './guard.json?tree'` give a file for `liveTree`, which follows it as it is edited. */
export function picket(options: PicketPluginOptions = {}): Plugin {
  checkOptions('the picket plugin', options, ['globals', 'save'])
  const { globals: added = [], save = 'local' } = options
  if (save !== 'local' && save !== 'network' && save !== false)
    throw new PicketError(`save must be "local", "network" or false, got ${describe(save)}`)
  if (!Array.isArray(added)) throw new PicketError(`globals must be a list of names, got ${describe(added)}`)
  checkGlobalNames(added)
  const globals = [...new Set([...SCRIPT_GLOBALS, ...added])]
  /** Only files that a module has imported are read, whatever id the dev server is asked for. */
  const known = new Set<string>()
  /** The files that may be saved, by the name that the game knows them by. */
  const savable = new Map<string, ImportedFile>()
  /** The paths of the JSON files that were imported without `?tree`. */
  const plainJson = new Set<string>()
  let root = ''
  let url = ''
  let isServing = false

  // The script starts on the first line, so that its line numbers stay the same.
  const functionOf = (script: string): string =>
    `({ ${globals} }) => { (() => { ${isServing ? script : withFixedNames(script)}\n})() }`

  const saveFile = ({ moduleGraph }: ViteDevServer, { file, base, text }: SaveRequest): void => {
    const imported = savable.get(file)
    const module = imported && moduleGraph.getModuleById(idOf(imported.path))
    if (!module?.importers.size) throw new Refusal(403, `the game does not import ${describe(file)} as a tree`)
    // The watcher may be off or miss a change, and a reload of the page would then get the old text.
    moduleGraph.invalidateModule(module)
    if (plainJson.has(imported!.path)) checkPlainJson(file, text)
    writeTreeFile(imported!, base, text)
  }

  return {
    name: 'picket',
    enforce: 'pre',
    configResolved(config) {
      root = config.root
      isServing = config.command === 'serve'
      url = config.base + SAVE_ROUTE
    },
    configureServer(server) {
      if (!save) return
      const allowsNetwork = save === 'network'
      server.middlewares.use(
        saveRoute({ config: server.config, allowsNetwork, save: (asked) => saveFile(server, asked) }),
      )
    },
    // Under a `base`, Vite 5 loses the link that `addWatchFile` makes, and would load the whole page again.
    handleHotUpdate({ file, modules, server }) {
      const module = server.moduleGraph.getModuleById(idOf(file))
      return module ? [module, ...modules.filter(({ importers }) => importers.size > 0)] : undefined
    },
    async resolveId(id, importer) {
      if (!id.endsWith(QUERY) || !importer || importer.endsWith('.html')) return null
      const found = await this.resolve(id.slice(0, -QUERY.length), importer)
      if (found) known.add(found.id)
      return found && idOf(found.id)
    },
    async load(id) {
      if (id.endsWith('.json')) plainJson.add(id)
      if (!id.startsWith(PREFIX)) return null
      const path = id.slice(PREFIX.length, -SUFFIX.length)
      if (!known.has(path)) return null
      this.addWatchFile(path)
      const file = relative(root, path).replaceAll('\\', '/')
      try {
        const text = decodeFile(await readFile(path), file)
        const source = isScriptFile(path) ? functionOf(checkSyntax(text, file)) : JSON.stringify(text)
        if (!isServing) return builtModule(file, source)
        // An installed package is not the game's source, and the next install would undo the edit.
        if (!save || file.split('/').includes('node_modules')) return servedModule(file, source)
        savable.set(file, { file, path, realPath: realpathSync(path) })
        return servedModule(file, source, { url, text, globals })
      } catch (error) {
        if (!isServing) throw error
        // The running game keeps its old tree, and gets the faults through `onReload`.
        const faults = JSON.stringify(
          error instanceof FileError ? error.faults : [{ file, line: 1, column: 1, cause: messageOf(error) }],
        )
        return servedModule(file, `() => { throw { faults: ${faults} } }`)
      }
    },
  }
}

function checkPlainJson(file: string, text: string): void {
  try {
    JSON.parse(text)
  } catch {
    throw new Refusal(422, `the game also imports ${file} as plain JSON, which has no comments or trailing commas`)
  }
}
