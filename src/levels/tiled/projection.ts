import { cos, sin, type Vec2 } from '../../core/math.js'

/**
 * How a map's world is drawn. Tiled stores an isometric map's objects on the flat ground, where a tile is a square
 * of its height, but gives offsets and rotations on the screen.
 */
export class Projection {
  readonly isIsometric: boolean
  /** A tile's size in the world. */
  readonly tileWidth: number
  readonly tileHeight: number
  /** Half a tile's width on the screen, over its height. */
  private readonly stretch: number

  constructor(isIsometric: boolean, tileWidth: number, tileHeight: number) {
    this.isIsometric = isIsometric
    this.tileWidth = isIsometric ? tileHeight : tileWidth
    this.tileHeight = tileHeight
    this.stretch = tileWidth / tileHeight / 2
  }

  /** The step in the world that looks like this one on the screen. */
  toWorld(x: number, y: number): Vec2 {
    if (!this.isIsometric) return { x, y }
    return { x: y + x / this.stretch / 2, y: y - x / this.stretch / 2 }
  }

  /** Turns a step in the world clockwise on the screen. */
  rotate(step: Readonly<Vec2>, degrees: number): Readonly<Vec2> {
    if (degrees === 0) return step
    const { x, y } = this.isIsometric ? { x: (step.x - step.y) * this.stretch, y: (step.x + step.y) / 2 } : step
    const angle = ((degrees % 360) * Math.PI) / 180
    // Quarter turns are common, and must leave a shape on the grid.
    const exact = degrees % 90 === 0 ? Math.round : Number
    const [sine, cosine] = [exact(sin(angle)), exact(cos(angle))]
    return this.toWorld(x * cosine - y * sine, x * sine + y * cosine)
  }
}
