import type { Shape } from 'picket-ai/spatial'
import type { Drawing } from '../../scaffold/view.js'
import { shapeLayer } from '../../scaffold/view-layers.js'
import type { TownSimulation } from './simulation.js'

/** More paths would hide the map, and cost more than simulating the town. */
const MAX_PATHS = 40
const FIELD_SECONDS = 2

/** The paths of the first few people, or of one. */
export function somePaths({ navigation, agents, position }: TownSimulation, only?: number): Shape[] {
  return (only === undefined ? agents.slice(0, MAX_PATHS) : [only]).flatMap((entity) => {
    const [x, y] = [position.x[entity]!, position.y[entity]!]
    return navigation.shapes({ entity, within: { left: x, top: y, right: x, bottom: y } })
  })
}

/** The floor and the last flow field used. That changes on nearly every tick, so each is shown for a while. */
export function drawFlowField({ navigation, behavior }: TownSimulation): Drawing {
  // No entity has the id 0, so this filter leaves out every path.
  const field = shapeLayer(() => navigation.shapes({ entity: 0 }))
  let drawn = ''
  return {
    ...field,
    update(view) {
      field.root.visible = view.overlays.includes('navigation')
      const wanted = field.root.visible ? String(Math.ceil(behavior.time / FIELD_SECONDS)) : ''
      if (wanted && wanted !== drawn) field.update(view)
      drawn = wanted
    },
  }
}
