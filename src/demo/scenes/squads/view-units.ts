import { type CrowdLook, SHAPES } from 'picket-ai/pixi'
import { Container, type Renderer, Sprite } from 'pixi.js'
import type { Drawing, ViewState } from '../../scaffold/view.js'
import { crowdLayer, layer, layered, onlyIf } from '../../scaffold/view-layers.js'
import { unitsInBox } from './selection.js'
import type { SquadsSimulation } from './simulation.js'
import { SQUAD_STATES, STATE, type StateName } from './unit-tree.js'
import { GOBLIN, kindOf } from './units.js'
import { paintGoblin, paintMarks, paintOgre, TEXELS } from './view-figures.js'

export const SELECTED = 0xeaffff
export const OVERLAP = 0xff4fd8
const SQUAD_COLORS = ['#f0503c', '#4a9dff', '#ffc933']
/** One cycle of a walk, and how many radii it covers. */
const STRIDES = [0, 0.7, 1, 0.7, 0, -0.7, -1, -0.7]
const CYCLE = 4.5
/** Slower than this, in world units a second, a unit is drawn standing. */
const WALKING_SPEED = 6
/** From further out a figure would be a speck. */
const MIN_FIGURE_ZOOM = 0.16

const LOOKS: Readonly<Record<StateName, CrowdLook>> = {
  Roam: { color: 0xa9b6c8, shape: SHAPES.circle },
  March: { color: 0x5fe39a, shape: SHAPES.dart },
  Wade: { color: 0xe0a060, shape: SHAPES.diamond },
  Hold: { color: 0x6fb4ff, shape: SHAPES.square },
  Blocked: { color: 0xff5347, shape: SHAPES.star },
}
export const UNIT_LOOKS: readonly CrowdLook[] = SQUAD_STATES.map((name) => LOOKS[name])

/** The figures, or the shapes of their states while that overlay is on, and from afar. */
export function drawUnits(game: SquadsSimulation, renderer: Renderer): Drawing {
  const byState = crowdLayer(
    game,
    { renderer, looks: UNIT_LOOKS, radius: 0.75 * GOBLIN.radius },
    { facing: game.facing },
  )
  return layered([drawFigures(game), onlyIf(showsStates, byState)])
}

function showsStates({ overlays, zoom }: ViewState): boolean {
  return overlays.includes('scene') || zoom < MIN_FIGURE_ZOOM
}

function drawFigures(game: SquadsSimulation): Drawing {
  const { agents, position, facing, state, squad, isOgre, isSelected, behavior, player } = game
  const marks = paintMarks()
  const walks = [paintGoblin, paintOgre].map((paint) =>
    SQUAD_COLORS.map((color) => new Map([...new Set(STRIDES)].map((stride) => [stride, paint(color, stride)]))),
  )
  const [shadows, rings, bodies, badges] = [new Container(), new Container(), new Container(), new Container()]
  const figures = agents.map((unit) => {
    const { radius } = kindOf(game, unit)
    const [walk, scale] = [walks[isOgre[unit]!]![squad[unit]!]!, radius / TEXELS]
    return {
      ...{ unit, radius, walk, phase: unit * 0.37, stride: 0 },
      shadow: shadows.addChild(new Sprite({ texture: marks.disc, scale, tint: 0, alpha: 0.3 })),
      ring: rings.addChild(new Sprite({ texture: marks.ring, scale: (radius + 2.5) / TEXELS })),
      body: bodies.addChild(new Sprite({ texture: walk.get(0)!, scale, x: position.x[unit], y: position.y[unit] })),
      badge: badges.addChild(new Sprite({ texture: marks.badge, scale: 5 / TEXELS })),
    }
  })
  let drawnAt = behavior.time

  function update(view: ViewState): void {
    const elapsed = behavior.time - drawnAt
    drawnAt = behavior.time
    const { name, drag } = view.tool ?? {}
    const boxed = new Set(name === 'command' && drag && !drag.isSecondary ? unitsInBox(game, drag.from, drag.to) : [])
    const overlapping = new Set(!player.avoidance || showsStates(view) ? game.overlapping() : [])
    bodies.visible = !showsStates(view)
    for (const figure of figures) {
      const { unit, radius, shadow, ring, body, badge } = figure
      const [x, y] = [position.x[unit]!, position.y[unit]!]
      const step = Math.hypot(x - body.x, y - body.y)
      figure.phase += step / (CYCLE * radius)
      if (elapsed > 0) {
        figure.stride = step > WALKING_SPEED * elapsed ? STRIDES[Math.floor((figure.phase % 1) * STRIDES.length)]! : 0
      }
      body.texture = figure.walk.get(figure.stride)!
      body.position.set(x, y)
      body.rotation = Math.atan2(facing.y[unit]!, facing.x[unit]!)
      body.tint = state[unit] === STATE.Wade ? 0xc9b59c : 0xffffff
      shadow.position.set(x + (bodies.visible ? 0.16 * radius : 0), y + (bodies.visible ? 0.24 * radius : 0))
      ring.position.set(x, y)
      ring.visible = isSelected[unit] === 1 || boxed.has(unit) || overlapping.has(unit)
      ring.tint = overlapping.has(unit) ? OVERLAP : SELECTED
      badge.position.set(x + 0.6 * radius, y - radius - 2)
      badge.visible = state[unit] === STATE.Blocked && bodies.visible
    }
  }
  const textures = [...Object.values(marks), ...walks.flat().flatMap((walk) => [...walk.values()])]
  return layer(new Container({ children: [shadows, rings, bodies, badges] }), update, textures)
}
