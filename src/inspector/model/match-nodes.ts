import { childrenOf, rootsOf } from './graph-layout.js'
import type { NodeInfo } from './timeline.js'

/** A label without its parameters, or the number that tells two types of one name apart. */
const typeOf = ({ label }: NodeInfo): string => /^[^(#]*/.exec(label)![0]

/** One version of a tree. Two branches have the same `shape` number if all their labels agree. */
class Version {
  readonly nodes: readonly NodeInfo[]
  readonly shapes: number[] = []
  readonly sizes: number[] = []
  /** By node: its partner in the other version, or -1. */
  readonly partners: number[]
  private readonly children: number[][]
  private readonly byShape = new Map<number, number[]>()

  constructor(nodes: readonly NodeInfo[], shapeNumbers: Map<string, number>) {
    this.nodes = nodes
    this.children = childrenOf(nodes)
    this.partners = nodes.map(() => -1)
    for (let id = nodes.length - 1; id >= 0; id--) {
      const below = this.children[id]!
      const text = `${below.map((child) => this.shapes[child])} ${nodes[id]!.label}`
      if (!shapeNumbers.has(text)) shapeNumbers.set(text, shapeNumbers.size)
      this.shapes[id] = shapeNumbers.get(text)!
      this.sizes[id] = below.reduce((sum, child) => sum + this.sizes[child]!, 1)
    }
    for (const [id, shape] of this.shapes.entries()) {
      if (!this.byShape.get(shape)?.push(id)) this.byShape.set(shape, [id])
    }
  }

  readonly isFree = (id: number): boolean => this.partners[id]! < 0

  freeChildrenOf(parent: number): number[] {
    return (this.children[parent] ?? rootsOf(this.nodes)).filter(this.isFree)
  }

  withShape(shape: number): readonly number[] {
    return this.byShape.get(shape) ?? []
  }

  /** Whether the other version has fewer branches like this one, so that it cannot merely have moved. */
  isChanged(id: number, other: Version): boolean {
    return this.withShape(this.shapes[id]!).length > other.withShape(this.shapes[id]!).length
  }
}

/**
 * For each node of `after`, the node of `before` that it was, or -1 if it is new. Nodes have no ids, and an edit may
 * come from the text or from undo, so this compares the two versions.
 */
export function matchNodes(before: readonly NodeInfo[], after: readonly NodeInfo[]): number[] {
  const shapeNumbers = new Map<string, number>()
  const [old, now] = [new Version(before, shapeNumbers), new Version(after, shapeNumbers)]
  const pair = (was: number | undefined, id: number): void => {
    if (was === undefined) return
    const size = old.shapes[was] === now.shapes[id] ? now.sizes[id]! : 1
    for (let i = 0; i < size; i++) {
      if (!old.isFree(was + i) || !now.isFree(id + i)) continue
      old.partners[was + i] = id + i
      now.partners[id + i] = was + i
    }
  }
  const sharesNodes = (was: number, id: number): boolean =>
    now.partners.slice(id, id + now.sizes[id]!).some((one) => one > was && one < was + old.sizes[was]!)
  const isEdited = (was: number, id: number): boolean => old.isChanged(was, now) && now.isChanged(id, old)
  const isSameType = (was: number, id: number): boolean => typeOf(before[was]!) === typeOf(after[id]!)
  /** The surest sign first. */
  const signs: ((was: number, id: number) => boolean)[] = [
    (was, id) => old.shapes[was] === now.shapes[id],
    (was, id) => isSameType(was, id) && isEdited(was, id) && sharesNodes(was, id),
    (was, id) => before[was]!.label === after[id]!.label && isEdited(was, id),
    (was, id) => isSameType(was, id) && isEdited(was, id),
  ]
  const pairChildren = (oldParent: number, parent: number): void => {
    // Of equal siblings, it is the one that comes after the same node.
    for (const id of now.freeChildrenOf(parent)) {
      const was = (now.partners[id - 1] ?? -1) + 1
      const isTwin = was > 0 && id - 1 !== parent && before[was]?.parent === oldParent
      if (isTwin && old.shapes[was] === now.shapes[id] && old.isFree(was)) pair(was, id)
    }
    const [olds, ids] = [old.freeChildrenOf(oldParent), now.freeChildrenOf(parent)]
    // Equal siblings keep their places, counted from whichever end the edit left alone.
    while (ids.length > 0 && old.shapes[olds[0]!] === now.shapes[ids[0]!]) pair(olds.shift(), ids.shift()!)
    while (ids.length > 0 && old.shapes[olds.at(-1)!] === now.shapes[ids.at(-1)!]) pair(olds.pop(), ids.pop()!)
    for (const isLike of signs) {
      for (const id of ids.filter(now.isFree)) {
        const was = olds.find((one) => old.isFree(one) && isLike(one, id))
        pair(was, id)
      }
    }
    // A renamed node shares nothing with what it was but its place.
    const [[was, ...otherOlds], [id, ...otherIds]] = [olds.filter(old.isFree), ids.filter(now.isFree)]
    if (was === undefined || id === undefined || otherOlds.length + otherIds.length > 0) return
    if (before[was]!.kind === after[id]!.kind && old.sizes[was] === now.sizes[id] && isEdited(was, id)) pair(was, id)
  }

  for (const [id, shape] of now.shapes.entries()) {
    const twins = old.withShape(shape)
    if (now.isFree(id) && twins.length === 1 && now.withShape(shape).length === 1) pair(twins[0], id)
  }
  pairChildren(-1, -1)
  // The children of a new node, such as a wrapper, are looked for under the nearest ancestor that is not new.
  const homes: number[] = []
  for (const [id, { parent }] of after.entries()) {
    homes[id] = now.isFree(id) ? (homes[parent] ?? -1) : now.partners[id]!
    if (now.sizes[id]! > 1) pairChildren(homes[id], id)
  }
  for (const [id, shape] of now.shapes.entries()) if (now.isFree(id)) pair(old.withShape(shape).find(old.isFree), id)
  return now.partners
}
