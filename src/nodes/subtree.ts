import { nodeType } from '../compiler/code.js'
import {
  type Arguments,
  createNode,
  type Exactly,
  type KeysIn,
  type NodeType,
  type Tree,
  type TreeNode,
} from '../core/node.js'
import { assertTree } from '../core/tree.js'

/** Runs another tree in this place, with its parameters bound to constants or keys. Two uses share no state. */
export function subtree<B, P, const A extends Arguments<P> = Arguments<P>>(
  tree: Tree<B, P>,
  ...params: Partial<P> extends P ? [params?: Exactly<P, A>] : [params: Exactly<P, A>]
): TreeNode<B & KeysIn<P, A>> {
  assertTree(tree)
  return createNode(subtreeType(tree), { ...params[0] }, [])
}

export function subtreeType(tree: Tree<never>): NodeType {
  return Object.freeze(
    nodeType({
      name: 'subtree',
      kind: 'action',
      params: tree.params,
      body: tree,
      scores: tree.root.type.scores,
      label: () => `subtree(${tree.name})`,
      lower: (_, body) => body,
    }),
  )
}
