import type { NodeType } from '../../../core/node.js'
import { type Item, isTreePath, isWithin, itemAt, nextTo, type Path, parentOf } from './item.js'
import { misfitOf } from './roles.js'

export type TypeOf = (item: Item) => NodeType | undefined
export type Side = 'before' | 'inside' | 'after'
export type Direction = 'up' | 'down' | 'out' | 'in'

/** A node on its way to a place. `from` is where it is now, unless it is new. */
export interface Dragged {
  readonly type: NodeType | undefined
  readonly from?: Path
}

/** The path that a drop would insert at, or why it cannot. */
export interface Drop {
  readonly side: Side
  readonly to?: Path
  readonly refusal?: string
}

/** Where in a file nodes may go. Each answer is the path that the node would be inserted at. */
export class Placement {
  private readonly file: Item
  private readonly typeOf: TypeOf

  constructor(file: Item, typeOf: TypeOf) {
    this.file = file
    this.typeOf = typeOf
  }

  /** Inside the selected item if that has room, or else after it, or after the nearest ancestor that allows it. */
  forNew(selected: Path, type?: NodeType): Path | undefined {
    if (!this.refusalIn(selected, { type })) return this.inside(selected)
    for (let path = selected; path.length > 2; path = parentOf(path)) {
      if (!this.refusalIn(parentOf(path), { type })) return nextTo(path, 1)
    }
    return undefined
  }

  /** `from` is the branch being moved. */
  forDrop(target: Path, side: Side, from: Path): Path | undefined {
    if (!itemAt(this.file, target)) return undefined
    return this.firstDrop(target, [side], { type: this.typeAt(from), from }).to
  }

  /** The drop on the first of `sides` that is possible, or else why the first is not. */
  firstDrop(target: Path, sides: readonly Side[], dragged: Dragged): Drop {
    const drops = sides.map((side): Drop => {
      const refusal =
        dragged.from && isWithin(target, dragged.from)
          ? 'A branch cannot go inside itself'
          : this.refusalIn(side === 'inside' ? target : parentOf(target), dragged)
      if (refusal) return { side, refusal }
      return { side, to: side === 'inside' ? this.inside(target) : nextTo(target, side === 'after' ? 1 : 0) }
    })
    return drops.find(({ to }) => to) ?? drops[0]!
  }

  /** Whether a node of this type could stand between the node at `path` and its parent. */
  canWrap(path: Path, wrapper: NodeType): boolean {
    if (isTreePath(path) || wrapper.children.length === 0) return false
    const type = this.typeAt(path)
    // A node that is out of place already may be on its way to a better one.
    const misfit = type && !misfitOf(type, this.typeAt(parentOf(path))) && misfitOf(type, wrapper)
    return !misfit && !misfitOf(wrapper, this.typeAt(parentOf(path)))
  }

  /** Whether a node can have no children. */
  isLeaf(path: Path): boolean {
    return !isTreePath(path) && (this.typeAt(path)?.children.length ?? 0) === 0
  }

  forStep(from: Path, direction: Direction): Path | undefined {
    if (isTreePath(from)) return undefined
    if (direction === 'out') return this.forDrop(parentOf(from), 'after', from)
    if (direction === 'down') return this.forDrop(nextTo(from, 1), 'after', from)
    return this.forDrop(nextTo(from, -1), direction === 'up' ? 'before' : 'inside', from)
  }

  private typeAt(path: Path): NodeType | undefined {
    const item = itemAt(this.file, path)
    return item && path.length > 1 ? this.typeOf(item) : undefined
  }

  /** Why the item at `parent` cannot take a node as its child. */
  private refusalIn(parent: Path, { type, from }: Dragged): string | undefined {
    if (parent.length === 0) return 'A node belongs in a tree'
    if (from?.length === parent.length + 1 && isWithin(from, parent)) return undefined
    const { definesLeaf, children, fields } = itemAt(this.file, parent)!
    if (definesLeaf) return 'A leaf takes no children'
    const wanted = isTreePath(parent) ? ['root'] : (this.typeAt(parent)?.children ?? [])
    if (typeof wanted === 'string' || children.length < wanted.length)
      return type && misfitOf(type, this.typeAt(parent))
    return isTreePath(parent) ? 'A tree has one root' : `${fields.type} has no room for another child`
  }

  /** Appends, unless a decorator already has its body: then the new node is its condition, and goes before it. */
  private inside(path: Path): Path {
    const item = itemAt(this.file, path)!
    const last = item.children.at(-1)
    const endsInBody = last && this.typeOf(item)?.kind === 'decorator' && this.typeOf(last)?.kind !== 'condition'
    return [...path, item.children.length - (endsInBody ? 1 : 0)]
  }
}
