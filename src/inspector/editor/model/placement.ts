import type { NodeType } from '../../../core/node.js'
import { type Item, isTreePath, isWithin, itemAt, nextTo, type Path, parentOf } from './item.js'

export type TypeOf = (item: Item) => NodeType | undefined
export type Side = 'before' | 'inside' | 'after'
export type Direction = 'up' | 'down' | 'out' | 'in'

/** Where in a file nodes may go. Each answer is the path that the node would be inserted at. */
export class Placement {
  private readonly file: Item
  private readonly typeOf: TypeOf

  constructor(file: Item, typeOf: TypeOf) {
    this.file = file
    this.typeOf = typeOf
  }

  /** Inside the selected item if that has room, or else after it, or after the nearest ancestor that allows it. */
  forNew(selected: Path): Path | undefined {
    if (this.hasRoom(selected)) return this.inside(selected)
    for (let path = selected; path.length > 2; path = parentOf(path)) {
      if (this.hasRoom(parentOf(path))) return nextTo(path, 1)
    }
    return undefined
  }

  /** `from` is the branch being moved, if the node is not new. */
  forDrop(target: Path, side: Side, from?: Path): Path | undefined {
    if (!itemAt(this.file, target) || (from && isWithin(target, from))) return undefined
    const parent = side === 'inside' ? target : parentOf(target)
    const staysInParent = from?.length === parent.length + 1 && isWithin(from, parent)
    if (parent.length === 0 || !(staysInParent || this.hasRoom(parent))) return undefined
    return side === 'inside' ? this.inside(target) : nextTo(target, side === 'after' ? 1 : 0)
  }

  forStep(from: Path, direction: Direction): Path | undefined {
    if (isTreePath(from)) return undefined
    if (direction === 'out') return this.forDrop(parentOf(from), 'after', from)
    if (direction === 'down') return this.forDrop(nextTo(from, 1), 'after', from)
    return this.forDrop(nextTo(from, -1), direction === 'up' ? 'before' : 'inside', from)
  }

  private hasRoom(path: Path): boolean {
    const item = itemAt(this.file, path)!
    if (item.definesLeaf) return false
    const wanted = isTreePath(path) ? ['root'] : (this.typeOf(item)?.children ?? [])
    return typeof wanted === 'string' || item.children.length < wanted.length
  }

  /** Appends, unless a decorator already has its body: then the new node is its condition, and goes before it. */
  private inside(path: Path): Path {
    const item = itemAt(this.file, path)!
    const last = item.children.at(-1)
    const endsInBody = last && this.typeOf(item)?.kind === 'decorator' && this.typeOf(last)?.kind !== 'condition'
    return [...path, item.children.length - (endsInBody ? 1 : 0)]
  }
}
