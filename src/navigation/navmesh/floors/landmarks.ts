import { Point } from '../../../spatial/point.js'
import { DisjointSets } from '../../disjoint-sets.js'
import { Heap } from '../../heap.js'
import { type PlacedLink, PORTAL, type PortalGraph } from './portal-graph.js'

export const LANDMARKS = 8

/**
 * The walking distance to each polygon from each of a few far-flung ones, with every door open. Two polygons are at least
 * as far apart as their distances from any one landmark differ. Where the stairs are far off, that guides a search far
 * better than a straight line does. The result is by polygon, and then by landmark.
 */
export function landmarkDistances(graph: PortalGraph, links: Iterable<PlacedLink>): Float32Array {
  const count = graph.linkStarts.length
  const flood = new PolygonFlood(graph, links)
  const islands = new DisjointSets(count)
  for (let polygon = 0; polygon < count; polygon++) {
    for (let portal = graph.starts[polygon]!; portal < graph.starts[polygon + 1]!; portal++)
      islands.join(polygon, graph.targets[portal]!)
  }
  const result = new Float32Array(LANDMARKS * count)
  // Each island has landmarks of its own. The next is its polygon that is furthest from those so far.
  const sources = new Map(Array.from({ length: count }, (_, polygon) => [islands.of(polygon), islands.of(polygon)]))
  const nearest = flood.run(sources.values()).slice()
  for (let landmark = 0; landmark < LANDMARKS; landmark++) {
    for (let polygon = 0; polygon < count; polygon++) {
      if (nearest[polygon]! > nearest[sources.get(islands.of(polygon))!]!) sources.set(islands.of(polygon), polygon)
    }
    const distances = flood.run(sources.values())
    for (let polygon = 0; polygon < count; polygon++) {
      result[LANDMARKS * polygon + landmark] = distances[polygon]!
      if (landmark === 0 || distances[polygon]! < nearest[polygon]!) nearest[polygon] = distances[polygon]!
    }
  }
  return result
}

/** Dijkstra's search over the polygons. It takes every link both ways, so that the bound holds in either direction. */
class PolygonFlood {
  private readonly graph: PortalGraph
  private readonly links = new Map<number, { from: Point; to: Point; polygon: number }[]>()
  private readonly heap: Heap
  private readonly distances: Float64Array
  /** By polygon: where the flood entered it. */
  private readonly entries: Float64Array
  private readonly here = new Point()
  private readonly there = new Point()
  private distance = Number.NaN

  constructor(graph: PortalGraph, links: Iterable<PlacedLink>) {
    const count = graph.linkStarts.length
    this.graph = graph
    this.heap = new Heap(count)
    this.distances = new Float64Array(count)
    this.entries = new Float64Array(3 * count)
    for (const { from, to, fromPolygon, toPolygon } of links) {
      this.links.set(fromPolygon, [...(this.links.get(fromPolygon) ?? []), { from, to, polygon: toPolygon }])
      this.links.set(toPolygon, [...(this.links.get(toPolygon) ?? []), { from: to, to: from, polygon: fromPolygon }])
    }
  }

  /** The result is reused. */
  run(sources: Iterable<number>): Float64Array {
    const { graph, heap, there } = this
    this.distances.fill(Infinity)
    this.distance = 0
    for (const source of sources) {
      if (graph.starts[source] !== graph.starts[source + 1]) graph.readEnd(graph.starts[source]!, 0, there)
      else if (this.links.has(source)) there.copy(this.links.get(source)![0]!.from)
      this.relax(source)
    }
    while (heap.size > 0) this.expand(heap.pop())
    return this.distances
  }

  private expand(polygon: number): void {
    const { graph, here, there, entries } = this
    const { ends } = graph
    here.x = entries[3 * polygon]!
    here.y = entries[3 * polygon + 1]!
    here.height = entries[3 * polygon + 2]!
    for (let portal = graph.starts[polygon]!; portal < graph.linkStarts[polygon]!; portal++) {
      const at = PORTAL * portal
      const dx = ends[at + 3]! - ends[at]!
      const dy = ends[at + 4]! - ends[at + 1]!
      const along = ((here.x - ends[at]!) * dx + (here.y - ends[at + 1]!) * dy) / (dx * dx + dy * dy)
      const share = Math.max(0, Math.min(1, along)) || 0
      there.x = ends[at]! + share * dx
      there.y = ends[at + 1]! + share * dy
      there.height = ends[at + 2]! + share * (ends[at + 5]! - ends[at + 2]!)
      this.distance = this.distances[polygon]! + here.distanceInSpace(there)
      this.relax(graph.targets[portal]!)
    }
    for (const { from, to, polygon: next } of this.links.get(polygon) ?? []) {
      this.distance = this.distances[polygon]! + here.distanceInSpace(from) + from.distanceInSpace(there.copy(to))
      this.relax(next)
    }
  }

  private relax(polygon: number): void {
    const { heap, distances, entries, there } = this
    const isNew = distances[polygon] === Infinity
    if (!isNew && (heap.positions[polygon] === 0 || this.distance >= distances[polygon]!)) return
    distances[polygon] = heap.keys[0] = this.distance
    entries[3 * polygon] = there.x
    entries[3 * polygon + 1] = there.y
    entries[3 * polygon + 2] = there.height
    if (isNew) heap.push(polygon)
    else heap.lower(polygon)
  }
}
