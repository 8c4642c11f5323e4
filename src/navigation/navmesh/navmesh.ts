import type { NavMesh } from 'navcat'
import { isRecord } from '../../core/data.js'
import { checkOptions, describe, PicketError } from '../../core/errors.js'
import type { Vec3 } from '../../core/math.js'
import { checkedNumber } from '../../core/settings.js'
import { Axes, type Up } from '../../spatial/axes.js'
import { checkedWalls, type Walls } from '../../spatial/walls.js'
import { GuardedMap, type NavMap } from '../nav-map.js'
import { MAX_MARGIN, WallMeshes } from './mesh-maps.js'
import { WrappedMap } from './wrapped-map.js'

/** The settings of `wrapNavMesh`, in world units. */
export interface WrapNavMeshOptions {
  /** The widest gap between the mesh and a wall: the radius that it was eroded by, plus its outline's error. */
  readonly clearance: number
  /** How far `snap` looks for the mesh. Default four clearances. */
  readonly reach?: number
  /** Makes the map's own methods take 3D points. A system goes by its own `up`. */
  readonly up?: Up
}

/** The settings of `createNavMesh`. */
export interface NavMeshOptions {
  /** How far agents keep from walls. Less than half a cell, so that they fit through a doorway. Default a quarter. */
  readonly clearance?: number
}

/** In cells. Any less, and polygons become too thin for navcat to join. */
const MIN_CLEARANCE = 1 / 64

/** A game's own navcat mesh as a map whose methods take 3D points. */
export function wrapNavMesh(mesh: NavMesh, options: WrapNavMeshOptions & { readonly up: Up }): NavMap<Vec3>
/** A map from a game's own navcat mesh, which must not change. Its x and z lie on the ground. */
export function wrapNavMesh(mesh: NavMesh, options: WrapNavMeshOptions): NavMap
export function wrapNavMesh(mesh: NavMesh, options: WrapNavMeshOptions): NavMap {
  if (!(isRecord(mesh?.tiles) && Array.isArray(mesh.nodes) && Array.isArray(mesh.links))) {
    throw new PicketError(`wrapNavMesh needs a navcat mesh, such as a generator's navMesh; got ${describe(mesh)}`)
  }
  checkOptions('wrapNavMesh', options, ['clearance', 'reach', 'up'])
  const clearance = checkedNumber('clearance', options.clearance, { above: 0 })
  const { reach = 4 * clearance } = options
  checkedNumber('reach', reach, { min: clearance })
  return new WrappedMap(mesh, clearance, reach, new Axes(options.up))
}

/** A map of the floor between walls. It follows their changes. */
export function createNavMesh(walls: Walls, options: NavMeshOptions = {}): NavMap {
  const cells = checkedWalls('createNavMesh', walls)
  checkOptions('createNavMesh', options, ['clearance'])
  const { clearance = cells.cellSize / 4 } = options
  checkedNumber('clearance', clearance, { min: 0, max: MAX_MARGIN * cells.cellSize })
  return new GuardedMap(new WallMeshes(cells, Math.max(clearance, MIN_CLEARANCE * cells.cellSize)))
}
