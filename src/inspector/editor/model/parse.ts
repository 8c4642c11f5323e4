import { createScanner } from 'jsonc-parser'
import { parseJson } from '../../../formats/json/syntax.js'
import type { Located } from '../../../formats/located.js'
import { Faults, FileError } from '../../../formats/source.js'
import { createItem, type Item, origins, type Path } from './item.js'

/** The item, and the parameter of it, that a piece of text belongs to. */
export interface ItemRef {
  readonly path: Path
  readonly param?: string
}

/** A JSON string that may be code, or one line of it. */
interface CodeLine extends ItemRef {
  /** The offset in the text of its opening quote. */
  readonly quote: number
  readonly length: number
  /** Its offset in the whole code. */
  readonly start: number
}

export interface Parsed {
  readonly file: Item
  /** The item that each JSON name and value belongs to, by its offset in the text. */
  readonly owners: ReadonlyMap<number, ItemRef>
  /** In the order of the text. */
  readonly codeLines: readonly CodeLine[]
}

class NotATreeError extends Error {}

/** Undefined where the text cannot be shown as nodes without losing some of it. With `keepsLayout`, `print` keeps its layout. */
export function parse(text: string, keepsLayout = false): Parsed | undefined {
  try {
    const faults = new Faults()
    const data = parseJson({ file: '', text }, faults)
    faults.throwIfAny()
    return data.fields?.has('version') ? new ItemReader(keepsLayout).read(data, text) : undefined
  } catch (thrown) {
    if (thrown instanceof FileError || thrown instanceof NotATreeError) return undefined
    throw thrown
  }
}

function expected<T>(part: T | undefined): T {
  if (part === undefined) throw new NotATreeError()
  return part
}

class ItemReader {
  private readonly owners = new Map<number, ItemRef>()
  private readonly codeLines: CodeLine[] = []
  private readonly comments = new Map<string, string[]>()
  private readonly keepsLayout: boolean

  constructor(keepsLayout: boolean) {
    this.keepsLayout = keepsLayout
  }

  read(data: Located, text: string): Parsed {
    const subtrees = data.fields!.get('subtrees')
    this.markDeep(data, { path: [0] })
    const main = this.tree(data, [0], ['root', 'subtrees', 'leaves'])
    const others = [...(subtrees ? expected(subtrees.fields) : [])].map(([id, tree], index) => {
      this.markDeep(tree, { path: [index + 1] })
      return { ...this.tree(tree, [index + 1], ['root']), id }
    })
    const defined = data.fields!.get('leaves')
    const leaves = [...(defined ? expected(defined.fields) : [])].map(([id, leaf], index) => ({
      ...this.leaf(leaf, [others.length + index + 1]),
      id,
      definesLeaf: true,
    }))
    this.attachComments(text)
    const codeLines = this.codeLines.sort((a, b) => a.quote - b.quote)
    return { file: createItem({}, [main, ...others, ...leaves]), owners: this.owners, codeLines }
  }

  private leaf(data: Located, path: Path): Item {
    this.markDeep(data, { path })
    for (const [param, given] of expected(data.fields))
      if (param === 'check' || param === 'act') this.markValue(given, { path, param })
    return this.item(data, path, [], [])
  }

  private tree(data: Located, path: Path, nested: readonly string[]): Item {
    const root = expected(data.fields).get('root')
    return this.item(data, path, nested, root ? [root] : [])
  }

  private node(data: Located, path: Path): Item {
    const fields = expected(data.fields)
    const [params, children] = [fields.get('params'), fields.get('children')]
    if (typeof fields.get('type')?.value !== 'string') throw new NotATreeError()
    this.mark(data, { path })
    for (const [name, field] of fields) this[name === 'children' ? 'mark' : 'markDeep'](field, { path })
    for (const [param, given] of params ? expected(params.fields) : []) this.markValue(given, { path, param })
    return this.item(data, path, ['children'], children ? expected(children.items) : [])
  }

  private item({ fields, at }: Located, path: Path, nested: readonly string[], children: readonly Located[]): Item {
    const kept = [...fields!].filter(([name]) => !nested.includes(name))
    const comments: string[] = []
    this.comments.set(path.join(), comments)
    if (this.keepsLayout) origins.set(comments, at)
    return {
      fields: Object.fromEntries(kept.map(([name, { value }]) => [name, value])),
      children: children.map((child, index) => this.node(child, [...path, index])),
      comments,
    }
  }

  private mark({ at, nameAt }: Located, owner: ItemRef): void {
    this.owners.set(at.offset, owner)
    if (nameAt) this.owners.set(nameAt.offset, owner)
  }

  private markDeep(data: Located, owner: ItemRef): void {
    this.mark(data, owner)
    for (const part of data.fields?.values() ?? data.items ?? []) this.markDeep(part, owner)
  }

  private markValue(given: Located, owner: ItemRef): void {
    this.markDeep(given, owner)
    let start = 0
    for (const { at, value } of given.items ?? [given.fields?.get('expr') ?? given]) {
      if (typeof value !== 'string') return
      this.codeLines.push({ ...owner, quote: at.offset, length: value.length, start })
      start += value.length + 1
    }
  }

  /** Attaches each comment to the item before it on the same line, or else to the next item. */
  private attachComments(text: string): void {
    const scanner = createScanner(text)
    const pending: string[] = []
    let last = { owner: { path: [0] } as ItemRef, line: -1 }
    const flush = (): unknown => this.comments.get(last.owner.path.join())!.push(...pending.splice(0))
    for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
      const [offset, line] = [scanner.getTokenOffset(), scanner.getTokenStartLine()]
      const owner = this.owners.get(offset)
      if (owner) last = { owner, line }
      else if (text[offset] === '/') pending.push(text.slice(offset, offset + scanner.getTokenLength()))
      if (line === last.line) flush()
    }
    flush()
  }
}
