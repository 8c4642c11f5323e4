import { readFileSync, statSync } from 'node:fs'
import { checkSize } from '../core/text.js'
import { FileError, type LoadTreeOptions, loadTree } from '../formats/index.js'
import { loadScript } from '../formats/script/index.js'
import { decodeFile, isScriptFile, MAX_FILE_SIZE } from '../formats/source.js'
import { Status, type Tree } from '../index.js'
import { CommandError, FAILED } from './command.js'
import type { Game } from './game.js'
import { CODE_LEAVES, codeLeavesIn, withLanguage } from './language.js'
import { leavesAddedBy } from './script-names.js'

/** A file above the size limit is refused unread. */
export function readBytes(file: string, sizeLimit: number = MAX_FILE_SIZE): Uint8Array {
  try {
    checkSize(statSync(file).size, sizeLimit, (cause) => {
      throw new Error(cause)
    })
    return readFileSync(file)
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const cause = code === 'ENOENT' ? 'no such file' : code === 'EISDIR' ? 'this is a folder' : message
    throw new CommandError(`${file}: ${cause}`, FAILED)
  }
}

/** Runs `work`, and reports what it throws as a fault of the file. */
export function withFileErrors<T>(file: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    if (error instanceof CommandError) throw error
    throw new CommandError(error instanceof FileError ? error.message : `${file}: ${(error as Error).message}`, FAILED)
  }
}

/** A `check` or an `act` that is in `mocked` is taken for a leaf of the game's. */
export function openTree(file: string, game: Game, mocked: readonly string[] = []): Tree {
  const { globals, exprFunctions, ...options } = game
  const bytes = readBytes(file)
  if (!isScriptFile(file)) {
    const names = options.allowUnknownLeaves
      ? codeLeavesIn(bytes).filter((name) => !mocked.includes(name))
      : CODE_LEAVES
    const nodes = withLanguage(options.nodes, names, exprFunctions)
    return withFileErrors(file, () => loadWithHints(bytes, { ...options, nodes, file }))
  }
  const text = withFileErrors(file, () => decodeFile(bytes, file))
  // Stubs for the game's leaves. The script's own declarations shadow them.
  const stubs = (options.allowUnknownLeaves ? leavesAddedBy(text) : []).map((name) => [name, () => Status.Success])
  // Standard output is for the command's data.
  const all = { ...Object.fromEntries(stubs), print: console.error, ...globals }
  return withFileErrors(file, () => loadScript(text, { file, globals: all }))
}

/** The loader's advice names its options. Here a name that is missing comes from `--nodes` instead. */
function loadWithHints(bytes: Uint8Array, options: LoadTreeOptions): Tree {
  try {
    return loadTree(bytes, options)
  } catch (error) {
    if (!(error instanceof FileError)) throw error
    const reword = (cause: string): string =>
      cause
        .replace(/(pass it in "nodes"|give it to addFunctions first)$/, 'export it from the --nodes module')
        .replace(/pass it in "subtrees"$/, 'in the "subtrees" that the --nodes module exports')
    throw new FileError(error.faults.map((fault) => ({ ...fault, cause: reword(fault.cause) })))
  }
}
