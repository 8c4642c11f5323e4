import { Container, type Renderer, RendererType } from 'pixi.js'
import { checkOptions } from '../core/errors.js'
import { checkedNumber } from '../core/settings.js'
import { checkFrame, checkLooks, checkRenderer } from './checks.js'
import { createDotLayer } from './dot-layer.js'
import { Headings } from './headings.js'
import type { CrowdColumns, Viewpoint } from './layer.js'
import type { CrowdLook } from './look.js'
import { createSpriteLayer } from './sprite-layer.js'

/** What `createCrowdRenderer` takes. */
export interface CrowdRendererOptions {
  /** The application's renderer. */
  readonly renderer: Renderer
  /** One for each state. Put the commonest first: it is drawn beneath the others. */
  readonly looks: readonly CrowdLook[]
  /** An agent's radius in world units. */
  readonly radius: number
}

/** The display object for a crowd. */
export interface CrowdRenderer {
  /** Add it to the container that the camera moves. */
  readonly view: Container
  /** @internal The ways that trails point, which the demo page saves with a scene. */
  readonly headings: Headings
  /** Call it before each render. */
  update(crowd: CrowdColumns, viewpoint: Viewpoint): void
  /** Frees its textures and buffers, and takes `view` off the stage. Call it before the renderer is destroyed. */
  destroy(): void
}

/** With a radius under this many CSS pixels, agents become dots. */
const MIN_SPRITE_RADIUS = 1.2

/** Draws a crowd from its columns: as shapes up close, and as dots from afar. */
export function createCrowdRenderer(options: CrowdRendererOptions): CrowdRenderer {
  checkOptions('createCrowdRenderer', options, ['renderer', 'looks', 'radius'])
  const { renderer, looks, radius } = options
  checkRenderer(renderer)
  checkLooks(looks)
  checkedNumber('radius', radius, { above: 0 })

  const headings = new Headings()
  const sprites = createSpriteLayer(looks, radius, renderer, headings)
  // The dot shader needs WebGL, so other renderers always draw sprites.
  const dots = renderer.type === RendererType.WEBGL ? createDotLayer(looks, radius, renderer) : undefined
  const layers = dots ? [sprites, dots] : [sprites]
  const view = new Container({ children: layers.map((layer) => layer.view), eventMode: 'none' })
  for (const layer of layers) layer.view.visible = false

  return {
    view,
    headings,
    update(crowd, viewpoint) {
      checkFrame(crowd, viewpoint)
      const chosen = dots && radius * viewpoint.zoom < MIN_SPRITE_RADIUS ? dots : sprites
      for (const layer of layers) layer.view.visible = layer === chosen && crowd.entities.length > 0
      if (chosen.view.visible) chosen.update(crowd, viewpoint)
    },
    destroy() {
      if (view.destroyed) return
      for (const layer of layers) layer.destroy()
      view.destroy()
    },
  }
}
