import { Container, Graphics, Text } from 'pixi.js'
import type { Shape } from '../spatial/shapes.js'
import { checkedZoom, checkShapes } from './checks.js'
import type { Viewpoint } from './layer.js'

/** The display object for debug shapes. */
export interface ShapeRenderer {
  /** Add it to the container that the camera moves. */
  readonly view: Container
  /** Replaces all that it showed. */
  update(shapes: readonly Shape[], viewpoint: Pick<Viewpoint, 'zoom'>): void
  /** Frees its textures and buffers, and takes `view` off the stage. */
  destroy(): void
}

/** In CSS pixels. */
const POINT_SIZE = 5
const FONT_SIZE = 13

/** Draws the shapes that a system's `shapes()` returns. Lines, points and text keep their size at any zoom. */
export function createShapeRenderer(): ShapeRenderer {
  const gfx = new Graphics()
  const view: Container = new Container({ children: [gfx], eventMode: 'none' })
  const labels: Text[] = []

  return {
    view,
    update(shapes, viewpoint) {
      checkShapes(shapes)
      const zoom = checkedZoom(viewpoint)
      gfx.clear()
      let used = 0
      for (const shape of zoom > 0 ? shapes : []) {
        if (shape.kind !== 'text') draw(gfx, shape, zoom)
        else {
          labels[used] ??= view.addChild(createLabel())
          write(labels[used++]!, shape, zoom)
        }
      }
      for (let i = 0; i < labels.length; i++) labels[i]!.visible = i < used
    },
    destroy() {
      if (!view.destroyed) view.destroy({ children: true, context: true, style: true })
    },
  }
}

function draw(gfx: Graphics, shape: Exclude<Shape, { kind: 'text' }>, zoom: number): void {
  const { color, alpha = 1 } = shape
  if (shape.kind === 'point') {
    const size = POINT_SIZE / zoom
    gfx.rect(shape.x - size / 2, shape.y - size / 2, size, size).fill({ color, alpha })
    return
  }
  if (shape.kind === 'circle') gfx.circle(shape.x, shape.y, shape.radius)
  else if (shape.points.length < 4) return
  else gfx.poly([...shape.points], shape.kind === 'polygon')
  if (shape.kind !== 'line' && shape.filled) gfx.fill({ color, alpha })
  else gfx.stroke({ color, alpha, width: 1 / zoom, join: 'bevel' })
}

/** White, so that a tint colours it without painting it again. */
function createLabel(): Text {
  const stroke = { color: 0x000000, width: 3, join: 'round' } as const
  return new Text({
    anchor: { x: 0.5, y: 1 },
    style: { fontFamily: 'sans-serif', fontSize: FONT_SIZE, fontWeight: 'bold', fill: 0xffffff, stroke },
  })
}

function write(label: Text, { x, y, text, color, alpha = 1 }: Extract<Shape, { kind: 'text' }>, zoom: number): void {
  label.text = text
  label.tint = color
  label.alpha = alpha
  label.position.set(x, y)
  label.scale.set(1 / zoom)
}
