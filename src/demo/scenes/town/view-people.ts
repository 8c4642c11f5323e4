import { createRandom } from 'picket-ai'
import { type CrowdLook, SHAPES } from 'picket-ai/pixi'
import type { Renderer } from 'pixi.js'
import { createPoints, type Points } from '../../scaffold/field.js'
import type { Drawing, ViewState } from '../../scaffold/view.js'
import { crowdLayer, layered, onlyIf } from '../../scaffold/view-layers.js'
import { followRing } from '../../scaffold/view-marks.js'
import { type StateName, TOWN_STATES } from './person.js'
import type { TownSimulation } from './simulation.js'
import { LEVEL_COLORS } from './view-detail.js'

/** Walkers share paths exactly, so each is drawn up to this far to one side, and the streets wider to match. */
export const SIDE_OFFSET = 21

const HOUSE = 'M0 -1.2L1.1 -0.1V0.95H-1.1V-0.1Z'
const CUP = 'M-1.1 -0.9H1.1L0 1.2Z'
const SHIELD = 'M-1 -1H1V0.2L0 1.25L-1 0.2Z'

const LOOKS: Readonly<Record<StateName, CrowdLook>> = {
  Home: { color: 0x6fb4ff, shape: HOUSE, dot: 1.2 },
  Work: { color: 0xffc94d, shape: SHAPES.square, dot: 1.2 },
  Market: { color: 0x5fe39a, shape: SHAPES.circle, dot: 1.2 },
  Tavern: { color: 0xe08cff, shape: CUP, dot: 1.2 },
  Flee: { color: 0xff5347, shape: SHAPES.dart, scale: 1.4, trail: true, dot: 2 },
  Patrol: { color: 0xf4f7fb, shape: SHIELD, scale: 1.3, dot: 1.6 },
  Answer: { color: 0x3ff3ff, shape: SHAPES.star, scale: 2, glow: true, dot: 3 },
}
export const PEOPLE_LOOKS: readonly CrowdLook[] = TOWN_STATES.map((name) => LOOKS[name])
const LEVEL_LOOKS: readonly CrowdLook[] = LEVEL_COLORS.map((color) => ({ color, shape: SHAPES.circle }))

/** People by state, or by level of detail while that overlay is on. */
export function drawPeople(town: TownSimulation, renderer: Renderer): Drawing {
  const { agents, position, state, lod } = town
  // The town keeps its size, so a larger crowd is drawn smaller.
  const radius = Math.max(1.1, Math.min(7, 290 / Math.sqrt(agents.length)))
  const [aside, drawn, level] = [scatter(state.length), createPoints(state.length), new Uint8Array(state.length)]
  const byState = crowdLayer(town, { renderer, looks: PEOPLE_LOOKS, radius }, { position: drawn })
  const byLevel = crowdLayer(town, { renderer, looks: LEVEL_LOOKS, radius }, { position: drawn, look: level })
  const people = layered([
    onlyIf((view) => !showsLevels(view), byState),
    onlyIf(showsLevels, byLevel),
    followRing(drawn, radius * 3),
  ])
  return {
    ...people,
    update(view) {
      for (const person of agents) {
        drawn.x[person] = position.x[person]! + aside.x[person]!
        drawn.y[person] = position.y[person]! + aside.y[person]!
      }
      if (showsLevels(view)) for (const person of agents) level[person] = lod.levelOf(person)!
      people.update(view)
    },
  }
}

function showsLevels({ overlays }: ViewState): boolean {
  return overlays.includes('scene')
}

function scatter(count: number): Points {
  const [random, points] = [createRandom(1), createPoints(count)]
  for (let i = 0; i < count; i++) {
    const [away, angle] = [SIDE_OFFSET * Math.sqrt(random()), 2 * Math.PI * random()]
    points.x[i] = away * Math.cos(angle)
    points.y[i] = away * Math.sin(angle)
  }
  return points
}
