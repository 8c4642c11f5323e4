import { typeNameOf } from './capture.js'
import type { TreeInfo } from './timeline.js'

/** A node with what is compared of it. */
interface Item {
  readonly id: number
  readonly type: string
  /** Its type and label. */
  readonly label: string
  /** The same number for branches that are alike all the way down. */
  shape: number
  readonly parent: Item | undefined
  readonly children: Item[]
  partner?: Item
}

/**
 * By node of `before`: the node that it has become in `after`, an edited version of the same tree. Nodes have no
 * identity, so they are matched as a diff would: by their branches, their places and their types.
 */
export function matchNodes(before: TreeInfo, after: TreeInfo): (number | undefined)[] {
  const shapes = new Map<string, number>()
  const [olds, news] = [itemsOf(before, shapes), itemsOf(after, shapes)]
  const pairUnique = (keyOf: (item: Item) => unknown, items: (all: Item[]) => Item[]): void => {
    const candidates = uniqueBy(items(news), keyOf)
    for (const [key, old] of uniqueBy(items(olds), keyOf)) pair(old, candidates.get(key))
  }

  // A branch that is unchanged is the same wherever it has moved to. Single leaves are too easily confused.
  pairUnique(
    ({ shape }) => shape,
    (all) => all.filter(({ children }) => children.length > 0),
  )
  if (
    olds[0]!.type === news[0]!.type &&
    olds[0]!.children.every(({ partner }) => (partner?.parent ?? news[0]) === news[0])
  )
    pair(olds[0]!, news[0])
  for (const keyOf of [({ label }: Item) => label, ({ type }: Item) => type]) {
    pairUnique(keyOf, (all) => all.filter(({ partner }) => !partner))
    // The parent of a node that has been found is likely to be the same too.
    for (const old of olds.toReversed()) {
      const parent = old.partner?.parent
      if (old.parent && parent?.type === old.parent.type) pair(old.parent, parent)
    }
  }
  return olds.map(({ partner }) => partner?.id)
}

function itemsOf(tree: TreeInfo, shapes: Map<string, number>): Item[] {
  const items: Item[] = []
  for (const [id, node] of tree.nodes.entries()) {
    const [type, parent] = [typeNameOf(node), items[node.parent]]
    items.push({ id, type, label: `${type} ${node.label}`, shape: 0, parent, children: [] })
    parent?.children.push(items[id]!)
  }
  for (const item of items.toReversed()) {
    const text = JSON.stringify([item.label, ...item.children.map(({ shape }) => shape)])
    if (!shapes.has(text)) shapes.set(text, shapes.size)
    item.shape = shapes.get(text)!
  }
  return items
}

/** The items whose key no other has. */
function uniqueBy(items: readonly Item[], keyOf: (item: Item) => unknown): Map<unknown, Item> {
  const groups = new Map<unknown, Item | undefined>()
  for (const item of items) groups.set(keyOf(item), groups.has(keyOf(item)) ? undefined : item)
  return new Map([...groups].filter((entry): entry is [unknown, Item] => entry[1] !== undefined))
}

/** Pairs two nodes if both are free, and then their children. */
function pair(old: Item, next: Item | undefined): void {
  if (!next || old.partner || next.partner) return
  old.partner = next
  next.partner = old
  const free = ({ children }: Item): Item[] => children.filter(({ partner }) => !partner)
  // Children that have only changed places come first, or they would pass for each other with new parameters.
  const moved = uniqueBy(free(next), ({ shape }) => shape)
  for (const [shape, child] of uniqueBy(free(old), ({ shape }) => shape)) pair(child, moved.get(shape))
  for (const [a, b] of align(old.children, next.children)) pair(a, b)
}

function likeness(a: Item, b: Item): number {
  if (a.partner || b.partner) return a.partner === b ? 16 : 0
  if (a.type !== b.type) return 0
  const shared = a.children.filter(({ label }) => b.children.some((other) => other.label === label)).length
  return a.shape === b.shape ? 8 : (a.label === b.label ? 2 : 1) + (4 * shared) / (a.children.length + 1)
}

/** The pairs that keep both lists' order and are most alike: a longest common subsequence, with weights. */
function align(olds: readonly Item[], news: readonly Item[]): [Item, Item][] {
  const best = Array.from({ length: olds.length + 1 }, () => new Float64Array(news.length + 1))
  for (let i = olds.length - 1; i >= 0; i--) {
    for (let j = news.length - 1; j >= 0; j--)
      best[i]![j] = Math.max(best[i + 1]![j]!, best[i]![j + 1]!, best[i + 1]![j + 1]! + likeness(olds[i]!, news[j]!))
  }
  const pairs: [Item, Item][] = []
  for (let i = 0, j = 0; i < olds.length && j < news.length; ) {
    const gain = likeness(olds[i]!, news[j]!)
    if (gain > 0 && best[i]![j] === best[i + 1]![j + 1]! + gain) pairs.push([olds[i++]!, news[j++]!])
    else if (best[i]![j] === best[i + 1]![j]) i++
    else j++
  }
  return pairs
}
