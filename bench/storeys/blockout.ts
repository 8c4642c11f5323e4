import type { Vec3 } from 'picket-ai'

type Corner = readonly [x: number, y: number, z: number]

/** Collects a level's triangles, with y up. */
export class Blockout {
  readonly positions: number[] = []
  readonly indices: number[] = []
  private readonly transform: (x: number, y: number, z: number) => Vec3

  constructor(transform = (x: number, y: number, z: number): Vec3 => ({ x, y, z })) {
    this.transform = transform
  }

  /** A box whose top rises along x by `rise`, which makes it a ramp. */
  box([x0, y0, z0]: Corner, [x1, y1, z1]: Corner, rise = 0): this {
    const first = this.positions.length / 3
    for (const isTop of [false, true]) {
      for (const [x, z] of [
        [x0, z0],
        [x0, z1],
        [x1, z1],
        [x1, z0],
      ] as const) {
        const point = this.transform(x, isTop ? y1 + (x === x1 ? rise : 0) : y0, z)
        this.positions.push(point.x, point.y, point.z)
      }
    }
    const faces = [
      [4, 5, 6, 7],
      [3, 2, 1, 0],
      [0, 1, 5, 4],
      [1, 2, 6, 5],
      [2, 3, 7, 6],
      [3, 0, 4, 7],
    ] as const
    for (const [a, b, c, d] of faces) this.indices.push(...[a, b, c, a, c, d].map((corner) => first + corner))
    return this
  }

  /** Steps that rise along x from the box's bottom to its top. */
  stairs([x0, y0, z0]: Corner, [x1, y1, z1]: Corner, steps: number): this {
    for (let i = 0; i < steps; i++) {
      const [near, far] = [i, i + 1].map((step) => x0 + ((x1 - x0) * step) / steps) as [number, number]
      this.box([near, y0, z0], [far, y0 + ((y1 - y0) * (i + 1)) / steps, z1])
    }
    return this
  }
}
