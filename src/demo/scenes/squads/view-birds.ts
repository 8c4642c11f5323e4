import { Container, Sprite } from 'pixi.js'
import type { Drawing } from '../../scaffold/view.js'
import { layer } from '../../scaffold/view-layers.js'
import type { Sky } from './birds.js'
import { paintBird, TEXELS } from './view-figures.js'

const RADIUS = 7
const WING_BEAT = [1, 0.7, 0.35, 0.1, 0.35, 0.7]
/** The shadow lies this far off, which is what shows the height. */
const SHADOW = { x: 20, y: 34 }

export function drawBirds(sky: Sky): Drawing {
  const wings = WING_BEAT.map(paintBird)
  const [shadows, bodies] = [new Container(SHADOW), new Container()]
  const scale = RADIUS / TEXELS
  const sprites = sky.flock.birds.map(() => [
    shadows.addChild(new Sprite({ texture: wings[0], scale: 0.85 * scale, tint: 0, alpha: 0.2 })),
    bodies.addChild(new Sprite({ texture: wings[0], scale, alpha: 0.9 })),
  ])
  function update(): void {
    const { birds, position, facing, behavior } = sky.flock
    for (const [index, bird] of birds.entries()) {
      // Each beats its wings three times, and then glides for as long.
      const beats = (behavior.time * 3 + index * 0.83) % 6
      const texture = wings[beats < 3 ? Math.floor((beats % 1) * wings.length) : 0]!
      for (const sprite of sprites[index]!) {
        sprite.texture = texture
        sprite.position.set(position.x[bird]!, position.y[bird]!)
        sprite.rotation = Math.atan2(facing.y[bird]!, facing.x[bird]!)
      }
    }
  }
  return layer(new Container({ children: [shadows, bodies] }), update, wings)
}
