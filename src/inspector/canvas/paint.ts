import type { Shape } from '../../spatial/shapes.js'
import { cssColor } from '../dom.js'
import type { Projection } from './projection.js'

const CIRCLE_SIDES = 48
const POINT_RADIUS = 3.5
/** Text is drawn this many CSS pixels above its position. */
const TEXT_OFFSET = 25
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
    if (shape.kind === 'text') label(ctx, projection, shape, labels)
    else if (shape.kind === 'point') {
      const { x, y } = projection.toScreen(shape.x, shape.y)
      ctx.arc(x, y, POINT_RADIUS, 0, 2 * Math.PI)
      ctx.fill()
    } else {
      addPolyline(ctx, projection, shape.kind === 'circle' ? ringOf(shape) : shape.points)
      if (shape.kind !== 'line') ctx.closePath()
      if (shape.kind !== 'line' && shape.filled) ctx.fill()
      else ctx.stroke()
    }
  }
  ctx.globalAlpha = 1
}

/** Four corner brackets round the selected agent, with a dark outline so that they show on any background. */
export function paintSelection(ctx: CanvasRenderingContext2D, x: number, y: number, color: string): void {
  const corners = [-1, 1].flatMap((dx) => [-1, 1].map((dy) => `M${x + 16 * dx} ${y + 8 * dy}v${8 * dy}h${-8 * dx}`))
  const path = new Path2D(corners.join(''))
  Object.assign(ctx, { lineCap: 'round', strokeStyle: DARK, lineWidth: 5 }).stroke(path)
  Object.assign(ctx, { strokeStyle: color, lineWidth: 2 }).stroke(path)
}

function addPolyline(ctx: CanvasRenderingContext2D, projection: Projection, points: readonly number[]): void {
  for (let i = 0; i + 1 < points.length; i += 2) {
    const { x, y } = projection.toScreen(points[i]!, points[i + 1]!)
    ctx.lineTo(x, y)
  }
}

/** A circle as a polygon, since a tilted camera does not project it to a circle. */
function ringOf({ x, y, radius }: Extract<Shape, { kind: 'circle' }>): number[] {
  const angles = Array.from({ length: CIRCLE_SIDES }, (_, i) => (2 * Math.PI * i) / CIRCLE_SIDES)
  return angles.flatMap((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)])
}

function label(
  ctx: CanvasRenderingContext2D,
  projection: Projection,
  shape: Extract<Shape, { kind: 'text' }>,
  taken: DOMRect[],
): void {
  const { x, y } = projection.toScreen(shape.x, shape.y)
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
