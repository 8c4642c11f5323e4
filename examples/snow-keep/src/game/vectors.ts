import type { Vec3 } from 'picket-ai'

/** A vector for each entity. */
export type Vectors = { x: number[]; y: number[]; z: number[] }

export const vec = (x: number, y: number, z: number): Vec3 => ({ x, y, z })
export const plus = (a: Vec3, b: Vec3): Vec3 => vec(a.x + b.x, a.y + b.y, a.z + b.z)
export const minus = (a: Vec3, b: Vec3): Vec3 => vec(a.x - b.x, a.y - b.y, a.z - b.z)
export const times = ({ x, y, z }: Vec3, factor: number): Vec3 => vec(x * factor, y * factor, z * factor)
export const above = ({ x, y, z }: Vec3, height: number): Vec3 => vec(x, y + height, z)
export const lengthOf = ({ x, y, z }: Vec3): number => Math.hypot(x, y, z)
export const distance = (a: Vec3, b: Vec3): number => lengthOf(minus(a, b))

/** The level direction of a vector, with length 1, or zeros. */
export const headingOf = ({ x, z }: Vec3): Vec3 => times(vec(x, 0, z), 1 / (Math.hypot(x, z) || 1))

export const read = ({ x, y, z }: Vectors, entity: number): Vec3 => vec(x[entity], y[entity], z[entity])

export function write(vectors: Vectors, entity: number, { x, y, z }: Vec3): void {
  vectors.x[entity] = x
  vectors.y[entity] = y
  vectors.z[entity] = z
}
