import type { Shape } from 'picket-ai/spatial'
import { DETAIL_LEVELS, type TownSimulation } from './simulation.js'

export const LEVEL_COLORS: readonly number[] = [0xfff3b0, 0xff8a4c, 0x7f8cff]
/** The distance from a ring to the bottom of its caption. */
const GAP = { outside: 15, inside: 65 }

/** A ring for each level of detail, with a caption that says how often its agents tick. */
export function detailShapes({ lod }: TownSimulation): Shape[] {
  const rings = lod.shapes().filter((shape) => shape.kind === 'circle')
  if (rings.length === 0) return []
  const captions = DETAIL_LEVELS.map(({ within, interval }, level): Shape => {
    const { x, y, radius } = rings.at(-1)!
    const text = interval === 0 ? 'every tick' : `every ${interval} s`
    return {
      kind: 'text',
      x,
      y: y - (within === undefined ? radius + GAP.outside : within - GAP.inside),
      text,
      color: LEVEL_COLORS[level]!,
    }
  })
  return [...rings.map((ring, level) => ({ ...ring, color: LEVEL_COLORS[level]! })), ...captions]
}
