import { cos, createRandom, sin, type Vec3 } from 'picket-ai'
import type { BuildNavMeshOptions } from 'picket-ai/navmesh'
import { Blockout } from './blockout.js'

/** In metres. */
export const ROOM = 10
export const STOREY = 3
const SLAB = 0.25
const WALL = 0.15

export interface BuildingPlan {
  readonly seed: number
  /** Rooms along each side. */
  readonly rooms: number
  readonly storeys: number
  /** Radians by which it is turned, so that its walls cut across the voxels. */
  readonly angle?: number
  /** The share of its inner walls that have no doorway. */
  readonly closed?: number
  /** The share of its rooms that have a way up: a ramp, stairs or, with `hasLinks`, a hatch. */
  readonly waysUp?: number
  readonly hasLinks?: boolean
}

export interface Building {
  readonly geometry: Blockout
  /** One in each doorway, for those who want doors. */
  readonly doors: NonNullable<BuildNavMeshOptions['doors']>
  readonly links: NonNullable<BuildNavMeshOptions['links']>
  /** A point in each room. */
  readonly seeds: readonly Vec3[]
  /** A random point on a floor, clear of walls, pillars and stairs. */
  place(random: () => number): Vec3
}

/** Storeys of square rooms, with doorways of several widths, pillars, ramps, stairs and hatches. */
export function createBuilding(plan: BuildingPlan): Building {
  const { rooms, storeys, angle = 0, closed = 0.15, waysUp = 0.25, hasLinks = false } = plan
  const random = createRandom(plan.seed)
  const at = (x: number, y: number, z: number): Vec3 => ({
    x: x * cos(angle) - z * sin(angle),
    y,
    z: x * sin(angle) + z * cos(angle),
  })
  const geometry = new Blockout(at)
  const doors: Record<string, Building['doors'][string]> = {}
  const links: Building['links'][number][] = []
  const seeds: Vec3[] = []

  /** From (x, z), along x or along z. */
  const addWall = (x: number, y: number, z: number, isAlongX: boolean, isOuter: boolean): void => {
    const corner = (along: number, up: number, across: number): [number, number, number] =>
      isAlongX ? [x + along, y + up, z + across] : [x + across, y + up, z + along]
    const width = isOuter || random() < closed ? 0 : [1.5, 2.6, 4][Math.floor(3 * random())]!
    const start = 3 + (6.5 - width) * random()
    geometry.box(corner(0, 0, -WALL), corner(start, STOREY - SLAB, WALL))
    geometry.box(corner(start + width, 0, -WALL), corner(ROOM, STOREY - SLAB, WALL))
    if (width === 0) return
    const points = [
      corner(start, 0, -WALL),
      corner(start + width, 0, -WALL),
      corner(start + width, 2, WALL),
      corner(start, 2, WALL),
    ]
    doors[`door ${Object.keys(doors).length}`] = { points: points.map((point) => at(...point)) }
  }
  /** The slab above a room, and the way up through it, if there is one. Each storey has that on its own side. */
  const addCeiling = (x: number, y: number, z: number, storey: number): void => {
    const [bottom, top] = [y + STOREY - SLAB, y + STOREY]
    if (random() >= waysUp) {
      geometry.box([x, bottom, z], [x + ROOM, top, z + ROOM])
      return
    }
    const [near, far] = storey % 2 === 0 ? [z + 1.6, z + 3.8] : [z + 6.2, z + 8.4]
    geometry.box([x, bottom, z], [x + ROOM, top, near]).box([x, bottom, far], [x + ROOM, top, z + ROOM])
    geometry.box([x, bottom, near], [x + 2, top, far]).box([x + 8, bottom, near], [x + ROOM, top, far])
    const kind = Math.floor((hasLinks ? 4 : 2) * random())
    if (kind === 0) geometry.box([x + 2, y, near], [x + 8, y, far], STOREY)
    else if (kind === 1) geometry.stairs([x + 2, y, near], [x + 8, top, far], 15)
    else
      links.push({
        from: at(x + 8.7, top, near + 1.1),
        to: at(x + 7.3, y, near + 1.1),
        kind: kind === 2 ? 'drop' : 'ladder',
      })
  }

  geometry.box([0, -SLAB, 0], [rooms * ROOM, 0, rooms * ROOM])
  for (let storey = 0, y = 0; storey < storeys; storey++, y += STOREY) {
    for (let row = 0; row <= rooms; row++) {
      for (let column = 0; column <= rooms; column++) {
        const [x, z] = [column * ROOM, row * ROOM]
        if (column < rooms) addWall(x, y, z, true, row % rooms === 0)
        if (row < rooms) addWall(x, y, z, false, column % rooms === 0)
        if (row === rooms || column === rooms) continue
        if (storey < storeys - 1) addCeiling(x, y, z, storey)
        const pillar = x + 1.5 + 6.5 * random()
        geometry.box([pillar, y, z + 8.9], [pillar + 0.5, y + STOREY - SLAB, z + 9.4])
        seeds.push(at(x + 5, y, z + 5))
      }
    }
  }
  const pick = (draw: () => number, count: number): number => Math.floor(count * draw())
  return {
    ...{ geometry, doors, links, seeds },
    place: (draw) =>
      at(
        ROOM * pick(draw, rooms) + 1 + 8 * draw(),
        STOREY * pick(draw, storeys),
        ROOM * pick(draw, rooms) + 4.6 + 0.8 * draw(),
      ),
  }
}
