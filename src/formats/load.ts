// A file becomes a tree in four steps, each of which adds to one list of faults:
//   1. `openSource` decodes it.
//   2. `parseJson` or `parseMdsl` gives `Located` data, with the position of each of its parts.
//   3. `readPicketJson` or `readMistreevous` gives an `AstFile`, in which node types are still names.
//   4. `link` looks those names up in the `Library`, and checks the tree.
// A script skips these steps. It is run, and builds its tree with a `TreeCursor`; see `script/run.ts`.
import { isRecord } from '../core/data.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import { isNode, type Tree } from '../core/node.js'
import { MAX_NESTING } from '../core/text.js'
import type { AstFile } from './ast.js'
import { readPicketJson } from './json/read.js'
import { parseJson } from './json/syntax.js'
import { createLibrary, type LibraryOptions } from './library.js'
import { link } from './link.js'
import { parseMdsl } from './mdsl/parse.js'
import { isMistreevous, readMistreevous } from './mdsl/read.js'
import { checkFileName, Faults, isScriptFile, nameOfFile, openSource } from './source.js'

/** A file's text or bytes, or JSON that has been parsed already. */
export type TreeSource = string | Uint8Array | object

/** What a game supplies to a tree file. */
export interface LoadTreeOptions extends LibraryOptions {
  /** For messages, and for the tree's name if the file gives none. */
  readonly file?: string
  /** Trees that the file may use by name, besides its own subtrees. */
  readonly subtrees?: Readonly<Record<string, Tree<never> | TreeSource>>
  /** For tools: accept leaves that the game has not supplied. Such a leaf throws if it is run. */
  readonly allowUnknownLeaves?: boolean
}

export const LOAD_OPTIONS: readonly string[] = ['file', 'nodes', 'subtrees', 'functions', 'agent', 'allowUnknownLeaves']

/**
 * Reads a tree in Picket's JSON, in MDSL or in mistreevous's JSON. Nothing in it is ever run as code.
 * Throws a `FileError` with the line and column of every fault.
 */
export function loadTree(source: TreeSource, options: LoadTreeOptions = {}): Tree {
  checkOptions('loadTree', options, LOAD_OPTIONS)
  const { file = 'tree', subtrees = {}, allowUnknownLeaves = false } = options
  checkFileName(file)
  if (!isRecord(subtrees))
    throw new PicketError(`subtrees must be an object of trees by name, got ${describe(subtrees)}`)
  const library = createLibrary(options)
  const faults = new Faults()
  const registered = Object.entries(subtrees).map(([name, given]) => {
    const open = (): Tree<never> | AstFile => (isTree(given) ? given : read(given, `subtrees[${name}]`, name, faults))
    return [name.normalize(), open] as const
  })
  const ast = read(source, file, nameOfFile(file), faults)
  return link(ast, { library, faults, allowUnknownLeaves, registered: new Map(registered) }) as Tree
}

/** Throws a `FileError` for the faults that show without knowing the game's nodes. */
export function checkTreeSyntax(source: TreeSource, file: string): void {
  const faults = new Faults()
  read(source, file, nameOfFile(file), faults)
  faults.throwIfAny()
}

function isTree(value: unknown): value is Tree<never> {
  return isRecord(value) && isNode(value.root)
}

function read(content: TreeSource, file: string, name: string, faults: Faults): AstFile {
  const source = openSource(contentOf(content), file, faults)
  if (isScriptFile(file)) faults.stop({ source, offset: 0 }, 'a script is code; run its text with loadScript')
  if (!isJsonText(file, source.text)) return readMistreevous(parseMdsl(source, faults), name, faults)
  const data = parseJson(source, faults)
  return isMistreevous(data) ? readMistreevous(data, name, faults) : readPicketJson(data, name, faults)
}

const PATH = /^[^\n{[]+\.(jsonc?|mdsl)$/i

export function contentOf(content: TreeSource): string | Uint8Array {
  if (typeof content === 'string' && PATH.test(content))
    throw new PicketError(`loadTree takes a file's contents, not its path; got ${describe(content)}`)
  if (typeof content === 'string' || content instanceof Uint8Array) return content
  if (content instanceof ArrayBuffer) return new Uint8Array(content)
  if (typeof content !== 'object' || content === null || content instanceof Promise || isTree(content)) {
    throw new PicketError(
      `loadTree takes text, bytes or parsed JSON, got ${isTree(content) ? 'a tree' : describe(content)}`,
    )
  }
  try {
    return JSON.stringify(content, null, 1)
  } catch (error) {
    const cause = `circular, too deep or not JSON; the limit is ${MAX_NESTING} levels`
    throw new PicketError(`loadTree was given an object that is ${cause}`, { cause: error })
  }
}

/** By the file's ending, or else by the first character after any comments. */
function isJsonText(file: string, text: string): boolean {
  if (/\.(jsonc?|mdsl)$/i.test(file)) return !/mdsl$/i.test(file)
  const nextMark = /\S/g
  for (let mark = nextMark.exec(text); mark; mark = nextMark.exec(text)) {
    if (!text.startsWith('/*', mark.index)) return '{[/'.includes(mark[0])
    nextMark.lastIndex = text.indexOf('*/', mark.index + 2) + 2
    if (nextMark.lastIndex < 2) break
  }
  return false
}
