import { describe, PicketError } from '../../../core/errors.js'
import { refuseSetting } from '../../../core/settings.js'
import type { Up } from '../../../spatial/axes.js'
import { isNumbers } from '../../../spatial/plane.js'
import type { NavMeshGeometry } from './api.js'

/** A checked copy of a level's triangles, with y up as navcat wants it. */
export interface Triangles {
  readonly positions: Float64Array
  readonly indices: Uint32Array
  /** The corners of the box round them. */
  readonly min: readonly number[]
  readonly max: readonly number[]
}

export function checkedTriangles(geometry: NavMeshGeometry, up: Up): Triangles {
  if (!isNumbers(geometry?.positions)) {
    throw new PicketError(
      `buildNavMesh needs { positions, indices }, where positions lists x, y and z for each vertex; got ${describe(geometry)}`,
    )
  }
  const vertices = geometry.positions.length / 3
  if (!Number.isInteger(vertices)) {
    throw new PicketError(
      `positions has ${geometry.positions.length} numbers; check that it lists x, y and z for each vertex`,
    )
  }
  const given = geometry.indices ?? Array.from({ length: vertices }, (_, i) => i)
  if (!isNumbers(given)) refuseSetting('indices', 'a list of numbers', given)
  if (given.length === 0 || vertices === 0) {
    throw new PicketError(
      'the mesh has no triangles; check that the level has loaded, and that positions and indices are filled',
    )
  }
  if (given.length % 3 !== 0) {
    const what = geometry.indices
      ? `indices has ${given.length} numbers`
      : `there are ${vertices} vertices and no indices`
    throw new PicketError(
      `${what}; check that each triangle has three, and that faces with more corners have been split`,
    )
  }
  // Swapping two axes mirrors the level, so each triangle's corners are swapped too.
  const source = (i: number): number => (up === 'y' || i % 3 === 0 ? i : i + (i % 3 === 1 ? 1 : -1))
  const positions = Float64Array.from({ length: 3 * vertices }, (_, i) =>
    checkedCoordinate(geometry.positions, source(i)),
  )
  const indices = Uint32Array.from({ length: given.length }, (_, i) => checkedIndex(given, source(i), vertices))
  const [min, max] = [new Array(3).fill(Infinity), new Array(3).fill(-Infinity)] as [number[], number[]]
  for (const index of indices) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis]!, positions[3 * index + axis]!)
      max[axis] = Math.max(max[axis]!, positions[3 * index + axis]!)
    }
  }
  return { positions, indices, min, max }
}

function checkedCoordinate(positions: ArrayLike<number>, at: number): number {
  if (Number.isFinite(positions[at])) return positions[at]!
  const where = `the ${'xyz'[at % 3]} of vertex ${Math.floor(at / 3)}`
  throw new PicketError(
    `positions[${at}], ${where}, is ${describe(positions[at])}; check the level's transforms, and how its file was read`,
  )
}

function checkedIndex(indices: ArrayLike<number>, at: number, vertices: number): number {
  const index = indices[at]!
  if (Number.isInteger(index) && index >= 0 && index < vertices) return index
  throw new PicketError(
    `indices[${at}] is ${describe(index)}, but the vertices are 0 to ${vertices - 1}; check that indices count from 0, and are offset where meshes were merged`,
  )
}
