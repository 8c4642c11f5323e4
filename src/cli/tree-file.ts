import { readFileSync, statSync } from 'node:fs'
import { checkSize } from '../core/text.js'
import { FileError, loadTree } from '../formats/index.js'
import { loadScript } from '../formats/script/index.js'
import { decodeFile, isScriptFile, MAX_FILE_SIZE } from '../formats/source.js'
import { Status, type Tree } from '../index.js'
import { CommandError, FAILED } from './command.js'
import type { Game } from './game.js'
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
export function blameFile<T>(file: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    if (error instanceof CommandError) throw error
    throw new CommandError(error instanceof FileError ? error.message : `${file}: ${(error as Error).message}`, FAILED)
  }
}

export function openTree(file: string, { globals, ...options }: Game): Tree {
  const bytes = readBytes(file)
  if (!isScriptFile(file)) return blameFile(file, () => loadTree(bytes, { ...options, file }))
  const text = blameFile(file, () => decodeFile(bytes, file))
  // The script's own declarations hide these.
  const standIns = (options.allowUnknownLeaves ? leavesAddedBy(text) : []).map((name) => [name, () => Status.Success])
  // Standard output is for the command's data.
  const all = { ...Object.fromEntries(standIns), print: console.error, ...globals }
  return blameFile(file, () => loadScript(text, { file, globals: all }))
}
