import { CHUNK, CHUNK_BITS } from '../../spatial/change-log.js'
import { AREA, INSIDE, LAST, OFFSETS } from './cluster-cells.js'
import { STEP_X, STEP_Y, type Terrain } from './terrain.js'

const NO_REGION = 255

/** Labels the regions of a cluster: the sets of cells that are connected inside it. */
export class ClusterRegions {
  /** By cell. Labels can be compared only within a cluster. */
  readonly labels: Uint8Array
  private readonly terrain: Terrain
  private readonly stack = new Int32Array(AREA)

  constructor(terrain: Terrain) {
    this.terrain = terrain
    this.labels = new Uint8Array(terrain.moves.length)
  }

  label(cluster: number): void {
    const { labels } = this
    const { columns, rows, cells, changes } = this.terrain.walls
    const left = (cluster % changes.across) * CHUNK
    const top = ((cluster / changes.across) | 0) * CHUNK
    const width = Math.min(CHUNK, columns - left)
    const height = Math.min(CHUNK, rows - top)
    const corner = top * columns + left
    for (let y = 0; y < height; y++) labels.fill(NO_REGION, corner + y * columns, corner + y * columns + width)
    for (let y = 0, region = 0; y < height; y++) {
      for (let x = 0, cell = corner + y * columns; x < width; x++, cell++) {
        if (cells[cell] === 0 && labels[cell] === NO_REGION) this.fill(corner, y * CHUNK + x, region++)
      }
    }
  }

  private fill(corner: number, first: number, region: number): void {
    const { labels, stack } = this
    const { moves, walls } = this.terrain
    labels[corner + (first >> CHUNK_BITS) * walls.columns + (first & LAST)] = region
    stack[0] = first
    for (let size = 1; size > 0; ) {
      const local = stack[--size]!
      const cell = corner + (local >> CHUNK_BITS) * walls.columns + (local & LAST)
      const allowed = moves[cell]! & INSIDE[local]!
      for (let direction = 0; direction < 4; direction++) {
        const next = cell + STEP_X[direction]! + STEP_Y[direction]! * walls.columns
        if ((allowed & (1 << direction)) === 0 || labels[next] !== NO_REGION) continue
        labels[next] = region
        stack[size++] = local + OFFSETS[direction]!
      }
    }
  }
}
