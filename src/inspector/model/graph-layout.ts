import { cluster, hierarchy } from 'd3-hierarchy'
import type { NodeInfo } from './timeline.js'

export const NODE_HEIGHT = 24
const ROW = 36
const GAP = 30

/** A node in the graph. `x` and `y` are its top left corner. */
export interface NodeBox {
  readonly id: number
  readonly depth: number
  readonly x: number
  readonly y: number
  readonly width: number
}

export interface GraphLayout {
  /** The nodes in view, in pre-order. */
  readonly boxes: readonly NodeBox[]
  readonly width: number
  readonly height: number
}

export function childrenOf(nodes: readonly NodeInfo[]): number[][] {
  const children = nodes.map((): number[] => [])
  for (const [id, { parent }] of nodes.entries()) children[parent]?.push(id)
  return children
}

/** A recorded tree has one root. A file in the editor has one for each of its trees. */
export function rootsOf(nodes: readonly NodeInfo[]): number[] {
  return nodes.flatMap(({ parent }, id) => (parent < 0 ? id : []))
}

/** From left to right, since labels are wide. Each leaf has a row of its own, so no two boxes can overlap. */
export function layOut(
  children: readonly number[][],
  folded: ReadonlySet<number>,
  widthOf: (id: number) => number,
  roots: readonly number[] = [0],
): GraphLayout {
  const arrange = cluster<number>()
    .nodeSize([ROW, 1])
    .separation(() => 1)
  const boxes = new Map<number, NodeBox>()
  let [width, height] = [0, 0]
  for (const first of roots) {
    const root = arrange(hierarchy(first, (id) => (folded.has(id) ? null : children[id])))
    const top = root.leaves()[0]!.x - (height > 0 ? height + ROW : 0)
    root.eachBefore(({ data: id, depth, parent, x: row }) => {
      const above = parent && boxes.get(parent.data)!
      const box = { id, depth, x: above ? above.x + above.width + GAP : 0, y: row - top, width: widthOf(id) }
      boxes.set(id, box)
      width = Math.max(width, box.x + box.width)
      height = Math.max(height, box.y + NODE_HEIGHT)
    })
  }
  return { boxes: [...boxes.values()], width, height }
}

/** The vertical pan that keeps most of the boxes `before` where they were. `origins` gives each new id's old one. */
export function commonShift(before: readonly NodeBox[], after: readonly NodeBox[], origins: readonly number[]): number {
  const oldY = new Map(before.map(({ id, y }) => [id, y]))
  const votes = new Map([[0, 0]])
  for (const { id, y } of after) {
    const was = oldY.get(origins[id]!)
    if (was === undefined) continue
    const shift = Math.round(was - y)
    votes.set(shift, (votes.get(shift) ?? 0) + 1)
  }
  // If any stayed where they were, the edit is in view, and it is the rest that should make way.
  return votes.get(0)! > 0 ? 0 : [...votes].reduce((a, b) => (b[1] > a[1] ? b : a))[0]
}

/** SVG path data from a parent's right side to a child's left. */
export function edgeBetween(parent: NodeBox, child: NodeBox): string {
  const [left, right] = [parent.x + parent.width, child.x]
  const [from, to] = [parent.y + NODE_HEIGHT / 2, child.y + NODE_HEIGHT / 2]
  const middle = (left + right) / 2 + 2
  const bend = Math.sign(to - from) * Math.min(7, Math.abs(to - from) / 2)
  const reach = Math.abs(bend)
  return `M${left} ${from}H${middle - reach}q${reach} 0 ${reach} ${bend}V${to - bend}q0 ${bend} ${reach} ${bend}H${right}`
}
