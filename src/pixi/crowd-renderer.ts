import { Container, type Renderer, RendererType } from 'pixi.js'
import { createDotLayer } from './dot-layer.js'
import type { Camera, Crowd } from './layer.js'
import type { Look } from './look.js'
import { createSpriteLayer } from './sprite-layer.js'

export interface CrowdRendererOptions {
  readonly renderer: Renderer
  /** One for each state. Put the commonest first: it is drawn beneath the others. */
  readonly looks: readonly Look[]
  /** An agent's radius in world units. */
  readonly radius: number
}

export interface CrowdRenderer {
  /** Add it to the container that the camera moves. */
  readonly view: Container
  /** Call it before each render. */
  update(crowd: Crowd, camera: Camera): void
  /** Frees its textures and buffers, and takes `view` off the stage. Call it before the renderer is destroyed. */
  destroy(): void
}

/** With a radius under this many CSS pixels, agents become dots. */
const SMALLEST_SPRITE = 1.2

/** Draws a crowd from its columns: as shapes up close, and as dots from afar. */
export function createCrowdRenderer({ renderer, looks, radius }: CrowdRendererOptions): CrowdRenderer {
  if (looks.length === 0) throw new RangeError('looks must hold at least one look')
  if (!(radius > 0 && Number.isFinite(radius))) throw new RangeError(`radius must be above 0, got ${radius}`)

  const sprites = createSpriteLayer(looks, radius, renderer)
  // The dots' shader draws nothing on the other renderers, which keep to shapes.
  const dots = renderer.type === RendererType.WEBGL ? createDotLayer(looks, radius, renderer) : undefined
  const layers = dots ? [sprites, dots] : [sprites]
  const view = new Container({ children: layers.map((layer) => layer.view), eventMode: 'none' })
  for (const layer of layers) layer.view.visible = false

  return {
    view,
    update(crowd, camera) {
      const chosen = dots && radius * camera.zoom < SMALLEST_SPRITE ? dots : sprites
      for (const layer of layers) layer.view.visible = layer === chosen && crowd.entities.length > 0
      if (chosen.view.visible) chosen.update(crowd, camera)
    },
    destroy() {
      if (view.destroyed) return
      for (const layer of layers) layer.destroy()
      view.destroy()
    },
  }
}
