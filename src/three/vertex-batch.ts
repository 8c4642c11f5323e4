import { BufferAttribute, BufferGeometry, type Color, DynamicDrawUsage, Sphere } from 'three'
import type { Up } from '../spatial/axes.js'

const FIRST_CAPACITY = 256

/** Coloured vertices that are written afresh for each frame, into buffers that only ever grow. */
export class VertexBatch {
  readonly geometry: BufferGeometry = new BufferGeometry()
  private readonly up: Up
  private positions = new Float32Array(0)
  private colors = new Float32Array(0)
  private count = 0

  constructor(up: Up) {
    this.up = up
    // The renderer sorts by this, and would measure it from stale vertices.
    this.geometry.boundingSphere = new Sphere()
    this.grow(FIRST_CAPACITY)
    this.finish()
  }

  add(x: number, y: number, height: number, color: Color, alpha: number): void {
    if (3 * this.count === this.positions.length) this.grow(2 * this.count)
    const { positions, colors, count } = this
    positions[3 * count] = x
    positions[3 * count + 1] = this.up === 'y' ? height : y
    positions[3 * count + 2] = this.up === 'y' ? y : height
    color.toArray(colors, 4 * count)
    colors[4 * count + 3] = alpha
    this.count++
  }

  /** Shows what was added since the last call. */
  finish(): void {
    const { geometry, count } = this
    geometry.setDrawRange(0, count)
    this.count = 0
    if (count === 0) return
    for (const attribute of Object.values(geometry.attributes) as BufferAttribute[]) {
      attribute.clearUpdateRanges()
      attribute.addUpdateRange(0, count * attribute.itemSize)
      attribute.needsUpdate = true
    }
  }

  private grow(capacity: number): void {
    const [positions, colors] = [new Float32Array(3 * capacity), new Float32Array(4 * capacity)]
    positions.set(this.positions)
    colors.set(this.colors)
    this.positions = positions
    this.colors = colors
    // The renderer frees the old buffers only if the geometry still has them.
    this.geometry.dispose()
    this.geometry.setAttribute('position', new BufferAttribute(positions, 3).setUsage(DynamicDrawUsage))
    this.geometry.setAttribute('color', new BufferAttribute(colors, 4).setUsage(DynamicDrawUsage))
  }
}
