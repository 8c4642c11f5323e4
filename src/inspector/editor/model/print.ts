import { isRecord } from '../../../core/data.js'
import { escaped } from '../../../formats/source.js'
import type { Item } from './item.js'

const LINE_WIDTH = 100

/** An item's fields, with the comments that go above them. */
class Commented {
  readonly data: object
  readonly comments: readonly string[]

  constructor(data: object, { comments }: Item) {
    this.data = data
    this.comments = comments
  }
}

/** A file's text, laid out as `writeTree` does it, with each comment above its node. */
export function print({ children: [main, ...others] }: Item): string {
  const subtrees = byName(
    others.filter((item) => !item.definesLeaf),
    tree,
  )
  const leaves = byName(
    others.filter((item) => item.definesLeaf),
    (item) => new Commented(item.fields, item),
  )
  return `${entry('', tree(main!, { subtrees, leaves }), '')}\n`
}

function byName(items: readonly Item[], write: (item: Item) => Commented): object | undefined {
  return items.length > 0 ? Object.fromEntries(items.map((item) => [item.id, write(item)])) : undefined
}

function tree(item: Item, more?: object): Commented {
  return new Commented({ ...item.fields, root: item.children.map(node)[0], ...more }, item)
}

function node(item: Item): Commented {
  const { fields, children } = item
  return new Commented({ ...fields, children: children.length > 0 ? children.map(node) : undefined }, item)
}

function entry(label: string, value: unknown, indent: string): string {
  if (!(value instanceof Commented)) return label + layOut(value, indent)
  return [...value.comments, label + layOut(value.data, indent)].join(`\n${indent}`)
}

function layOut(data: unknown, indent: string): string {
  if (typeof data !== 'object' || data === null) return literal(data)
  const inner = `${indent}  `
  const parts = Object.entries(data)
    .filter(([, part]) => part !== undefined)
    .map(([name, part]) => entry(isRecord(data) ? `${literal(name)}: ` : '', part, inner))
  const [open, close, space] = isRecord(data) ? ['{', '}', ' '] : ['[', ']', '']
  if (parts.length === 0) return open + close
  const width = parts.reduce((sum, part) => sum + part.length + 2, indent.length)
  return width <= LINE_WIDTH && !parts.some((part) => part.includes('\n'))
    ? open + space + parts.join(', ') + space + close
    : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`
}

/** The loader normalizes Unicode, so a string that normalizing would change is written with escapes. */
function literal(value: unknown): string {
  const text = JSON.stringify(value)
  return text === text.normalize() ? text : text.replace(/[^ -~]/g, escaped)
}
