import { PicketError } from '../../core/errors.js'
import type { Leaf } from '../../core/node.js'
import { param } from '../../core/params.js'
import { constantOnly, optional } from '../../system/index.js'
import { LINK_KINDS, type LinkKind } from '../api.js'
import { navigationSystem } from '../navigation.js'

/** Whether the agent is crossing an off-mesh link: any, or one of this `kind`. */
export const isOnLink: Leaf<{ kind?: LinkKind }> = navigationSystem.condition('isOnLink', {
  params: { kind: constantOnly(optional(param.choice(LINK_KINDS))) },
  link({ position, orders: { footing } }, node) {
    if (!position.up) throw new PicketError('createNavigation needs the option "up" for this node')
    const { kind } = node.params
    return (entity) => footing.isCrossing(entity) && (kind === undefined || footing.crossings!.kindOf(entity) === kind)
  },
})
