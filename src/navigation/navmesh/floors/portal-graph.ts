import type { Point } from '../../../spatial/point.js'
import { verticesOf } from './floor-surface.js'
import type { MeshData } from './level-data.js'

/** Numbers for each portal: two points, with their heights. */
export const PORTAL = 6
/** In lengths of an edge. A neighbour's corner that is this near the edge's line lies on it. */
const ON_LINE = 1e-4

/** One direction of an off-mesh link, with its ends on the mesh. */
export interface PlacedLink {
  /** Twice its index among the level's links, plus 1, or plus 2 for the way back. */
  readonly id: number
  readonly from: Point
  readonly to: Point
  readonly fromPolygon: number
  readonly toPolygon: number
  /** The volumes of the doors that it passes through. */
  readonly doors: readonly number[]
}

export function linkIndexOf(id: number): number {
  return (id - 1) >> 1
}

/** The ways out of each polygon: the stretches of edge that it shares with neighbours, and then its links. */
export class PortalGraph {
  /** Polygon `p` has the portals from `starts[p]` up to `starts[p + 1]`. Those from `linkStarts[p]` on are links. */
  readonly starts: Int32Array
  readonly linkStarts: Int32Array
  /** By portal: the polygon that it leads to, and its link or 0. */
  readonly targets: Int32Array
  readonly links: Int32Array
  /** By portal: its left end and its right, or a link's start and its end. */
  readonly ends: Float64Array

  constructor(mesh: MeshData, placed: readonly PlacedLink[]) {
    const outlines = mesh.polygons.map((polygon) => verticesOf(mesh, polygon).slice(0, 3 * polygon.corners))
    const linksFrom = new Map<number, PlacedLink[]>()
    for (const link of placed) linksFrom.set(link.fromPolygon, [...(linksFrom.get(link.fromPolygon) ?? []), link])
    const [targets, links, ends] = [[], [], []] as [number[], number[], number[]]
    this.starts = new Int32Array(outlines.length + 1)
    this.linkStarts = new Int32Array(outlines.length)
    mesh.polygons.forEach(({ portals }, id) => {
      for (let i = 0; i < portals.length; i += 2) {
        targets.push(portals[i + 1]!)
        links.push(0)
        ends.push(...sharedStretch(outlines[id]!, portals[i]!, outlines[portals[i + 1]!]!))
      }
      this.linkStarts[id] = targets.length
      for (const { id: link, from, to, toPolygon } of linksFrom.get(id) ?? []) {
        targets.push(toPolygon)
        links.push(link)
        ends.push(from.x, from.y, from.height, to.x, to.y, to.height)
      }
      this.starts[id + 1] = targets.length
    })
    this.targets = Int32Array.from(targets)
    this.links = Int32Array.from(links)
    this.ends = Float64Array.from(ends)
  }

  /** `side` is 0 for the left end or a link's start, and 1 for the other. */
  readEnd(portal: number, side: number, into: Point): Point {
    const at = PORTAL * portal + 3 * side
    into.x = this.ends[at]!
    into.y = this.ends[at + 1]!
    into.height = this.ends[at + 2]!
    return into
  }
}

/** Between tiles, a neighbour may have only part of an edge. navcat rounds that part to 255ths, which can clip a wall. */
function sharedStretch(outline: readonly number[], edge: number, neighbour: readonly number[]): number[] {
  const [a, b] = [edge, (edge + 1) % (outline.length / 3)].map((corner) => outline.slice(3 * corner, 3 * corner + 3))
  const [dx, dy] = [b![0]! - a![0]!, b![1]! - a![1]!]
  const squared = dx * dx + dy * dy
  const shares: number[] = []
  for (let at = 0; at < neighbour.length; at += 3) {
    const [x, y] = [neighbour[at]! - a![0]!, neighbour[at + 1]! - a![1]!]
    if (Math.abs(x * dy - y * dx) <= ON_LINE * squared) shares.push((x * dx + y * dy) / squared)
  }
  const pointAt = (share: number): number[] =>
    share <= 0 ? a! : share >= 1 ? b! : a!.map((value, axis) => value + share * (b![axis]! - value))
  return shares.length < 2 ? [...a!, ...b!] : [...pointAt(Math.min(...shares)), ...pointAt(Math.max(...shares))]
}
