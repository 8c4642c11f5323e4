import type { Shape } from '../../spatial/shapes.js'
import { cssColor } from '../dom.js'
import type { Place } from '../model/locate.js'
import type { Body } from './body.js'
import type { Projection, ScreenPoint } from './projection.js'

const CIRCLE_SIDES = 48
const POINT_RADIUS = 3.5
/** Text is drawn this many CSS pixels above its position. */
const TEXT_OFFSET = 25
/** The least half width of the selection mark, in CSS pixels. */
const MIN_MARK = 16
const DARK = '#0b1018'

/** Lines, points and text keep their size at any zoom. A text that would cover an earlier one is left out. */
export function paint(ctx: CanvasRenderingContext2D, projection: Projection, shapes: readonly Shape[]): void {
  const labels: DOMRect[] = []
  Object.assign(ctx, { lineWidth: 1.25, lineJoin: 'round', textAlign: 'center', textBaseline: 'middle' })
  ctx.font = '600 11px system-ui, sans-serif'
  for (const shape of shapes.toSorted((a, b) => Number(a.kind === 'text') - Number(b.kind === 'text'))) {
    ctx.fillStyle = ctx.strokeStyle = cssColor(shape.color)
    ctx.globalAlpha = shape.alpha ?? 1
    ctx.beginPath()
    if (shape.kind === 'text' || shape.kind === 'point') {
      const at = projection.toScreen(shape)
      if (at && shape.kind === 'text') label(ctx, at, shape, labels)
      else if (at) {
        ctx.arc(at.x, at.y, POINT_RADIUS, 0, 2 * Math.PI)
        ctx.fill()
      }
    } else if (shape.kind !== 'line' && shape.filled) {
      addRun(ctx, projection.polygonToScreen(placesOf(shape)))
      ctx.fill()
    } else {
      const places = placesOf(shape)
      if (shape.kind !== 'line') places.push(...places.slice(0, 1))
      for (const run of projection.lineToScreen(places)) addRun(ctx, run)
      ctx.stroke()
    }
  }
  ctx.globalAlpha = 1
}

/** Four corner brackets round the selected agent, with a dark outline so that they show on any background. */
export function paintSelection(ctx: CanvasRenderingContext2D, { feet, head, radius }: Body, color: string): void {
  const [x, y] = [(feet.x + head.x) / 2, (feet.y + head.y) / 2]
  const halfOf = (length: number): number => Math.max(MIN_MARK, Math.abs(length) / 2 + radius + 2)
  const [across, down] = [halfOf(head.x - feet.x), halfOf(head.y - feet.y)]
  const corners = [-1, 1].flatMap((dx) =>
    [-1, 1].map((dy) => `M${x + across * dx} ${y + (down - 8) * dy}v${8 * dy}h${-8 * dx}`),
  )
  const path = new Path2D(corners.join(''))
  Object.assign(ctx, { lineCap: 'round', strokeStyle: DARK, lineWidth: 5 }).stroke(path)
  Object.assign(ctx, { strokeStyle: color, lineWidth: 2 }).stroke(path)
}

function addRun(ctx: CanvasRenderingContext2D, run: readonly ScreenPoint[]): void {
  for (const [i, { x, y }] of run.entries()) {
    if (i === 0) ctx.moveTo(x, y)
    else ctx.lineTo(x, y)
  }
}

/** A circle becomes a polygon, since a tilted camera does not project it to a circle. */
function placesOf(shape: Exclude<Shape, { kind: 'point' | 'text' }>): Place[] {
  if (shape.kind !== 'circle') {
    const { points, heights } = shape
    const placeAt = (i: number): Place => ({ x: points[2 * i]!, y: points[2 * i + 1]!, height: heights?.[i] })
    return Array.from({ length: points.length >> 1 }, (_, i) => placeAt(i))
  }
  const { x, y, height, radius } = shape
  const angles = Array.from({ length: CIRCLE_SIDES }, (_, i) => (2 * Math.PI * i) / CIRCLE_SIDES)
  return angles.map((angle) => ({ x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle), height }))
}

function label(
  ctx: CanvasRenderingContext2D,
  { x, y }: ScreenPoint,
  shape: Extract<Shape, { kind: 'text' }>,
  taken: DOMRect[],
): void {
  const width = ctx.measureText(shape.text).width + 8
  const box = new DOMRect(x - width / 2, y - TEXT_OFFSET - 8, width, 15)
  const covers = ({ left, right, top, bottom }: DOMRect): boolean =>
    left < box.right && right > box.left && top < box.bottom && bottom > box.top
  if (taken.some(covers)) return
  taken.push(box)
  ctx.fillStyle = `${DARK}d8`
  ctx.roundRect(box.x, box.y, box.width, box.height, 4)
  ctx.fill()
  ctx.fillStyle = cssColor(shape.color)
  ctx.fillText(shape.text, x, y - TEXT_OFFSET)
}
