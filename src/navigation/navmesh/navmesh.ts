import type { NavMesh } from 'navcat'
import { isRecord } from '../../core/data.js'
import { checkOptions, describe, PicketError } from '../../core/errors.js'
import { checkedNumber } from '../../core/settings.js'
import { checkedWalls, type Walls } from '../../spatial/walls.js'
import { GuardedMap, type NavMap } from '../nav-map.js'
import { fixedFloor } from './mesh-floor.js'
import { MeshMap } from './mesh-map.js'
import { MAX_MARGIN, WallMeshes, WrappedMesh } from './mesh-maps.js'

/** The settings of `wrapNavMesh`, in world units. */
export interface WrapNavMeshOptions {
  /** The widest gap between the mesh and a wall: the radius that it was eroded by, plus its outline's error. */
  readonly clearance: number
  /** How far `snap` looks for the mesh. Default four clearances. */
  readonly reach?: number
}

/** The settings of `createNavMesh`. */
export interface NavMeshOptions {
  /** How far agents keep from walls. Less than half a cell, so that they fit through a doorway. Default a quarter. */
  readonly clearance?: number
}

/** In cells. Any less, and polygons become too thin for navcat to join. */
const MIN_CLEARANCE = 1 / 64

/** A map from a game's own navcat mesh, which has one storey and must not change. Its x and z are our x and y. */
export function wrapNavMesh(mesh: NavMesh, options: WrapNavMeshOptions): NavMap {
  if (!(isRecord(mesh?.tiles) && Array.isArray(mesh.nodes) && Array.isArray(mesh.links))) {
    throw new PicketError(`wrapNavMesh needs a navcat mesh, such as a generator's navMesh; got ${describe(mesh)}`)
  }
  checkOptions('wrapNavMesh', options, ['clearance', 'reach'])
  const clearance = checkedNumber('clearance', options.clearance, { above: 0 })
  const { reach = 4 * clearance } = options
  checkedNumber('reach', reach, { min: clearance })
  const floor = fixedFloor({ mesh, origin: { x: 0, y: 0 }, unit: 1 }, clearance, reach)
  return new GuardedMap(new WrappedMesh(new MeshMap(floor, clearance)))
}

/** A map of the floor between walls. It follows their changes. */
export function createNavMesh(walls: Walls, options: NavMeshOptions = {}): NavMap {
  const cells = checkedWalls('createNavMesh', walls)
  checkOptions('createNavMesh', options, ['clearance'])
  const { clearance = cells.cellSize / 4 } = options
  checkedNumber('clearance', clearance, { min: 0, max: MAX_MARGIN * cells.cellSize })
  return new GuardedMap(new WallMeshes(cells, Math.max(clearance, MIN_CLEARANCE * cells.cellSize)))
}
