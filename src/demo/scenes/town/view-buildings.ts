import type { Vec2 } from 'picket-ai'
import { Color, type Graphics } from 'pixi.js'
import { type Box, CELL, DEPTH, type TownPlace, type Use } from './layout.js'
import { SIDE_OFFSET } from './view-people.js'

const THICKNESS = DEPTH * CELL - 2 * SIDE_OFFSET
const HALF_GATE = CELL / 2 + SIDE_OFFSET
const FLOWERS = { color: 0xc9dd9a, alpha: 0.35, width: 3, height: 3 }
const FLAGSTONES = { color: 0xffffff, alpha: 0.04, width: 12, height: 8 }

const STYLES: Readonly<Record<Use, { yard: number; roofs: readonly number[]; frontage: number }>> = {
  home: { yard: 0x414b4c, roofs: [0xa9634a, 0x9a5a48, 0xb47556, 0x8d5646], frontage: 40 },
  work: { yard: 0x4b453d, roofs: [0x6c7a89, 0x5f6c7b, 0x7b8794], frontage: 80 },
  market: { yard: 0x58544d, roofs: [0xb5584f, 0x4f8a78, 0xc09a4e, 0x5a7ba6], frontage: 32 },
  tavern: { yard: 0x4a3c40, roofs: [0x7d566f, 0x6e4c66, 0x8a6070], frontage: 60 },
  green: { yard: 0x3f5c41, roofs: [0x4c7a48, 0x3f6c43, 0x5c8850], frontage: 32 },
}

export function grown({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by }
}

export function paint(gfx: Graphics, { x, y, width, height }: Box, color: number, alpha = 1): void {
  gfx.rect(x, y, width, height).fill({ color, alpha })
}

/** Draws a yard and the ring round it. Returns where its windows are. */
export function drawBlock(gfx: Graphics, place: TownPlace, random: () => number): Vec2[] {
  const { yard, roofs } = STYLES[place.use]
  paint(gfx, grown(place.yard, SIDE_OFFSET + THICKNESS - 6), yard)
  drawFlecks(gfx, grown(place.yard, SIDE_OFFSET - 8), place.use === 'green' ? FLOWERS : FLAGSTONES, random)
  const plots = plotsOf(place, random)
  const windows: Vec2[] = []
  if (place.use !== 'green') for (const plot of plots) paint(gfx, { ...plot, x: plot.x + 5, y: plot.y + 6 }, 0, 0.3)
  for (const plot of plots) {
    const color = roofs[Math.floor(random() * roofs.length)]!
    if (place.use === 'green') drawTree(gfx, { x: plot.x + plot.width / 2, y: plot.y + plot.height / 2 }, color, random)
    else if (place.use === 'market') drawStall(gfx, plot, color)
    else {
      drawRoof(gfx, plot, color, random)
      const isLit = random() < (place.use === 'work' ? 0.2 : 0.8)
      if (isLit) windows.push({ x: plot.x + plot.width * (0.25 + random() / 2), y: plot.y + plot.height * 0.72 })
    }
  }
  return windows
}

function drawFlecks(gfx: Graphics, { x, y, width, height }: Box, fleck: typeof FLOWERS, random: () => number): void {
  for (let i = 0; i < 36; i++) gfx.rect(x + random() * width - 4, y + random() * height - 3, fleck.width, fleck.height)
  gfx.fill({ color: fleck.color, alpha: fleck.alpha })
}

function drawTree(gfx: Graphics, { x, y }: Vec2, color: number, random: () => number): void {
  const radius = 14 + random() * 7
  gfx.circle(x + 4, y + 5, radius).fill({ color: 0, alpha: 0.25 })
  gfx.circle(x, y, radius).fill(color)
  gfx.circle(x - radius / 4, y - radius / 4, radius * 0.55).fill({ color: 0xffffff, alpha: 0.09 })
}

/** Each side is one terrace, or two with a gate between, cut into plots of uneven size. */
function plotsOf({ x, y, yard, gates, use }: TownPlace, random: () => number): Box[] {
  const [inner, outer] = [grown(yard, SIDE_OFFSET), grown(yard, SIDE_OFFSET + THICKNESS)]
  const edges = [outer.y, inner.x + inner.width, inner.y + inner.height, outer.x]
  return gates.flatMap((hasGate, side) => {
    const runsAcross = side % 2 === 0
    const [middle, reach] = runsAcross ? [x, outer.width / 2] : [y, inner.height / 2]
    const starts = hasGate ? [middle - reach, middle + HALF_GATE] : [middle - reach]
    const length = hasGate ? reach - HALF_GATE : 2 * reach
    const count = Math.max(1, Math.round(length / STYLES[use].frontage))
    return starts.flatMap((start) => {
      const cuts = Array.from({ length: count + 1 }, (_, i) => (i % count === 0 ? i : i + (random() - 0.5) * 0.4))
      return cuts.slice(1).map((cut, i) => {
        const [along, frontage] = [start + (cuts[i]! * length) / count + 1, ((cut - cuts[i]!) * length) / count - 2]
        const [across, depth] = [edges[side]! + random() * 4, THICKNESS - 2 - random() * 4]
        return runsAcross
          ? { x: along, y: across, width: frontage, height: depth }
          : { x: across, y: along, width: depth, height: frontage }
      })
    })
  })
}

function drawRoof(gfx: Graphics, plot: Box, color: number, random: () => number): void {
  const { x, y, width, height } = plot
  const shaded = new Color(color).multiply(0xbcbcc8).toNumber()
  paint(gfx, plot, color)
  paint(
    gfx,
    width > height
      ? { ...plot, y: y + height / 2, height: height / 2 }
      : { ...plot, x: x + width / 2, width: width / 2 },
    shaded,
  )
  if (random() < 0.6) paint(gfx, { x: x + 4 + random() * (width - 14), y: y + 5, width: 5, height: 6 }, 0x37302e)
}

function drawStall(gfx: Graphics, plot: Box, color: number): void {
  paint(gfx, plot, color)
  for (const stripe of [1, 3])
    paint(gfx, { ...plot, x: plot.x + (stripe * plot.width) / 5, width: plot.width / 5 }, 0xd8cfba)
}
