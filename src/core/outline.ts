import { type AnyNode, expandedChildren, type Tree } from './node.js'
import { labelOf } from './place.js'
import type { Status } from './status.js'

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
    const children = expandedChildren(node).map((child) => visit(child, id))
    nodes[id] = { id, node, label: labelOf(node), parent, children, end: nodes.length }
    return id
  }
  visit(tree.root, -1)
  return nodes
}

/** A node's result in one turn. */
export interface NodeOutcome {
  readonly node: number
  readonly status: Status
  /** Its result the time before, if it has had one. */
  readonly before: Status | undefined
  /** For an expression: its text, with the values that it found. */
  readonly values?: string
}

/** What the tracer knows of a turn in which a node aborted a child. The node explains the abort from these. */
export interface AbortFacts {
  /** The node that aborted its child. */
  readonly parent: OutlineNode
  /** The index of that child. */
  readonly child: number
  /** Whether the last other child that finished has failed. */
  readonly hasSiblingFailed: boolean
  /** Such as "Chase failed", for the last other child that finished and is no condition. */
  readonly finished: string | undefined
  /** The label of the last other child that was ticked. */
  readonly winner: string | undefined
  /** Such as "IsHurt became true", for a condition in the winner, or else in the parent. */
  readonly change: string | undefined
}
