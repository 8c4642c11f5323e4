import { DisjointSets } from '../../disjoint-sets.js'
import type { MeshData } from './level-data.js'
import type { PlacedLink } from './portal-graph.js'

/**
 * Which polygons can be reached from which. Those that no door parts form a zone, so a door's change needs no pass over
 * the polygons. Open zones that touch form an island, and links lead from island to island, perhaps one way only.
 */
export class Reachability {
  /** By polygon. */
  private readonly zones: Int32Array
  /** By zone: one of its polygons. */
  private readonly samples: number[] = []
  private readonly islands: DisjointSets
  /** Pairs of zones that touch. */
  private readonly borders: Int32Array
  /** By island: those that its links lead to, and once asked for, all that can be reached. */
  private readonly exits = new Map<number, number[]>()
  private readonly reached = new Map<number, Set<number>>()

  constructor({ polygons }: MeshData) {
    const sets = new DisjointSets(polygons.length)
    const borders: number[] = []
    polygons.forEach(({ portals, cover }, id) => {
      for (let i = 1; i < portals.length; i += 2) {
        if (polygons[portals[i]!]!.cover === cover) sets.join(id, portals[i]!)
        else if (id < portals[i]!) borders.push(id, portals[i]!)
      }
    })
    const zones = new Int32Array(polygons.length)
    for (let id = 0; id < zones.length; id++)
      zones[id] = sets.of(id) === id ? this.samples.push(id) - 1 : zones[sets.of(id)]!
    this.zones = zones
    this.islands = new DisjointSets(this.samples.length)
    this.borders = Int32Array.from(borders, (polygon) => zones[polygon]!)
  }

  /** `isShut` is by polygon, and `links` are those that are open. */
  update(isShut: Uint8Array, links: readonly PlacedLink[]): void {
    const { islands, samples, borders, exits } = this
    islands.clear()
    for (let i = 0; i < borders.length; i += 2) {
      if (isShut[samples[borders[i]!]!]! + isShut[samples[borders[i + 1]!]!]! === 0)
        islands.join(borders[i]!, borders[i + 1]!)
    }
    exits.clear()
    this.reached.clear()
    for (const { fromPolygon, toPolygon } of links) {
      const from = this.islandOf(fromPolygon)
      if (!exits.has(from)) exits.set(from, [])
      exits.get(from)!.push(this.islandOf(toPolygon))
    }
  }

  connects(fromPolygon: number, toPolygon: number): boolean {
    const from = this.islandOf(fromPolygon)
    const to = this.islandOf(toPolygon)
    return from === to || (this.exits.has(from) && (this.reached.get(from) ?? this.explore(from)).has(to))
  }

  private islandOf(polygon: number): number {
    return this.islands.of(this.zones[polygon]!)
  }

  private explore(from: number): Set<number> {
    const reached = new Set([from])
    for (const island of reached) for (const next of this.exits.get(island) ?? []) reached.add(next)
    this.reached.set(from, reached)
    return reached
  }
}
