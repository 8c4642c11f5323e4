// A 3D navmesh as plain data, which is also what its file holds. Points are x and y on the ground, and then a height.
import type { Up } from '../../../spatial/axes.js'
import type { LinkKind } from '../../api.js'

export type Triple = readonly [x: number, y: number, height: number]

/** A convex piece of floor, in its mesh's units. */
export interface PolygonData {
  /** Three numbers each. The first `corners` of them are its outline, and the rest give it hills and steps. */
  readonly vertices: readonly number[]
  readonly corners: number
  /** Three vertices each. */
  readonly triangles: readonly number[]
  /** Pairs of an edge, known by its first corner, and a polygon beyond that. */
  readonly portals: readonly number[]
  /** An index into its mesh's `covers`. */
  readonly cover: number
}

/** The floor for walkers of one size. A vertex lies at `origin + unit × vertex` in the world. */
export interface MeshData {
  readonly radius: number
  readonly headroom: number
  /** How far off the mesh a point against a wall may be, and how far `snap` looks. */
  readonly leeway: number
  readonly reach: number
  readonly origin: Triple
  readonly unit: number
  /** Each set of volumes that lies over some polygon. */
  readonly covers: readonly (readonly number[])[]
  readonly polygons: readonly PolygonData[]
  /** The last so many polygons are islands that nobody walks. They tell a goal in a closed room from one in a wall. */
  readonly dropped: number
}

/** What a game can change by name, as it is at first. */
export interface SwitchData {
  readonly name: string | null
  readonly cost: number
  readonly blocked: boolean
}

/** A door or an area: an outline on the ground, between two heights. */
export interface VolumeData extends SwitchData {
  readonly isDoor: boolean
  readonly outline: readonly number[]
  readonly low: number
  readonly high: number
}

export interface LinkData extends SwitchData {
  readonly kind: LinkKind
  readonly from: Triple
  readonly to: Triple
  readonly oneWay: boolean
  readonly maxRadius: number | null
}

export interface LevelData {
  readonly up: Up
  readonly volumes: readonly VolumeData[]
  readonly links: readonly LinkData[]
  /** From the smallest walker to the largest. */
  readonly meshes: readonly MeshData[]
}
