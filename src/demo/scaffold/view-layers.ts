import { type CrowdColumns, type CrowdRendererOptions, createCrowdRenderer, createShapeRenderer } from 'picket-ai/pixi'
import type { Shape } from 'picket-ai/spatial'
import { Container, Graphics, type Texture } from 'pixi.js'
import type { Simulation } from './scene.js'
import type { Drawing, ViewState } from './view.js'

/** Combines drawings into one. Later ones are drawn over earlier ones. */
export function layered(layers: readonly Drawing[]): Drawing {
  const root = new Container({ children: layers.map(({ root }) => root) })
  return {
    root,
    headings: layers.find(({ headings }) => headings)?.headings,
    update(view) {
      for (const each of layers) each.update(view)
    },
    isMoving: () => layers.some((each) => each.isMoving?.()),
    destroy() {
      for (const each of layers) each.destroy()
      root.destroy()
    },
  }
}

/** Display objects that are built once. They and the textures given are destroyed with the drawing. */
export function layer(
  root: Container,
  update: (view: ViewState) => void = () => {},
  textures: Texture[] = [],
): Drawing {
  return {
    root,
    update,
    destroy() {
      root.destroy({ children: true, context: true })
      for (const texture of textures) texture.destroy(true)
    },
  }
}

/** A drawing that is cleared and redrawn on every frame. */
export function dynamicLayer(draw: (gfx: Graphics, view: ViewState) => void): Drawing {
  const gfx = new Graphics()
  return layer(gfx, (view) => draw(gfx.clear(), view))
}

/** The agents, each with the look of its state. `columns` adds to the default columns or overrides them. */
export function crowdLayer(
  { agents, position, state }: Simulation,
  options: CrowdRendererOptions,
  columns?: Partial<CrowdColumns>,
): Drawing {
  const renderer = createCrowdRenderer(options)
  const crowd = { entities: agents, position, look: state, ...columns }
  const turnsByMotion = !crowd.facing && options.looks.some(({ trail }) => trail)
  return {
    root: renderer.view,
    headings: turnsByMotion ? renderer.headings : undefined,
    update: (view) => renderer.update(crowd, view),
    destroy: () => renderer.destroy(),
  }
}

/** Debug shapes, or captions, made afresh for every frame. */
export function shapeLayer(shapes: (view: ViewState) => readonly Shape[]): Drawing {
  const renderer = createShapeRenderer()
  return {
    root: renderer.view,
    update: (view) => renderer.update(shapes(view), view),
    destroy: () => renderer.destroy(),
  }
}

/** Hides a drawing, and skips its update, unless `isShown`. */
export function onlyIf(isShown: (view: ViewState) => boolean, drawing: Drawing): Drawing {
  return {
    ...drawing,
    update(view) {
      drawing.root.visible = isShown(view)
      if (drawing.root.visible) drawing.update(view)
    },
  }
}
