import type { AnyNode, Tree } from '../../core/node.js'
import { labelOf } from '../../core/place.js'

/** A node in a tree with its subtrees expanded. Nodes are numbered in pre-order, as probes and slots number them. */
export interface OutlineNode {
  readonly id: number
  readonly node: AnyNode
  readonly label: string
  /** -1 at the root. */
  readonly parent: number
  readonly children: readonly number[]
  /** The number after its last descendant's. */
  readonly end: number
}

export function outlineOf(tree: Tree<never>): OutlineNode[] {
  const nodes: OutlineNode[] = []
  const visit = (node: AnyNode, parent: number): number => {
    const id = nodes.length++
    const children = (node.type.body ? [node.type.body.root] : node.children).map((child) => visit(child, id))
    nodes[id] = { id, node, label: labelOf(node), parent, children, end: nodes.length }
    return id
  }
  visit(tree.root, -1)
  return nodes
}
