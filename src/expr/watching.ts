import type { Block } from '../compiler/ops.js'
import { refuse, type Scope } from '../compiler/scope.js'
import type { Place } from '../core/node.js'
import { partsOf, type Term } from './syntax/ast.js'
import { MATHS } from './translate/maths.js'

/** Whether the text alone shows that its value can change while no key does. */
export function isPolled(term: Term): boolean {
  if (term.is === 'name') return term.name === 'time' || term.name === 'dt'
  if (term.is === 'call' && (term.name === 'random' || !Object.hasOwn(MATHS, term.name))) return true
  return partsOf(term).some(isPolled)
}

/**
 * Keeps the agent awake, for a condition that looked event-driven but reads more than its agent's keys. That shows only
 * when it is lowered, since the text alone cannot tell `target.health` from `position.x`.
 */
export function pollInstead(scope: Scope): Block {
  if (restartsOnChange(scope.place))
    refuse(scope, '"restartOnChange" needs a condition that reads only the keys of its own agent')
  return scope.stayAwake
}

function restartsOnChange({ above, index }: Place): boolean {
  if (typeof above === 'string') return false
  const { type, params } = above.node
  return (type.name === 'when' && index === 0 && params.restartOnChange === true) || restartsOnChange(above)
}
