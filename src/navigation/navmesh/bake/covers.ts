import { type CompactHeightfield, geometry, NULL_AREA, WALKABLE_AREA } from 'navcat'
import type { VolumeData } from '../floors/level-data.js'
import { boundsOf } from '../polygons.js'
import type { VoxelGrid } from './voxel-grid.js'

/** Gives the floor under each set of doors and areas a navcat area of its own, so that polygons end at their edges. */
export class Covers {
  /** The volumes of each cover. Its navcat area is its index plus `WALKABLE_AREA`. */
  readonly list: number[][] = [[]]
  private readonly grid: VoxelGrid
  private readonly volumes: readonly VolumeData[]
  /** By area and volume: the area of the two together. */
  private readonly unions = new Map<number, number>()

  constructor(grid: VoxelGrid, volumes: readonly VolumeData[]) {
    this.grid = grid
    this.volumes = volumes
  }

  mark(field: CompactHeightfield): void {
    for (let volume = 0; volume < this.volumes.length; volume++) this.markVolume(field, volume)
  }

  private markVolume({ bounds, width, height, cells, spans, areas }: CompactHeightfield, volume: number): void {
    const { origin, unit, cellHeight, climb, size } = this.grid
    const { outline, low, high, isDoor } = this.volumes[volume]!
    const points = outline.map((value, i) => (value - origin[2 * (i % 2)]!) / unit - bounds[2 * (i % 2)]!)
    const [bottom, top] = [low, high].map((value) => ((value - origin[1]!) / unit - bounds[1]) / cellHeight) as [
      number,
      number,
    ]
    // Walkers keep their radius from a shut door. A floor that is level with a volume's top is the next storey's.
    const margin = isDoor ? size.radius / unit : 0
    const ceiling = Math.max(top - 0.01, bottom + climb)
    const box = boundsOf(points)
    for (let row = Math.max(0, Math.floor(box.top - margin)); row < Math.min(height, box.bottom + margin); row++) {
      for (
        let column = Math.max(0, Math.floor(box.left - margin));
        column < Math.min(width, box.right + margin);
        column++
      ) {
        if (!isWithin(points, [column + 0.5, 0, row + 0.5], margin)) continue
        const { index, count } = cells[row * width + column]!
        for (let span = index; span < index + count; span++) {
          const isCovered = spans[span]!.y >= bottom - climb && spans[span]!.y < ceiling
          if (isCovered && areas[span] !== NULL_AREA) areas[span] = this.union(areas[span]!, volume)
        }
      }
    }
  }

  private union(area: number, volume: number): number {
    const key = area * this.volumes.length + volume
    if (!this.unions.has(key))
      this.unions.set(key, this.list.push([...this.list[area - WALKABLE_AREA]!, volume]) - 1 + WALKABLE_AREA)
    return this.unions.get(key)!
  }
}

/** Whether a point is inside an outline, which need not be convex, or within a margin of it. */
function isWithin(outline: readonly number[], point: [number, number, number], margin: number): boolean {
  const result = geometry.createDistancePtSegSqr2dResult()
  let isInside = false
  for (let i = 0, previous = outline.length - 2; i < outline.length; previous = i, i += 2) {
    const [ax, az, bx, bz] = [outline[previous]!, outline[previous + 1]!, outline[i]!, outline[i + 1]!]
    if (geometry.distancePtSegSqr2d(result, point, [ax, 0, az], [bx, 0, bz]).distSqr <= margin * margin) return true
    if (az > point[2] !== bz > point[2] && point[0] < ax + ((bx - ax) * (point[2] - az)) / (bz - az))
      isInside = !isInside
  }
  return isInside
}
