import type { FloorSurface } from './floor-surface.js'
import type { MeshData } from './level-data.js'
import { linkIndexOf, type PlacedLink } from './portal-graph.js'
import { Reachability } from './reachability.js'
import type { Switches } from './switches.js'

/** What the doors, areas and links make of one mesh. Call `refresh` before reading it. */
export class FloorState {
  /** By polygon. */
  readonly costs: Float64Array
  /** By link id: the cost of crossing, or infinity if it is shut or of no use to walkers of this size. */
  readonly linkCosts: Float64Array
  readonly reachability: Reachability
  /** The least cost of any floor or link. */
  minCost: number = Number.NaN
  hasCosts = false
  private readonly mesh: MeshData
  private readonly isShut: Uint8Array
  private readonly switches: Switches
  private readonly links: readonly PlacedLink[]
  /** By cover: its polygons, less those of dropped islands, and its cost. */
  private readonly covered: number[][]
  private readonly coverCosts: Float64Array
  private version = -1

  constructor(mesh: MeshData, { isShut, keptCount }: FloorSurface, switches: Switches, links: readonly PlacedLink[]) {
    this.mesh = mesh
    this.isShut = isShut
    this.switches = switches
    this.links = links
    this.costs = new Float64Array(mesh.polygons.length).fill(1)
    this.linkCosts = new Float64Array(2 * switches.links.length + 1).fill(Infinity)
    this.reachability = new Reachability(mesh)
    this.coverCosts = new Float64Array(mesh.covers.length).fill(1)
    this.covered = mesh.covers.map(() => [])
    for (let id = 0; id < keptCount; id++) this.covered[mesh.polygons[id]!.cover]!.push(id)
  }

  refresh(): void {
    if (this.version !== this.switches.version) this.update()
  }

  private update(): void {
    const { mesh, switches, isShut, linkCosts, coverCosts } = this
    const hasChanged = (volume: number): boolean => switches.volumes[volume]!.changedAt > this.version
    for (let cover = 0; cover < mesh.covers.length; cover++)
      if (mesh.covers[cover]!.some(hasChanged)) this.updateCover(cover)
    for (const { id, from, to, fromPolygon, toPolygon, doors } of this.links) {
      const { blocked, cost } = switches.links[linkIndexOf(id)]!
      const meetsDoor = doors.some((door) => switches.volumes[door]!.blocked)
      linkCosts[id] =
        blocked || meetsDoor || isShut[fromPolygon]! + isShut[toPolygon]! > 0
          ? Infinity
          : cost * from.distanceInSpace(to)
    }
    this.reachability.update(
      isShut,
      this.links.filter(({ id }) => linkCosts[id]! < Infinity),
    )
    this.minCost = switches.links.reduce(
      (least, { cost }) => Math.min(least, cost),
      coverCosts.reduce((a, b) => Math.min(a, b)),
    )
    this.hasCosts = this.minCost < 1 || coverCosts.some((cost) => cost !== 1)
    this.version = switches.version
  }

  private updateCover(cover: number): void {
    const volumes = this.mesh.covers[cover]!.map((volume) => this.switches.volumes[volume]!)
    // A door that has no cost of its own leaves that of the area round it.
    this.coverCosts[cover] = volumes.findLast(({ canShut, cost }) => !canShut || cost !== 1)?.cost ?? 1
    for (const id of this.covered[cover]!) {
      this.costs[id] = this.coverCosts[cover]
      this.isShut[id] = Number(volumes.some(({ blocked }) => blocked))
    }
  }
}
