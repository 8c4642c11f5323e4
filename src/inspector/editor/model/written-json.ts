import { type Node, parseTree } from 'jsonc-parser'

/** A JSON value as a file spells it. */
export interface WrittenValue {
  readonly text: string
  /** Of a string, a number, a boolean or null. */
  readonly value: unknown
  readonly container?: WrittenContainer
}

/** A list or an object, with all that stands between its values. */
export interface WrittenContainer {
  readonly isList: boolean
  /** That of the line on which it opens. */
  readonly indent: string
  /** What follows the opening bracket on its line, if the entries start on another. */
  readonly head: string
  readonly entries: readonly WrittenEntry[]
  readonly hasTrailingComma: boolean
  /** What stands before the closing bracket. */
  readonly tail: string
}

/** In the file, its parts stand in this order, with the comma before `trail`. */
export interface WrittenEntry {
  /** The space and the comments before it. */
  readonly lead: string
  readonly name: string | undefined
  /** The name and its colon. It is empty in a list. */
  readonly label: string
  readonly value: WrittenValue
  readonly beforeComma: string
  /** The rest of its line, if no other entry follows there. */
  readonly trail: string
}

/** Strings are matched too, so that what looks like a comment inside one is passed over. */
const TOKENS = /"(?:[^"\\]|\\.)*"|\/\/[^\n]*|\/\*.*?\*\/|[,\n]/gs

export function commentsIn(text: string): string[] {
  return text.match(TOKENS)?.filter((token) => token.startsWith('/')) ?? []
}

/** The indentation of a text's last line, if it has more than one. */
export function lastIndent(text: string): string | undefined {
  const start = text.lastIndexOf('\n') + 1
  return start > 0 ? /^[ \t]*/.exec(text.slice(start))![0] : undefined
}

/** Every entry of a valid JSON text, by the offset of its value. The whole text is the entry `top`. */
export class WrittenJson {
  readonly entries: Map<number, WrittenEntry> = new Map()
  readonly top: WrittenEntry
  private readonly text: string

  constructor(text: string) {
    this.text = text
    const node = parseTree(text, [], { allowTrailingComma: true })!
    const [lead, trail] = [text.slice(0, node.offset), text.slice(endOf(node))]
    this.top = { lead, name: undefined, label: '', value: this.read(node), beforeComma: '', trail }
    this.entries.set(node.offset, this.top)
  }

  private read(node: Node): WrittenValue {
    const container = node.children && this.readContainer(node, node.children)
    return { text: this.text.slice(node.offset, endOf(node)), value: node.value, container }
  }

  private readContainer(node: Node, children: readonly Node[]): WrittenContainer {
    const { text } = this
    const gapBefore = (index: number): string =>
      text.slice(index > 0 ? endOf(children[index - 1]!) : node.offset + 1, children[index]?.offset ?? endOf(node) - 1)
    const first = splitGap(gapBefore(0))
    let gap = first
    const entries = children.map((child, index) => {
      const [name, value] = child.type === 'property' ? (child.children as [Node, Node]) : [undefined, child]
      const { lead } = gap
      gap = splitGap(gapBefore(index + 1))
      const label = text.slice(child.offset, value.offset)
      const entry = { ...gap, lead, name: name?.value, label, value: this.read(value) }
      this.entries.set(value.offset, entry)
      return entry
    })
    const indent = lastIndent(text.slice(0, node.offset)) ?? ''
    const isList = node.type === 'array'
    return { isList, indent, head: first.trail, entries, hasTrailingComma: gap.hasComma, tail: gap.lead }
  }
}

const endOf = ({ offset, length }: Node): number => offset + length

/** Shares what stands between two values out between them. */
function splitGap(gap: string): { beforeComma: string; hasComma: boolean; trail: string; lead: string } {
  const tokens = [...gap.matchAll(TOKENS)]
  const comma = tokens.find(([token]) => token === ',')?.index ?? -1
  const lineEnd = tokens.find((match) => match[0] === '\n' && match.index > comma)?.index ?? comma + 1
  return {
    beforeComma: gap.slice(0, Math.max(comma, 0)),
    hasComma: comma >= 0,
    trail: gap.slice(comma + 1, lineEnd),
    lead: gap.slice(lineEnd),
  }
}
