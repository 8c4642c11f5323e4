import type { Leaf } from '../../core/node.js'
import { type KeyName, param } from '../../core/params.js'
import { lookUp } from '../../core/settings.js'
import { KeyLocation } from '../../spatial/locations.js'
import { Point } from '../../spatial/point.js'
import { constantOnly, optional } from '../../system/index.js'
import { navigationSystem } from '../navigation.js'
import { NumberParam } from './number-param.js'

/** For a search with no radius, in clearances. */
const USUAL_REACH = 16

/** Writes the nearest other member of a set, or null and fails. Give it to a `service` to keep a target fresh. */
export const findNearest: Leaf<{ set: string; into: KeyName<number | null>; radius?: number }> =
  navigationSystem.effect('findNearest', {
    params: { set: constantOnly(param.string()), into: param.entity(), radius: optional(param.number({ min: 0 })) },
    link(navigation, node) {
      const { position, sets, map } = navigation
      const members = lookUp('set', node.params.set, sets)
      const into = new KeyLocation(node.key('into')!, position, navigation.context.entities)
      const radius = new NumberParam(node, 'radius', Infinity)
      const here = new Point()
      // A member may despawn later in the tick, and another entity reuse its id.
      members.expect(USUAL_REACH * map.clearance).track()
      let seeker = -1
      const accepts = (entity: number): boolean => entity !== seeker && members.has(entity)

      return (entity) => {
        const index = members.at(navigation.context.agents.ticks)
        seeker = entity
        position.read(entity, here)
        index.radius = radius.of(entity)
        const slot = index.nearest(here, accepts)
        into.write(entity, here, slot < 0 ? -1 : index.entities[slot]!)
        return slot >= 0
      }
    },
  })
