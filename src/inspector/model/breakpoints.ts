import { matchNodes } from './match-nodes.js'
import type { TreeInfo } from './timeline.js'

interface Breakpoint {
  /** The latest version of its tree that has its node. */
  tree: TreeInfo
  /** Its node in each version so far, or undefined in one that lacks it. */
  readonly nodes: WeakMap<TreeInfo, number | undefined>
}

/** Nodes to break on. Each follows its node through the edits and reloads of a tree, which keep the tree's name. */
export class Breakpoints {
  private all: Breakpoint[] = []

  has(tree: TreeInfo, node: number): boolean {
    return this.all.some((breakpoint) => nodeIn(tree, breakpoint) === node)
  }

  toggle(tree: TreeInfo, node: number): void {
    if (this.has(tree, node)) this.all = this.all.filter((breakpoint) => nodeIn(tree, breakpoint) !== node)
    else this.all.push({ tree, nodes: new WeakMap([[tree, node]]) })
  }
}

function nodeIn(tree: TreeInfo, breakpoint: Breakpoint): number | undefined {
  const { nodes, tree: known } = breakpoint
  if (tree.name !== known.name) return undefined
  if (!nodes.has(tree)) {
    const node = matchNodes(known.nodes, tree.nodes).indexOf(nodes.get(known)!)
    nodes.set(tree, node < 0 ? undefined : node)
    // A breakpoint whose node was deleted stays with the older version, so that Undo brings it back.
    if (node >= 0) breakpoint.tree = tree
  }
  return nodes.get(tree)
}
