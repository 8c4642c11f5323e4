import { createRandom, type Vec2 } from 'picket-ai'
import { Color, Container, Graphics, Sprite, Texture } from 'pixi.js'
import type { Drawing, ViewState } from '../../scaffold/view.js'
import { layer } from '../../scaffold/view-layers.js'
import { CELL, DEPTH } from './layout.js'
import { hourAt } from './person.js'
import type { TownSimulation } from './simulation.js'
import { drawBlock, grown, paint } from './view-buildings.js'
import { SIDE_OFFSET } from './view-people.js'

export const OUTSKIRTS = 0x10161a
const [STREET, RAMPART, WATER, LAMP] = [0x5d5b58, 0x8a857a, 0x2f5f7d, 0xffc266]

/** The light through the day, as [hour, tint, how far the lamps are lit]. */
const SKY = [
  [0, 0x5a66a0, 1],
  [4.5, 0x5a66a0, 1],
  [6.3, 0xe0b4a8, 0.25],
  [8, 0xffffff, 0],
  [16.5, 0xffffff, 0],
  [18.7, 0xf0b088, 0.3],
  [20.5, 0x5a66a0, 1],
  [24, 0x5a66a0, 1],
] as const

/** The streets, the river and the buildings, in the light of the hour. */
export function drawStreets({ layout, width, height, behavior }: TownSimulation): Drawing {
  const random = createRandom(2)
  const [ground, panes] = [new Graphics(), new Graphics()]
  paint(ground, { x: 0, y: 0, width, height }, STREET)
  ground.rect(4, 4, width - 8, height - 8).stroke({ color: RAMPART, width: 12 })
  drawRiver(ground, layout, random)
  const windows = layout.places.flatMap((place) => drawBlock(ground, place, random))
  for (const { x, y } of windows) panes.rect(x - 3, y - 2.5, 6, 5)
  panes.fill(0xffdf94)

  const glow = createGlow()
  const light = ({ x, y }: Vec2, size: number): Sprite =>
    new Sprite({ texture: glow, anchor: 0.5, x, y, width: size, height: size, tint: LAMP })
  const lamps = layout.places.flatMap((place) => {
    const { x, y } = grown(place.yard, (DEPTH + 0.5) * CELL)
    return place.use === 'tavern' ? [light({ x, y }, 130), light(place, 380)] : [light({ x, y }, 130)]
  })
  const lights = new Container({ children: [...lamps, ...windows.map((pane) => light(pane, 36)), panes] })
  const root = new Container({ children: [ground, lights] })
  function update({ overlays }: ViewState): void {
    // Dim the town under an overlay, so that the overlay is easy to read.
    root.tint = overlays.length > 0 ? 0x808080 : 0xffffff
    const hour = hourAt(behavior.time)
    const next = SKY.findIndex(([from]) => from > hour)
    const [[from, tint, lit], [to, nextTint, nextLit]] = [SKY[next - 1]!, SKY[next]!]
    const blend = (a: number, b: number): number => a + ((b - a) * (hour - from)) / (to - from)
    const target = new Color(nextTint).toRgbArray()
    ground.tint = new Color(tint).toRgbArray().map((channel, i) => blend(channel, target[i]!))
    lights.alpha = blend(lit, nextLit)
    lights.visible = lights.alpha > 0
  }
  return layer(root, update, [glow])
}

function drawRiver(gfx: Graphics, { river, bridges }: TownSimulation['layout'], random: () => number): void {
  const water = { ...river, x: river.x + SIDE_OFFSET + 4, width: river.width - 2 * SIDE_OFFSET - 8 }
  paint(gfx, { ...water, x: water.x - 4, width: water.width + 8 }, RAMPART)
  paint(gfx, water, WATER)
  for (let y = 10; y < water.height - 20; y += 14) {
    paint(
      gfx,
      { x: water.x + 6 + random() * (water.width - 14), y, width: 2, height: 8 + random() * 12 },
      0xffffff,
      0.13,
    )
  }
  for (const bridge of bridges) {
    const { y, height } = grown(bridge, SIDE_OFFSET + 1)
    paint(gfx, { ...water, y, height: height + 14 }, 0, 0.3)
    paint(gfx, { ...water, y: y - 5, height: height + 10 }, RAMPART)
    paint(gfx, { ...bridge, y, height }, STREET)
  }
}

/** Painted on a canvas, since such a texture survives a lost WebGL context. */
function createGlow(): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 })
  const ctx = canvas.getContext('2d')!
  const gradient = ctx.createRadialGradient(32, 32, 0, 32, 32, 32)
  gradient.addColorStop(0, '#ffffff70')
  gradient.addColorStop(0.45, '#ffffff28')
  gradient.addColorStop(1, '#ffffff00')
  ctx.fillStyle = gradient
  ctx.fillRect(0, 0, 64, 64)
  return Texture.from(canvas)
}
