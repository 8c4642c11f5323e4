import { describe, unknownName } from '../core/errors.js'
import type { AnyNode } from '../core/node.js'
import { constantOnly, type Param, param } from '../core/params.js'
import type { Place } from '../core/place.js'
import { roleOf } from './parts.js'

const SPECIAL_TARGETS = ['root', 'next', 'success', 'failure']

export const NAME: Param = {
  ...constantOnly(param.string()),
  expects: 'a name',
  schema: { type: 'string', minLength: 1 },
  accepts: (name) => typeof name === 'string' && name !== '',
}

/** Of twins, the later one is at fault. */
export function nameFault(name: string, place: Place): string | undefined {
  if (SPECIAL_TARGETS.includes(name))
    return `${describe(name)} means something else in a transition; choose another name`
  for (let at = place; roleOf(at.node) === 'state' && typeof at.above !== 'string'; at = at.above) {
    const { node } = at.above
    if (node.params.name === name || node.children.slice(0, at.index).some((earlier) => holds(earlier, name))) {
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
  const { children } = top.node
  if (SPECIAL_TARGETS.includes(to) || children.some((child) => holds(child, to))) return undefined
  return unknownName('state', to, [...children.flatMap(namesIn), ...SPECIAL_TARGETS])
}

/** Whether it is a state of this name, or has one below it in the same state tree. */
function holds(node: AnyNode, name: string): boolean {
  return roleOf(node) === 'state' && (node.params.name === name || node.children.some((child) => holds(child, name)))
}

function namesIn(node: AnyNode): string[] {
  return roleOf(node) === 'state' ? [String(node.params.name), ...node.children.flatMap(namesIn)] : []
}
