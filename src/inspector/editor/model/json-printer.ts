import { isRecord } from '../../../core/data.js'
import { escaped } from '../../../formats/source.js'
import { type Item, origins } from './item.js'
import {
  commentsIn,
  lastIndent,
  type WrittenContainer,
  type WrittenEntry,
  type WrittenJson,
  type WrittenValue,
} from './written-json.js'

const LINE_WIDTH = 100

/** The JSON of an item. Wherever it is put, it takes along the layout and the comments that the item had. */
export class ItemJson {
  readonly data: object
  readonly item: Item

  constructor(data: object, item: Item) {
    this.data = data
    this.item = item
  }
}

/** An entry to print, and the one in the old text that it comes from. */
interface Entry {
  readonly name: string | undefined
  readonly data: unknown
  readonly old: WrittenEntry | undefined
  /** Comments to put above it, which the old layout has no place for. */
  readonly added: readonly string[]
}

/** Prints JSON in the layout of an older text, so that the two differ only where their data does. */
export class JsonPrinter {
  private readonly old: WrittenJson | undefined
  private readonly added: ReadonlyMap<Item, readonly string[]>
  private readonly indentStep: string

  constructor(old: WrittenJson | undefined, added: ReadonlyMap<Item, readonly string[]>) {
    this.old = old
    this.added = added
    this.indentStep = lastIndent(old?.top.value.container?.entries[0]?.lead ?? '') || '  '
  }

  print(top: ItemJson): string {
    const { lead = '', trail = '\n', value } = this.old?.top ?? {}
    return lead + above(this.added.get(top.item) ?? [], '') + this.value(top, value, lastIndent(lead) ?? '') + trail
  }

  private value(given: unknown, old: WrittenValue | undefined, indent: string): string {
    const data = given instanceof ItemJson ? given.data : given
    if (typeof data !== 'object' || data === null) return old && old.value === data ? old.text : literal(data)
    const isList = !isRecord(data)
    const was = old?.container?.isList === isList ? old.container : undefined
    const entries = this.entriesOf(data, was, given instanceof ItemJson)
    const [open, close] = isList ? '[]' : '{}'
    if (was && (was.entries.length > 0 || entries.length === 0)) {
      const text = open + this.inOldLayout(entries, was, indent) + close
      const hasGrown = isList && entries.length > was.entries.length && indent.length + text.length > LINE_WIDTH
      const outgrowsItsLine = !old!.text.includes('\n') && (text.includes('\n') || hasGrown)
      if (!outgrowsItsLine) return text
    }
    return open + this.inNewLayout(entries, isList, indent) + close
  }

  private entriesOf(data: object, was: WrittenContainer | undefined, isItem: boolean): Entry[] {
    const isList = !isRecord(data)
    const entries = Object.entries(data).flatMap(([key, part], index): Entry[] => {
      const name = isList ? undefined : key
      const inPlace = isList ? was?.entries[index] : was?.entries.find((entry) => entry.name === name)
      if (part instanceof ItemJson) {
        const old = this.old?.entries.get(origins.get(part.item.comments)?.offset ?? -1)
        return [{ name, data: part, old, added: this.added.get(part.item) ?? [] }]
      }
      // An item leaves out its empty lists, but one that the file spells out stays.
      const { container } = inPlace?.value ?? {}
      const empty = container?.entries.length === 0 ? (container.isList ? [] : {}) : undefined
      const kept = part === undefined ? empty : part
      return kept === undefined ? [] : [{ name, data: kept, old: inPlace, added: [] }]
    })
    return isItem && was ? inOldOrder(entries, was) : entries
  }

  /** On one line if that fits, as `writeTree` does it. */
  private inNewLayout(entries: readonly Entry[], isList: boolean, indent: string): string {
    if (entries.length === 0) return ''
    const inner = indent + this.indentStep
    const parts = entries.map(
      (entry) => above(commentsAbove(entry), inner) + labelOf(entry) + this.value(entry.data, entry.old?.value, inner),
    )
    const trails = entries.map(({ old }) => old?.trail.trimEnd() ?? '')
    const width = parts.reduce((sum, part) => sum + part.length + 2, indent.length)
    if (width <= LINE_WIDTH && !parts.some((part, i) => part.includes('\n') || trails[i]))
      return isList ? parts.join(', ') : ` ${parts.join(', ')} `
    return `${parts.map((part, i) => `\n${inner}${part}${i < parts.length - 1 ? ',' : ''}${trails[i]}`).join('')}\n${indent}`
  }

  private inOldLayout(entries: readonly Entry[], was: WrittenContainer, indent: string): string {
    const shifted = (text: string): string => text.replaceAll(`\n${was.indent}`, `\n${indent}`)
    let [text, lineIndent, trail] = ['', indent, was.head]
    const add = (part: string): void => {
      text += part
      lineIndent = lastIndent(part) ?? lineIndent
    }
    /** Ends the line after `trail` if that may be a line comment. */
    const addAfterTrail = (lead: string, nextIndent: string): void =>
      add(trail + (trail.trim() && !lead.startsWith('\n') ? `\n${nextIndent}${lead.trimStart()}` : lead))

    for (const [index, entry] of entries.entries()) {
      const { old } = entry
      const oldIndex = old ? was.entries.indexOf(old) : -1
      const staysPut = oldIndex >= 0 && (oldIndex === 0) === (index === 0)
      addAfterTrail(shifted(staysPut ? old!.lead : separator(was, index)), indent + this.indentStep)
      add(above(staysPut ? entry.added : commentsAbove(entry), lineIndent))
      add(shifted(labelOf(entry)))
      add(this.value(entry.data, old?.value, lineIndent))
      if (index < entries.length - 1 || was.hasTrailingComma) add(`${shifted(old?.beforeComma ?? '')},`)
      trail = oldIndex >= 0 ? shifted(old!.trail) : (old?.trail.trimEnd() ?? '')
    }
    addAfterTrail(shifted(was.tail), indent)
    return text
  }
}

/** A new field follows the one that it follows in `entries`. */
function inOldOrder(entries: readonly Entry[], was: WrittenContainer): Entry[] {
  let rank = -1
  const ranked = entries.map((entry) => {
    const index = was.entries.findIndex(({ name }) => name === entry.name)
    if (index >= 0) rank = index
    return { entry, rank }
  })
  return ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry)
}

/** The space that a container puts before its first entry, or before a later one. */
function separator({ entries }: WrittenContainer, index: number): string {
  const { lead } = entries[Math.min(index, 1, entries.length - 1)]!
  if (lead.includes('\n')) return `\n${lastIndent(lead)}`
  return index === 0 ? /^\s*/.exec(lead)![0] : ' '
}

const commentsAbove = ({ old, added }: Entry): string[] => [...commentsIn(old?.lead ?? ''), ...added]
const above = (comments: readonly string[], indent: string): string =>
  comments.map((comment) => `${comment}\n${indent}`).join('')

function labelOf({ name, old }: Entry): string {
  if (name === undefined) return ''
  return old?.name === name ? old.label : `${literal(name)}: `
}

/** The loader normalizes Unicode, so a string that normalizing would change is written with escapes. */
function literal(value: unknown): string {
  const text = JSON.stringify(value)
  return text === text.normalize() ? text : text.replace(/[^ -~]/g, escaped)
}
