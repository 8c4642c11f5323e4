import { describe, PicketError } from '../core/errors.js'
import { decodeText } from '../core/text.js'

/** In bytes for a file, and in characters for text. */
export const MAX_FILE_SIZE: number = 16 * 2 ** 20
/** A parsed value takes far more memory than its text, so the count is limited as well as the size. */
export const MAX_VALUES = 1_000_000
const MAX_FAULTS = 100

/** One thing that is wrong with a file, and where. */
export interface FileFault {
  readonly file: string
  /** Both count from 1. */
  readonly line: number
  readonly column: number
  readonly cause: string
}

/** A file was refused. The message has a line `FILE:LINE:COLUMN: cause` for each fault. */
export class FileError extends PicketError {
  override name = 'FileError'
  readonly faults: readonly FileFault[]

  constructor(faults: readonly FileFault[]) {
    super(faults.map(({ file, line, column, cause }) => `${file}:${line}:${column}: ${oneLine(cause)}`).join('\n'))
    this.faults = faults
  }
}

/** Escapes control characters, so that a name from a file cannot add a line or send terminal codes. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]/gu, escaped)
}

export function escaped(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
}

export interface Source {
  readonly file: string
  readonly text: string
}

export interface SourcePosition {
  readonly source: Source
  readonly offset: number
}

interface PendingFault {
  readonly at: SourcePosition
  readonly cause: string
}

/** One file's faults in reading order, found in a single pass over its text. */
function locate({ file, text }: Source, found: readonly PendingFault[]): FileFault[] {
  let [line, start, i] = [1, 0, 0]
  return found
    .toSorted((a, b) => a.at.offset - b.at.offset)
    .map(({ at: { offset }, cause }) => {
      for (; i < offset; i++) {
        const code = text.charCodeAt(i)
        if (code === 10 || (code === 13 && text.charCodeAt(i + 1) !== 10)) [line, start] = [line + 1, i + 1]
      }
      return { file, line, column: offset - start + 1, cause }
    })
}

/** Collects faults, so that one load reports them all. */
export class Faults {
  private readonly found: PendingFault[] = []

  add(at: SourcePosition, cause: string): undefined {
    if (this.found.length >= MAX_FAULTS) this.stop(at, `more than ${MAX_FAULTS} faults; stopping here`)
    this.found.push({ at, cause })
  }

  /** Adds a fatal fault, and throws all that were collected. */
  stop(at: SourcePosition, cause: string): never {
    this.found.push({ at, cause })
    throw this.error()
  }

  throwIfAny(): void {
    if (this.found.length > 0) throw this.error()
  }

  private error(): FileError {
    const foundIn = (source: Source): PendingFault[] => this.found.filter(({ at }) => at.source === source)
    const sources = [...new Set(this.found.map(({ at }) => at.source))]
    return new FileError(sources.flatMap((source) => locate(source, foundIn(source))))
  }
}

/** An error for a single fault. */
export function faultAt(at: SourcePosition, cause: string): FileError {
  return new FileError(locate(at.source, [{ at, cause }]))
}

/** Refuses what is neither text nor bytes. */
export function checkContent(caller: string, content: unknown): string | Uint8Array {
  if (typeof content === 'string' || content instanceof Uint8Array) return content
  if (content instanceof ArrayBuffer) return new Uint8Array(content)
  throw new PicketError(`${caller} takes text or bytes, got ${describe(content)}`)
}

/** A data file, ready to be parsed. */
export function openSource(content: string | Uint8Array, file: string, faults: Faults): Source {
  // Normalized, because an accented letter can be saved as one code point or as two.
  const source = { file, text: decodeFile(content, file).normalize() }
  if (source.text.trim() === '') faults.stop({ source, offset: 0 }, 'the file is empty')
  return source
}

/** A file's text. Throws a `FileError` if it is too large or cannot be decoded. */
export function decodeFile(content: string | Uint8Array, file = 'text'): string {
  return decodeText(content, MAX_FILE_SIZE, (cause, text = '', offset = 0) => {
    throw faultAt({ source: { file, text }, offset }, cause)
  })
}

/** With the line ends and the Unicode form that the loader and the editor work on, so that their offsets agree. */
export function normalizeText(text: string): string {
  return text.replace(/\r\n?/g, '\n').normalize()
}

export function checkFileName(file: unknown): void {
  if (typeof file !== 'string') throw new PicketError(`file must be a name, got ${describe(file)}`)
}

export function isScriptFile(file: string): boolean {
  return /\.m?js$/i.test(file)
}

/** `trees/guard.mdsl` gives `guard`. */
export function nameOfFile(file: string): string {
  const base = file.slice(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1)
  return base.replace(/\.[^.]*$/, '') || 'tree'
}
