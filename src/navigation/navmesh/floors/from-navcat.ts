import type { NavMesh, NavMeshNode } from 'navcat'
import { isFloor } from '../polygons.js'
import type { LinkData, PolygonData } from './level-data.js'

/** navcat's `OffMeshConnectionDirection.START_TO_END`. */
const ONE_WAY = 0

/** The walkable polygons of a navcat mesh, whose y is up. */
export function polygonDataOf(mesh: NavMesh, coverOf: (node: NavMeshNode) => number): PolygonData[] {
  const nodes = mesh.nodes.filter(isFloor)
  const ids = new Map(nodes.map(({ index }, id) => [index, id]))
  return nodes.map((node) => {
    const tile = mesh.tiles[node.tileId]!
    const corners = tile.polys[node.polyIndex]!.vertices
    const { verticesBase, verticesCount, trianglesBase, trianglesCount } = tile.detailMeshes[node.polyIndex]!
    const vertexOf = (list: number[], at: number): number[] => [list[3 * at]!, list[3 * at + 2]!, list[3 * at + 1]!]
    const details = Array.from({ length: verticesCount }, (_, i) => vertexOf(tile.detailVertices, verticesBase + i))
    const links = node.links.map((index) => mesh.links[index]!).filter(({ toNodeIndex }) => ids.has(toNodeIndex))
    return {
      vertices: [...corners.map((at) => vertexOf(tile.vertices, at)), ...details].flat(),
      corners: corners.length,
      // Every fourth number is flags.
      triangles: tile.detailTriangles
        .slice(4 * trianglesBase, 4 * (trianglesBase + trianglesCount))
        .filter((_, i) => i % 4 < 3),
      portals: links.flatMap(({ edge, toNodeIndex }) => [edge, ids.get(toNodeIndex)!]),
      cover: coverOf(node),
    }
  })
}

/** A navcat mesh's off-mesh connections, as far as navcat would use them. */
export function linkDataOf(mesh: NavMesh): LinkData[] {
  return Object.values(mesh.offMeshConnections)
    .filter(({ id, flags }) => flags !== 0 && mesh.offMeshConnectionAttachments[id] !== undefined)
    .map(({ start, end, direction }) => ({
      name: null,
      cost: 1,
      blocked: false,
      kind: 'jump',
      from: [start[0], start[2], start[1]],
      to: [end[0], end[2], end[1]],
      oneWay: direction === ONE_WAY,
      maxRadius: null,
    }))
}
