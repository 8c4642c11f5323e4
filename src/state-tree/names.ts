import { describe, unknownName } from '../core/errors.js'
import type { AnyNode, Place } from '../core/node.js'
import { constantOnly, type Param, param } from '../core/params.js'

import * as is from '../core/validate.js'

import { roleOf } from './parts.js'

const SPECIAL_TARGETS = ['root', 'next', 'success', 'failure']

export const NAME: Param = { ...constantOnly(param.string()), ...is.NAME, schema: { type: 'string', minLength: 1 } }

/** Of two states with one name, the later one is reported. */
export function nameFault(name: string, place: Place): string | undefined {
  if (SPECIAL_TARGETS.includes(name))
    return `${describe(name)} means something else in a transition; choose another name`
  for (let at = place; roleOf(at.node) === 'state' && typeof at.above !== 'string'; at = at.above) {
    const { node } = at.above
    if (node.params.name === name || containsState(node, name, at.index)) {
      return `two states are named ${describe(name)}`
    }
  }
  return undefined
}

export function targetFault(to: string, owner: Place): string | undefined {
  if (to === 'next') {
    const siblings = roleOf(owner.node) === 'state' && typeof owner.above !== 'string' ? owner.above.node.children : []
    const hasNext = siblings.some((node, index) => index > owner.index && roleOf(node) === 'state')
    return hasNext ? undefined : `${describe(to)} needs a state after this one`
  }
  let top = owner
  while (roleOf(top.node) === 'state' && typeof top.above !== 'string') top = top.above
  if (SPECIAL_TARGETS.includes(to) || containsState(top.node, to)) return undefined
  return unknownName('state', to, [...top.node.children.flatMap(namesIn), ...SPECIAL_TARGETS])
}

/** Whether a state of this name is among a node's first `count` children, or below them in the same state tree. */
function containsState({ children }: AnyNode, name: string, count = children.length): boolean {
  for (let i = 0; i < count; i++) {
    const child = children[i]!
    if (roleOf(child) === 'state' && (child.params.name === name || containsState(child, name))) return true
  }
  return false
}

function namesIn(node: AnyNode): string[] {
  return roleOf(node) === 'state' ? [String(node.params.name), ...node.children.flatMap(namesIn)] : []
}
