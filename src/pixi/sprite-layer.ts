import { Container, Particle, ParticleContainer, ParticleShader, type Renderer } from 'pixi.js'
import type { Headings } from './headings.js'
import type { Layer } from './layer.js'
import type { CrowdLook } from './look.js'
import { paintLook, TEXELS, TRAIL } from './look-texture.js'
import { ViewCuller } from './view-culler.js'

/** Sprites are never drawn with a radius under this many CSS pixels, below which shapes look alike. */
const MIN_LEGIBLE_RADIUS = 2.5

/** Sprites for the agents on screen: one batch for each look, later looks above earlier ones. */
export function createSpriteLayer(
  looks: readonly CrowdLook[],
  radius: number,
  renderer: Renderer,
  headings: Headings,
): Layer {
  const view = new Container()
  const culler = new ViewCuller()
  const largest = Math.max(...looks.map((look) => look.scale ?? 1))
  const batches = looks.map((look) => {
    const texture = paintLook(look)
    // Pixi's shared shader would still hold the texture when that is destroyed.
    const container = view.addChild(new ParticleContainer({ texture, shader: new ParticleShader() }))
    return { look, texture, container, pool: [] as Particle[], used: 0 }
  })

  return {
    view,
    update(crowd, viewpoint) {
      const { position, look, facing } = crowd
      const { x, y } = position
      const size = Math.max(radius, MIN_LEGIBLE_RADIUS / viewpoint.zoom)
      culler.find(crowd, viewpoint, size * largest * TRAIL)

      for (let i = 0; i < culler.count; i++) {
        const entity = culler.entities[i]!
        const px = x[entity]!
        const py = y[entity]!
        const batch = batches[look[entity]!]
        if (!batch) continue
        const { texture, pool } = batch
        if (batch.used === pool.length) {
          pool.push(new Particle({ texture, anchorX: texture.defaultAnchor!.x, anchorY: 0.5 }))
        }
        const particle = pool[batch.used]!
        batch.container.particleChildren[batch.used++] = particle
        particle.x = px
        particle.y = py
        particle.scaleX = particle.scaleY = (size * (batch.look.scale ?? 1)) / TEXELS
        const heading = facing ? Math.atan2(facing.y[entity]!, facing.x[entity]!) || 0 : headings.of(entity, px, py)
        particle.rotation = facing || batch.look.trail ? heading : 0
      }

      for (const batch of batches) {
        batch.container.particleChildren.length = batch.used
        // Any particle may now stand for another agent, so all its properties are sent again.
        batch.container.update()
        batch.used = 0
      }
    },
    destroy() {
      // Pixi frees a particle container's vertices, but not its indices.
      for (const { container } of batches)
        renderer.renderPipes.particle.getBuffers(container).geometry.indexBuffer.destroy()
      view.destroy({ children: true })
      for (const { texture } of batches) texture.destroy(true)
    },
  }
}
