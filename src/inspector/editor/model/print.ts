import { type Item, origins } from './item.js'
import { ItemJson, JsonPrinter } from './json-printer.js'
import { commentsIn, WrittenJson } from './written-json.js'

/** A file's text. Items with an origin keep their layout. The rest are laid out as by `writeTree`, each under its comments. */
export function print(file: Item): string {
  const [main, ...others] = file.children
  const subtrees = byName(
    others.filter((item) => !item.definesLeaf),
    tree,
  )
  const leaves = byName(
    others.filter((item) => item.definesLeaf),
    (item) => new ItemJson(item.fields, item),
  )
  const json = tree(main!, { subtrees, leaves })
  const origin = origins.get(main!.comments)
  const old = origin && new WrittenJson(origin.source.text)
  const text = new JsonPrinter(old, new Map()).print(json)
  const lost = lostComments(file, text)
  return lost.size === 0 ? text : new JsonPrinter(old, lost).print(json)
}

/** Each item's comments that `text` lacks, such as one beside a parameter that has been cleared. */
function lostComments(file: Item, text: string): Map<Item, string[]> {
  const unindented = (comment: string): string => comment.replace(/\n\s*/g, '\n').trimEnd()
  const present = commentsIn(text).map(unindented)
  const lost = new Map<Item, string[]>()
  const visit = (item: Item): void => {
    for (const comment of item.comments) {
      const index = present.indexOf(unindented(comment))
      if (index >= 0) present.splice(index, 1)
      else lost.set(item, [...(lost.get(item) ?? []), comment])
    }
    item.children.forEach(visit)
  }
  visit(file)
  return lost
}

function byName(items: readonly Item[], write: (item: Item) => ItemJson): object | undefined {
  return items.length > 0 ? Object.fromEntries(items.map((item) => [item.id, write(item)])) : undefined
}

function tree(item: Item, more?: object): ItemJson {
  return new ItemJson({ ...item.fields, root: item.children.map(node)[0], ...more }, item)
}

function node(item: Item): ItemJson {
  const { fields, children } = item
  return new ItemJson({ ...fields, children: children.length > 0 ? children.map(node) : undefined }, item)
}
