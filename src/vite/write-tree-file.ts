import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { PicketError } from '../core/errors.js'
import { hashOf } from '../core/hash.js'
import { checkTreeSyntax } from '../formats/load.js'
import { checkSyntax } from '../formats/script/syntax.js'
import { decodeFile, FileError, isScriptFile, normalizeText } from '../formats/source.js'
import { encodeLike } from './encode.js'

/** A save that was refused, with its HTTP status. */
export class Refusal extends PicketError {
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

/** A file that the game has imported as a tree. */
export interface ImportedFile {
  /** Its name from the root, for messages. */
  readonly file: string
  readonly path: string
  /** Where `path` led when it was imported. Writing there keeps a symbolic link a link. */
  readonly realPath: string
}

/**
 * Writes `text`, if the file still holds the text whose hash is `base`. It is synchronous, so that no other tab's save
 * can come between the comparison and the write.
 */
export function writeTreeFile({ file, path, realPath }: ImportedFile, base: string, text: string): void {
  const changed = new Refusal(
    409,
    `${file} has changed on disk since the game loaded it; reload the page to get that version`,
  )
  if (!fs.existsSync(path) || fs.realpathSync(path) !== realPath) throw changed
  const old = fs.readFileSync(realPath)
  if (hashOfText(old) !== base) throw changed
  const stats = fs.statSync(realPath)
  // A rename asks only the folder's permission.
  if (!(stats.mode & 0o222)) throw new Refusal(403, `${file} is read-only`)
  fs.accessSync(realPath, fs.constants.W_OK)
  const bytes = encodeLike(old, text)
  checkContent(bytes, file)

  const temporary = join(dirname(realPath), `.${basename(realPath)}.${randomUUID()}.tmp`)
  try {
    fs.writeFileSync(temporary, bytes, { flag: 'wx', mode: 0o600, flush: true })
    keepOwner(temporary, stats)
    fs.chmodSync(temporary, stats.mode)
    // Another program may have written it during the flush.
    if (!fs.readFileSync(realPath).equals(old)) throw changed
    fs.renameSync(temporary, realPath)
  } finally {
    fs.rmSync(temporary, { force: true })
  }
}

/** A server that runs as root, as in a container, must not take the file from its owner. */
function keepOwner(path: string, { uid, gid }: fs.Stats): void {
  try {
    fs.chownSync(path, uid, gid)
  } catch {
    // Only root may give a file away, and some file systems have no owners.
  }
}

function hashOfText(bytes: Buffer): string | undefined {
  try {
    return hashOf(normalizeText(decodeFile(bytes)))
  } catch {
    return undefined
  }
}

/** The editor has checked the names in the tree, which only the game knows. */
function checkContent(bytes: Buffer, file: string): void {
  try {
    if (isScriptFile(file)) checkSyntax(decodeFile(bytes, file), file)
    else checkTreeSyntax(bytes, file)
  } catch (error) {
    throw error instanceof FileError ? new Refusal(422, error.message) : error
  }
}
