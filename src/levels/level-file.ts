import type { XmlElement } from '@rgrove/parse-xml'
import { describe, messageOf, PicketError } from '../core/errors.js'
import { decodeText } from '../core/text.js'
import { checked, type Rule } from '../core/validate.js'
import { warnOnce } from '../core/warnings.js'
import { checkContent, oneLine } from '../formats/source.js'
import type { LevelOptions } from './api.js'
import { readJson } from './json.js'
import { readXml } from './xml.js'

/** For a level and the files that it refers to, together. */
const MAX_SIZE = 64 * 2 ** 20

/** What the files of one load have in common. */
interface Loading {
  readonly readFile: LevelOptions['readFile']
  readonly opened: Map<string, LevelFile>
  size: number
}

/** A parsed file, which puts its name on errors and warnings and opens the files that it refers to. */
export class LevelFile {
  readonly path: string
  /** One of the two is set, by the first character of the text. */
  readonly xml: XmlElement | undefined
  readonly json: unknown
  private readonly loading: Loading

  static open(path: string, content: string | Uint8Array, readFile: LevelOptions['readFile']): LevelFile {
    return new LevelFile(path, content, { readFile, opened: new Map(), size: 0 })
  }

  private constructor(path: string, content: string | Uint8Array, loading: Loading) {
    this.path = path
    this.loading = loading
    const refuse = (cause: string): never => this.refuse(cause)
    const text = decodeText(content, MAX_SIZE, refuse)
    loading.size += content.length
    if (loading.size > MAX_SIZE) refuse(`the level's files are together larger than ${MAX_SIZE / 2 ** 20} MiB`)
    if (/^\s*</.test(text)) this.xml = readXml(text, refuse)
    else if (/^\s*\p{L}|^[./]/u.test(text))
      refuse('this is neither JSON nor XML; give the content of a Tiled or LDtk file')
    else this.json = readJson(text, refuse)
  }

  refuse(cause: string): never {
    throw new PicketError(oneLine(`${this.path}: ${cause}`))
  }

  warn(cause: string): void {
    warnOnce(oneLine(`${this.path}: ${cause}`))
  }

  /** A checked copy of a part of the file. `subject` names the part in a message. */
  check<T>(rule: Rule<T>, value: unknown, subject: string): T {
    return checked(rule, value, subject, (cause) => this.refuse(cause))
  }

  /** A file that this one refers to, or undefined if the game gave no `readFile`. */
  openLinked(reference: string): LevelFile | undefined {
    const { readFile, opened } = this.loading
    if (!readFile) return undefined
    const path = resolvePath(this.path, reference)
    if (opened.has(path)) return opened.get(path)
    let content: string | Uint8Array
    try {
      content = checkContent('loadLevel', readFile(path))
    } catch (error) {
      return this.refuse(`readFile did not give the file ${JSON.stringify(path)}: ${messageOf(error)}`)
    }
    const file = new LevelFile(path, content, this.loading)
    opened.set(path, file)
    return file
  }
}

/** The end of a message about a file that was not read. */
export function needsReadFile(what: string, reference: string): string {
  return `the ${what} ${describe(reference)} is a file of its own; pass readFile to read it`
}

/** Node's `path` is not in browsers, and `URL` would escape spaces and make a relative path absolute. */
function resolvePath(from: string, reference: string): string {
  if (/^([\\/]|[a-z]+:)/i.test(reference)) return reference
  const parts = from.split(/[\\/]/).slice(0, -1)
  for (const part of reference.split(/[\\/]/)) {
    if (part === '..' && !['', '.', '..'].includes(parts.at(-1) ?? '')) parts.pop()
    else if (part !== '.') parts.push(part)
  }
  return parts.join('/')
}
