import type { NodeType } from '../../../core/node.js'
import { type Item, paramsOf } from './item.js'

const STATES = ['state', 'stateTree']
/** By role, the only nodes that a part of a state tree can be a child of. */
const PARENTS: Readonly<Record<string, readonly string[]>> = {
  state: STATES,
  enterIf: STATES,
  transition: STATES,
  prepare: STATES,
  evaluator: ['stateTree'],
  consideration: ['state', 'allOf', 'anyOf'],
  measure: ['consider'],
}

export const isStateTreePart = ({ role = '' }: NodeType): boolean => role in PARENTS

/** What a transition does when a parameter is left out. It declares no default for these, since it must tell that they were. */
export function impliedValue(item: Item, type: NodeType | undefined, param: string): unknown {
  if (type?.role !== 'transition') return undefined
  if (param === 'on') return paramsOf(item).event === undefined ? 'completed' : 'event'
  return param === 'reenter' ? true : undefined
}

/** The names to suggest for a transition's `to`. */
export function transitionTargets(tree: Item): string[] {
  const statesIn = (item: Item): unknown[] => [
    item.fields.type === 'state' && paramsOf(item).name,
    ...item.children.flatMap(statesIn),
  ]
  const names = statesIn(tree).filter((name) => typeof name === 'string')
  return [...new Set([...names, 'next', 'root', 'success', 'failure'])]
}

/** Why a node can never be a child of another, whatever their parameters. A tree's root has no `parent`. */
export function misfitOf(child: NodeType, parent: NodeType | undefined): string | undefined {
  const wanted = PARENTS[child.role ?? '']
  // A game may have a node of its own by one of these names, which has no role.
  const name = parent?.role ? parent.name : ''
  if (wanted && !wanted.includes(name)) return `${child.name} belongs in ${wanted.join(' or ')}`
  if (name === 'allOf' || name === 'anyOf') return wanted ? undefined : `${name} takes only considerations`
  const mayBeCondition = child.kind === 'condition' || child.logical || child.body || child.role === 'measure'
  return !mayBeCondition && ['enterIf', 'transition', 'consider'].includes(name)
    ? `${name} takes only conditions`
    : undefined
}
