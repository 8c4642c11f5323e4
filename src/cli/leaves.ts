import { isCodeLeaf } from '../expr/tools.js'
import type { Tree, TreeNode } from '../index.js'
import * as picket from '../index.js'
import * as stateNodes from '../state-tree/index.js'
import { CommandError, FAILED } from './command.js'

/** Every node of a tree and of its subtrees, each subtree once. */
export function nodesOf(tree: Tree<never>): { nodes: TreeNode<never>[]; trees: Set<Tree<never>> } {
  const nodes: TreeNode<never>[] = []
  const trees = new Set([tree])
  const visit = (node: TreeNode<never>): void => {
    nodes.push(node)
    if (node.type.body) trees.add(node.type.body)
    node.children.forEach(visit)
  }
  for (const { root } of trees) visit(root)
  return { nodes, trees }
}

export const isCall = ({ type }: TreeNode<never>): boolean =>
  type.name === 'mdsl.action' || type.name === 'mdsl.condition'

const STOCK_TYPES = new Set(
  Object.values({ ...picket, ...stateNodes }).map((exported) => (exported as Partial<TreeNode>).type),
)

/** A mistreevous function may have such a name, but a game's node may not. */
export function isStockName(name: string): boolean {
  return name === 'subtree' || name.startsWith('mdsl.') || [...STOCK_TYPES].some((type) => type?.name === name)
}

/** The name by which the game supplies this node, if it is one of the game's leaves. */
export function leafName(node: TreeNode<never>): string | undefined {
  const { type, params, children } = node
  if (isCall(node)) return params.call as string
  return children.length > 0 || type.body || isCodeLeaf(node) || STOCK_TYPES.has(type) || type.name.startsWith('mdsl.')
    ? undefined
    : type.name
}

/** A subtree in code can bring the language's `check` to a game that has its own. JSON has one name for both. */
export function refuseNameClash(file: string, tree: Tree<never>): void {
  const types = nodesOf(tree).nodes.map(({ type }) => type)
  const others = new Set(types.filter((type) => !isCodeLeaf({ type })).map(({ name }) => name))
  const clash = types.find(({ name, language }) => language && others.has(name))?.name
  if (clash === undefined) return
  const cause = `the tree has both the game's "${clash}" and that of picket-ai/expr, which JSON cannot tell apart`
  throw new CommandError(`${file}: ${cause}; rename the game's`, FAILED)
}

/** The `entry`, `step` and `exit` functions that a converted mistreevous node calls. */
export function callbacksOf({ type, params }: TreeNode<never>): string[] {
  return type.name === 'mdsl.callbacks' ? Object.values(params).map((given) => (given as { call: string }).call) : []
}

/** Quotes a name from a file unless it is one printable word. */
export function quoteIfNeeded(name: string): string {
  return /^[^\p{C}\s,]+$/u.test(name) ? name : JSON.stringify(name)
}
