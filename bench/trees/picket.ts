import * as picket from 'picket-ai'
import { act, check } from 'picket-ai/expr'
import type { Plan } from './plan.js'

const { sequence, selector, reactiveSequence, reactiveSelector } = picket
const COMPOSITES = { sequence, selector, reactiveSequence, reactiveSelector }

/** A plan as a Picket tree. Leaf functions are handed over as they are, with nothing around them, or replaced by their `code`. */
export function picketTree<B>(name: string, plan: Plan<B>, code?: ReadonlyMap<unknown, string>): picket.Tree<B> {
  let leaves = 0
  const nameOf = (leaf: { name: string }): string => leaf.name || `leaf${leaves++}`

  // The plan has checked that every leaf reads a B, which the builders cannot work out through a recursion.
  const build = (node: Plan<B>): picket.TreeNode<unknown> => convert(node) as picket.TreeNode<unknown>

  function convert(node: Plan<B>): picket.TreeNode<never> {
    if (code && 'leaf' in node) return (node.type === 'check' ? check : act)(code.get(node.leaf)!)
    switch (node.type) {
      case 'check':
        return picket.condition<B>(nameOf(node.leaf), { check: node.leaf, watches: node.watches })()
      case 'act':
        return picket.action<B>(nameOf(node.leaf), node.leaf)()
      case 'effect':
        return picket.effect<B>(nameOf(node.leaf), node.leaf)()
      case 'wait':
        return picket.wait({ seconds: node.seconds })
      case 'cooldown':
        return picket.cooldown({ seconds: node.seconds }, build(node.children[0]))
      case 'timeLimit':
        return picket.timeLimit({ seconds: node.seconds }, build(node.children[0]))
      case 'service':
        return picket.service({ interval: node.seconds }, build(node.children[0]), build(node.children[1]))
      case 'when':
        return picket.when({ aborts: node.aborts }, build(node.children[0]), build(node.children[1]))
      default:
        return COMPOSITES[node.type](...node.children.map(build))
    }
  }

  return picket.defineTree(name, build(plan))
}
