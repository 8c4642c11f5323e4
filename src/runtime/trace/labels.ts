import type { Tree } from '../../core/node.js'
import { type OutlineNode, outlineOf } from '../../core/outline.js'

/** Shortens the tails that arithmetic leaves on fractions: `wait(2.4000000000000004)` becomes `wait(2.4)`. */
export function withRoundedNumbers(label: string): string {
  return label.replace(/\d+\.\d{10,}/g, (digits) => {
    const number = Number(digits)
    return String(Number(number < 1 ? number.toPrecision(6) : number.toFixed(5)))
  })
}

/** A tree's outline, with its labels as the inspector shows them. */
export function readableOutlineOf(tree: Tree<never>): OutlineNode[] {
  return outlineOf(tree).map((node) => ({ ...node, label: withRoundedNumbers(node.label) }))
}

/** `Work` for the label `state(Work)`. Any other label stays as it is. */
export function stateNameOf(label: string): string {
  return label.replace(/^state\((.*)\)$/s, '$1')
}

/** A state's name, or a scorer with its child, since `scored(2)` alone says little. */
export function optionNameOf(nodes: readonly { readonly label: string }[], id: number): string {
  const { label } = nodes[id]!
  if (stateNameOf(label) !== label) return stateNameOf(label)
  return label.startsWith('subtree(') || !nodes[id + 1] ? label : `${label} › ${nodes[id + 1]!.label}`
}

export function formatScore(score: number): string {
  return String(Number(Math.abs(score) < 100 ? score.toPrecision(3) : score.toFixed(0)))
}

/** "A", "A or B", "A, B or C". */
export function eitherOf(labels: readonly string[]): string {
  const distinct = [...new Set(labels)]
  return [distinct.slice(0, -1).join(', '), distinct.at(-1)].filter(Boolean).join(' or ')
}
