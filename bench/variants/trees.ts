import {
  defineTree,
  invert,
  reactiveSelector,
  reactiveSequence,
  sequence,
  type Tree,
  type TreeNode,
  timeLimit,
} from 'picket-ai'
import { act, check } from 'picket-ai/expr'
import { loadTree, writeTree } from 'picket-ai/formats'
import {
  ATTACK_RANGE,
  attackPlayer,
  CHASE_RANGE,
  chasePlayer,
  type Guard,
  isPlayerInRange,
  patrol,
} from '#demo/scenes/crowd/guard'
import { guardFromFile } from '#demo/scenes/crowd/guard-file'

/** Makes one of the guard's variants. */
export type Variant = (index: number) => Tree<Guard>

type Wrap = (node: TreeNode<Guard>, position: number) => TreeNode<Guard>

function guard(index: number, range: number, wrap: Wrap): Tree<Guard> {
  return defineTree(
    `guard${index}`,
    reactiveSelector(
      reactiveSequence(wrap(isPlayerInRange({ range: ATTACK_RANGE }), 0), wrap(attackPlayer(), 1)),
      reactiveSequence(wrap(isPlayerInRange({ range }), 2), wrap(chasePlayer(), 3)),
      wrap(patrol(), 4),
    ),
  )
}

const rangeOf = (index: number): number => CHASE_RANGE + index / 1000

/** They differ in a leaf's parameter. */
export const byParameter: Variant = (index) => guard(index, rangeOf(index), (node) => node)

/** They differ in a constant of an expression. */
export const byExpression: Variant = (index) =>
  loadTree(writeTree(guardFromFile).replace(`"range": ${CHASE_RANGE}`, `"range": ${rangeOf(index)}`), {
    nodes: [check, act],
  })

/** None changes what the guard does. */
const WRAPS: readonly ((node: TreeNode<Guard>) => TreeNode<Guard>)[] = [
  (node) => node,
  (node) => invert(invert(node)),
  (node) => sequence(node),
  (node) => timeLimit({ seconds: 1e6 }, node),
]

/** They differ in their nodes: each digit of the index in base four picks what is put around a leaf. */
export const byShape: Variant = (index) =>
  guard(index, CHASE_RANGE, (node, position) => WRAPS[(index >> (2 * position)) & 3]!(node))
