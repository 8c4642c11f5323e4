import { Point } from '../../../spatial/point.js'
import { Visits } from '../visits.js'
import type { FloorSurface } from './floor-surface.js'
import type { MeshData } from './level-data.js'
import type { PortalGraph } from './portal-graph.js'

/** The share of a walker's height by which a mesh may lie above the real floor, as on stairs. */
const MAX_SUNK = 0.3

/** Brings points on to one mesh. Each method returns a polygon, or -1 and leaves the point as it was. */
export class Snapper {
  /** Whether the last point had to move to an edge. */
  wasOff = false
  private readonly surface: FloorSurface
  private readonly headroom: number = Number.NaN
  private readonly edgeHeadroom: number = Number.NaN
  private readonly reach: number = Number.NaN
  private readonly visits = new Visits()
  private readonly queue: number[] = []
  private readonly candidate = new Point()
  private readonly best = new Point()

  /** A point beside the mesh may be on a floor that only the `smallest` walkers have, so their height bounds that search. */
  constructor(surface: FloorSurface, mesh: MeshData, smallest: MeshData) {
    this.surface = surface
    this.headroom = mesh.headroom
    this.edgeHeadroom = Math.min(mesh.headroom, smallest.headroom)
    this.reach = mesh.reach
  }

  /** The polygon that a point stands on. It does not move the point. */
  locate(point: Point): number {
    const { surface } = this
    surface.maxBelow = surface.rise
    surface.maxAbove = this.headroom
    return surface.locate(point)
  }

  /** With `isFalling`, the point may be any height above its floor. The polygon may be shut. */
  snap(point: Point, isFalling: boolean): number {
    const { surface } = this
    surface.maxBelow = MAX_SUNK * this.headroom
    const polygon = this.find(point, isFalling)
    surface.maxAbove = Infinity
    // A point with a floor under it is in the air, and not sunk deep into the one above.
    if (polygon >= 0 || surface.locate(point) >= 0) return polygon
    surface.maxBelow = surface.rise
    return this.find(point, isFalling)
  }

  /** Moves a point out of a shut door, to the nearest open floor that the door's own leads to. */
  leaveDoor(graph: PortalGraph, polygon: number, point: Point): number {
    const { surface, visits, queue, candidate } = this
    let best = -1
    let least = Infinity
    visits.start(surface.count)
    visits.add(polygon)
    queue[0] = polygon
    for (let i = 0, count = 1; i < count; i++) {
      for (let portal = graph.starts[queue[i]!]!; portal < graph.linkStarts[queue[i]!]!; portal++) {
        const next = graph.targets[portal]!
        if (!visits.add(next)) continue
        if (surface.isShut[next] === 1) {
          queue[count++] = next
          continue
        }
        surface.place(next, candidate.copy(point))
        if (!(candidate.distanceInSpace(point) < least)) continue
        best = next
        least = candidate.distanceInSpace(point)
        this.best.copy(candidate)
      }
    }
    if (best >= 0) point.copy(this.best)
    return best
  }

  private find(point: Point, isFalling: boolean): number {
    const { surface } = this
    surface.maxAbove = this.headroom
    if (isFalling) surface.maxAbove = Infinity
    const polygon = surface.locate(point)
    this.wasOff = polygon < 0
    if (polygon >= 0) {
      surface.place(polygon, point)
      return polygon
    }
    if (!isFalling) surface.maxAbove = this.edgeHeadroom
    surface.reach = this.reach
    return surface.findEdge(point)
  }
}
