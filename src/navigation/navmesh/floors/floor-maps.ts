import type { Copier } from '../../../core/copier.js'
import type { Json } from '../../../core/data.js'
import { PicketError } from '../../../core/errors.js'
import type { Point } from '../../../spatial/point.js'
import { warnOnce } from '../../../system/index.js'
import type { Crossings, CrossingsHost, LinkedMaps } from '../../links.js'
import type { MapChanges, PathMap, Planner } from '../../path-map.js'
import { FloorMap } from './floor-map.js'
import { FloorPlanner } from './floor-planner.js'
import type { LevelData, MeshData } from './level-data.js'
import { LinkCrossings } from './link-crossings.js'
import { Switches } from './switches.js'

/** A radius from a 32-bit key may exceed a mesh's by rounding, and must not count as the next size. */
const ROUNDING = 1 + 1e-4
/** A radius above all of the sizes is rounded up to this share of the smallest, and may be this many times the largest. */
const RADIUS_STEP = 0.25
const MAX_GROWTH = 8

/** Makes the mesh for a radius that no size covers. */
type LateBake = (radius: number) => MeshData

/** A 3D navmesh: a map for each size of walker, and the doors, areas and links that they share. */
export class FloorMaps implements LinkedMaps {
  readonly base: FloorMap
  readonly maxRadius: number
  readonly level: LevelData
  readonly switches: Switches
  private readonly maps: readonly FloorMap[]
  private readonly lateMaps = new Map<number, FloorMap>()
  private readonly bake: LateBake | undefined

  constructor(level: LevelData, bake?: LateBake) {
    const [smallest, ...larger] = level.meshes
    this.level = level
    this.bake = bake
    this.switches = new Switches(level.volumes, level.links)
    this.base = new FloorMap(smallest!, level, this.switches)
    this.maps = [this.base, ...larger.map((mesh) => this.mapOf(mesh))]
    this.maxRadius = bake ? MAX_GROWTH * level.meshes.at(-1)!.radius : Number.MAX_VALUE
  }

  forRadius(body: { readonly radius: number }): PathMap {
    const { maps } = this
    for (let i = 0; i < maps.length; i++) if (body.radius <= maps[i]!.clearance * ROUNDING) return maps[i]!
    if (!this.bake) {
      warnOnce(
        "a walker's radius is above every size of a loaded or wrapped navmesh, so it may take gaps too narrow for it",
      )
      return maps[maps.length - 1]!
    }
    const steps = Math.ceil(body.radius / (RADIUS_STEP * this.base.clearance * ROUNDING)) | 0
    return this.lateMaps.get(steps) ?? this.addLateMap(steps, body)
  }

  canSee(from: Point, goal: Point): boolean {
    return this.base.canSee(from, goal)
  }

  watch(): (changes?: MapChanges) => void {
    return this.switches.watch()
  }

  createPlanner(): Planner {
    return new FloorPlanner()
  }

  createCrossings(host: CrossingsHost): Crossings {
    return new LinkCrossings(host, this.level.links, this.base)
  }

  save(): Json {
    return this.switches.save()
  }

  load(data: Json): () => void {
    return this.switches.load(data)
  }

  copier(): Copier {
    return this.switches.copier
  }

  private mapOf(mesh: MeshData): FloorMap {
    return new FloorMap(mesh, this.level, this.switches, this.base)
  }

  private addLateMap(steps: number, { radius }: { readonly radius: number }): FloorMap {
    if (radius > this.maxRadius)
      throw new PicketError(`radius must be at most ${this.maxRadius} on this map; got ${radius}`)
    warnOnce(
      'a walker is larger than every size of its navmesh, so another is built now, which stalls the game and is not saved. List it in the "sizes" of buildNavMesh',
    )
    const map = this.mapOf(this.bake!(steps * RADIUS_STEP * this.base.clearance))
    this.lateMaps.set(steps, map)
    return map
  }
}
