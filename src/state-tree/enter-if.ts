import { type Code, defineNode } from '../compiler/code.js'
import { type Block, block, FAILED, iff, result } from '../compiler/ops.js'
import type { Composite } from '../core/node.js'
import { Status } from '../core/status.js'
import { conditionsFault, outsideStateFault } from './parts.js'

/** Its state can be selected only while all these conditions hold. They are not checked again once it is active. */
export const enterIf: Composite = defineNode({
  name: 'enterIf',
  kind: 'composite',
  role: 'enterIf',
  check: (node, place) => outsideStateFault(place) ?? conditionsFault(node),
  lower: (_, ...conditions) => ({ tick: allHold(conditions), abort: [], instant: true }),
})

export function allHold(conditions: readonly Code[]): Block {
  if (conditions.length <= 1) return conditions[0]?.tick ?? result(Status.Success)
  return block((leave) => conditions.map(({ tick }) => [tick, iff(FAILED, leave)]))
}
