import type { Vec3 } from '../../../core/math.js'
import type { Up } from '../../../spatial/axes.js'
import type { LinkKind } from '../../api.js'
import type { NavMap } from '../../nav-map.js'

/** A level's triangles in world units. Floors face up: seen from above, their corners run counter-clockwise. */
export interface NavMeshGeometry {
  /** x, y, z, x, y, z and so on. */
  readonly positions: ArrayLike<number>
  /** Three vertices for each triangle. Without it, the vertices are taken in order. */
  readonly indices?: ArrayLike<number>
}

/** A box, or an outline on the ground that spans the heights of its points. */
export type Volume =
  { readonly min: Readonly<Vec3>; readonly max: Readonly<Vec3> } | { readonly points: readonly Readonly<Vec3>[] }

/** A way between two places on the floor that cannot be walked. */
export interface LinkOptions {
  readonly from: Readonly<Vec3>
  readonly to: Readonly<Vec3>
  /** The shape in which walkers glide across. Default `jump`. */
  readonly kind?: LinkKind
  /** Default true for a drop, and false for the others. */
  readonly oneWay?: boolean
  /** For `setBlocked` and `setCost`, and for the game to tell which link a walker is on. */
  readonly name?: string
  /** It counts as so many times its length. Default 1. */
  readonly cost?: number
  readonly blocked?: boolean
  /** Sizes above this do not use it. */
  readonly maxRadius?: number
}

/** The settings of `buildNavMesh`. Lengths are in world units. */
export interface BuildNavMeshOptions {
  /** Of the smallest walkers. */
  readonly radius: number
  readonly height: number
  /** The highest step that walkers take in their stride. Default a quarter of the height. */
  readonly step?: number
  /** The steepest floor, in radians. Default π / 4. */
  readonly slope?: number
  /** Default `y`. */
  readonly up?: Up
  /** Larger walkers, who get a mesh each. A height defaults to that of the smallest. */
  readonly sizes?: readonly { readonly radius: number; readonly height?: number }[]
  /** By name: where each stands when it is shut. Leave its own triangles out of the geometry. */
  readonly doors?: Readonly<Record<string, Volume & { readonly blocked?: boolean; readonly cost?: number }>>
  /** By name: floor on which a path counts as `cost` times its length. Where two overlap, the later counts. */
  readonly areas?: Readonly<Record<string, Volume & { readonly cost?: number }>>
  readonly links?: readonly LinkOptions[]
  /** Only floor that is joined to one of these points is kept. By default, islands under a tenth of the largest go. */
  readonly seeds?: readonly Readonly<Vec3>[]
  /** The width of a voxel. Smaller keeps narrower gaps open, and builds more slowly. Default about a third of the radius. */
  readonly cellSize?: number
  /** Called after each tile, with the share of the work that is done. */
  readonly onProgress?: (share: number) => void
}

/** A 3D navmesh. A name is that of a door, an area or a link. */
export interface BakedNavMesh extends NavMap<Vec3> {
  /** Shuts or opens a door or a link, at any time. */
  setBlocked(name: string, blocked: boolean): void
  isBlocked(name: string): boolean
  /** From 0.01 to 1,000,000. */
  setCost(name: string, cost: number): void
  costOf(name: string): number
}
