import {
  addOffMeshConnection,
  addTile,
  buildTile,
  createNavMesh as emptyMesh,
  type NavMesh,
  OffMeshConnectionDirection,
  polygonsToNavMeshTilePolys,
  polysToTileDetailMesh,
} from 'navcat'
import { generateTiledNavMesh } from 'navcat/blocks'
import { expect, test } from 'vitest'
import type { Vec2 } from '../../src/core/math.js'
import type { NavMap } from '../../src/navigation/nav-map.js'
import { wrapNavMesh } from '../../src/navigation/navmesh/index.js'
import { runsOf } from '../support/property.js'
import { cornersOf, gap, pathMapOf, rounded, seededRandom, walksThrough } from './navmesh-plans.js'

const SEEDS = Array.from({ length: runsOf(4) }, (_, seed) => seed)

/** From navcat's voxel generator, which gives slanted edges, slivers, and tiles whose edges do not match. */
function generated(triangles: Vec2[][]): NavMesh {
  const positions = triangles.flat().flatMap(({ x, y }) => [x, 3, y])
  const indices = triangles.flat().map((_, i) => i)
  return generateTiledNavMesh(
    { positions, indices },
    {
      ...{ cellSize: 0.25, cellHeight: 0.25, tileSizeVoxels: 32, tileSizeWorld: 8, borderSize: 5 },
      ...{ walkableRadiusVoxels: 2, walkableRadiusWorld: 0.5, walkableSlopeAngleDegrees: 45 },
      ...{ walkableClimbVoxels: 1, walkableClimbWorld: 0.25, walkableHeightVoxels: 4, walkableHeightWorld: 1 },
      ...{ minRegionArea: 0, mergeRegionArea: 20, maxSimplificationError: 1.3, maxEdgeLength: 48 },
      ...{ maxVerticesPerPoly: 6, detailSampleDistance: 2, detailSampleMaxError: 1 },
    },
  ).navMesh
}

const triangle = (x: number, y: number, side: number): Vec2[] => [
  { x, y },
  { x, y: y + side },
  { x: x + side, y },
]

/** Overlapping slabs of floor, with ragged gaps between them. */
function ruin(seed: number): { map: NavMap; place: () => Vec2; random: () => number } {
  const random = seededRandom(seed)
  const slabs = Array.from({ length: 45 }, () =>
    triangle(24 * random() - 40, 24 * random(), 8).map(({ x, y }) => ({ x: x + 3 * random(), y: y + 3 * random() })),
  )
  const map = wrapNavMesh(generated(slabs), { clearance: 0.8 })
  const place = (): Vec2 => {
    const point = { x: 32 * random() - 40, y: 32 * random() }
    return map.snap(point) ? point : place()
  }
  return { map, place, random }
}

/** Whether samples along a line all lie in one of the drawn polygons, or within `slack` of its sides. */
function isCovered(map: NavMap, from: Vec2, to: Vec2, slack: number): boolean {
  const outlines = pathMapOf(map)
    .shapes()
    .flatMap((shape) => (shape.kind === 'polygon' ? [shape.points] : []))
  const holds = (points: readonly number[], x: number, y: number): boolean => {
    for (let i = 0; i < points.length; i += 2) {
      const [dx, dy] = [points[(i + 2) % points.length] - points[i], points[(i + 3) % points.length] - points[i + 1]]
      if (dx * (y - points[i + 1]) - dy * (x - points[i]) > slack * Math.hypot(dx, dy)) return false
    }
    return true
  }
  return Array.from({ length: 21 }, (_, i) => i / 20).every((t) =>
    outlines.some((points) => holds(points, from.x + t * (to.x - from.x), from.y + t * (to.y - from.y))),
  )
}

test.each(SEEDS)('paths on generated mesh %i exist where it connects, stay on it, and can be walked', (seed) => {
  const { map, place } = ruin(seed)
  for (let i = 0; i < 60; i++) {
    const [from, to] = [place(), place()]
    const corners = cornersOf(map, from, to)
    expect(corners.at(-1)).toEqual(pathMapOf(map).connects(from, to) ? to : undefined)
    for (const [leg, corner] of corners.entries()) {
      const before = corners[leg - 1] ?? from
      expect(map.isClear(before, corner) && isCovered(map, before, corner, 1e-3)).toBe(true)
    }
    expect(walksThrough(map, from, corners, 0.11)).toBe(true)
  }
})

test.each(SEEDS)('steps stay on generated mesh %i, and stop only where there is no way on', (seed) => {
  const { map, place, random } = ruin(seed)
  for (let i = 0; i < 60; i++) {
    const angle = 2 * Math.PI * random()
    const toward = (from: Vec2, turn: number, length: number): Vec2 => ({
      x: from.x + length * Math.cos(angle + turn),
      y: from.y + length * Math.sin(angle + turn),
    })
    let at = rounded(place())
    for (let step = 0, stalls = 0; step < 30; step++) {
      const to = toward(at, 0, i % 4 === 0 ? 20 : 0.3)
      map.slide(at, to)
      if (step % 10 === 0) expect(isCovered(map, at, to, 1e-3)).toBe(true)
      // One short step may only be the last of the way to a corner.
      if (gap(at, to) < 1e-4 && ++stalls === 2) {
        expect([-1.3, -0.7, 0, 0.7, 1.3].filter((turn) => map.isClear(at, toward(at, turn, 0.05)))).toEqual([])
        break
      }
      at = rounded(to)
    }
  }
})

test('a path does not clip the jamb of an opening that navcat has rounded', () => {
  const mesh = emptyMesh()
  for (const [tileX, top, bottom] of [
    [0, 0, 100],
    [1, 50.3, 52],
  ]) {
    const [left, right] = [10 * tileX, 10 * tileX + 10]
    const vertices = [left, 0, top, left, 0, bottom, right, 0, bottom, right, 0, top]
    const bounds = [left, 0, 0, right, 1, 100] as never
    const { polys } = polygonsToNavMeshTilePolys([{ vertices: [0, 1, 2, 3], flags: 1, area: 0 }], vertices, 1, bounds)
    const sizes = { cellSize: 1, cellHeight: 1, walkableHeight: 1, walkableRadius: 0, walkableClimb: 1 }
    const place = { tileX, tileY: 0, tileLayer: 0, bounds }
    addTile(mesh, buildTile({ ...polysToTileDetailMesh(polys), ...sizes, ...place, vertices, polys }))
  }
  const map = wrapNavMesh(mesh, { clearance: 1 })
  const [from, to] = [
    { x: 5, y: 5 },
    { x: 19, y: 50.5 },
  ]
  const [turn, last] = cornersOf(map, from, to)
  expect([map.isClear(from, turn), map.isClear(turn, to), last]).toEqual([true, true, to])
})

test('off-mesh connections and polygons with no flags are not walked, and reach limits snap', () => {
  const mesh = generated([triangle(0, 0, 7), triangle(20, 0, 7)])
  const direction = OffMeshConnectionDirection.BIDIRECTIONAL
  addOffMeshConnection(mesh, { start: [2, 3, 2], end: [22, 3, 2], radius: 1, direction, flags: 1, area: 0 })
  const map = wrapNavMesh(mesh, { clearance: 0.8 })
  const [from, to] = [
    { x: 2, y: 2 },
    { x: 22, y: 2 },
  ]
  expect([map.isClear(to, to), pathMapOf(map).connects(from, to), cornersOf(map, from, to)]).toEqual([true, false, []])
  expect(map.snap({ x: -9, y: 2 })).toBe(false)
  expect(wrapNavMesh(mesh, { clearance: 0.8, reach: 11 }).snap({ x: -9, y: 2 })).toBe(true)
  for (const node of mesh.nodes) node.flags = 0
  expect(pathMapOf(wrapNavMesh(mesh, { clearance: 0.8 })).shapes()).toEqual([])
})

test('bad input is named', () => {
  const navMesh = generated([triangle(0, 0, 7)])
  for (const other of [null, 'mesh', {}, { navMesh }]) {
    expect(() => wrapNavMesh(other as never, { clearance: 1 })).toThrow('wrapNavMesh needs a navcat mesh')
  }
  expect(() => wrapNavMesh(navMesh, undefined as never)).toThrow('expected an object of options')
  expect(() => wrapNavMesh(navMesh, {} as never)).toThrow(/^clearance must/)
  expect(() => wrapNavMesh(navMesh, { clearance: 1, reach: 0.5 })).toThrow(/^reach must/)
})
