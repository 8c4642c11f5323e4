import { describe } from '../core/errors.js'
import type { Vec2 } from '../core/math.js'
import { MAX_CELLS } from '../spatial/walls.js'
import type { LevelFile } from './level-file.js'
import { type ContentLayer, type Outline, unionOf } from './model.js'

/** Tiles read and cells covered in one load. A small file can declare any number of large layers or shapes. */
const MAX_WORK = 2 ** 27
/** A tile that is not square is split into at most this many cells along a side. */
const MAX_SPLIT = 8
/** In cells. An edge this near to a grid line is on it, whatever rounding did. */
const SLACK = 1e-6

/** The cells of a level, and which of them a tile or shape covers. A cell that is partly covered counts. */
export class Grid {
  readonly columns: number
  readonly rows: number
  readonly cellSize: number
  readonly origin: Readonly<Vec2>
  private readonly file: LevelFile
  private work = 0

  /** Covers the solid layers, and lines up with the tiles of the first. */
  constructor(solid: readonly ContentLayer[], cellSize: number | undefined, file: LevelFile) {
    const first = solid[0]!
    const size = cellSize ?? squareCellOf(first, file)
    const area = unionOf(solid.map((layer) => layer.bounds()))
    const alignedStart = (start: number, anchor: number): number =>
      anchor - Math.ceil((anchor - start) / size - SLACK) * size
    this.file = file
    this.cellSize = size
    this.origin = { x: alignedStart(area.x, first.bounds().x), y: alignedStart(area.y, first.bounds().y) }
    this.columns = Math.max(1, Math.ceil((area.x + area.width - this.origin.x) / size - SLACK))
    this.rows = Math.max(1, Math.ceil((area.y + area.height - this.origin.y) / size - SLACK))
    if (!(this.columns * this.rows <= MAX_CELLS)) {
      file.refuse(`the level has ${this.columns} × ${this.rows} cells, and the limit is ${MAX_CELLS} in all`)
    }
  }

  /** Call it before the work is done. */
  spend(work: number): void {
    this.work += work
    if (this.work > MAX_WORK) this.file.refuse(`its walls and costs take more than ${MAX_WORK} tiles and cells to read`)
  }

  fillRectangle(cells: Cells, value: number, x: number, y: number, width: number, height: number): void {
    const { origin, cellSize } = this
    const left = (x - origin.x) / cellSize
    const top = (y - origin.y) / cellSize
    const end = Math.min(this.rows, Math.ceil(top + height / cellSize - SLACK))
    for (let row = Math.max(0, Math.floor(top + SLACK)); row < end; row++) {
      this.fillSpan(cells, value, row, left, left + width / cellSize)
    }
  }

  fillOutline(cells: Cells, value: number, { points, closed }: Outline): void {
    const { origin, cellSize } = this
    // Cells include their low edges, so a line along a grid line is moved just inside the cells after it.
    const shift = closed ? 0 : 4 * SLACK
    const corners = points.map(({ x, y }) => ({
      x: (x - origin.x) / cellSize + shift,
      y: (y - origin.y) / cellSize + shift,
    }))
    /** By row: where the outline crosses the middle of it. */
    const crossings = new Map<number, number[]>()
    for (let i = closed ? 0 : 1; i < corners.length; i++) {
      const [a, b] = [corners.at(i - 1)!, corners[i]!]
      const [top, bottom] = [Math.min(a.y, b.y), Math.max(a.y, b.y)]
      const xAt = (y: number): number => a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y)
      const start = Math.max(0, Math.floor(top + SLACK))
      const end = Math.min(this.rows, Math.ceil(bottom - SLACK))
      // A crossing is stored and sorted, which takes far longer than a cell does.
      this.spend(32 * Math.max(0, end - start))
      for (let row = start; row < end; row++) {
        const from = top === bottom ? a.x : xAt(Math.max(top, row))
        const to = top === bottom ? b.x : xAt(Math.min(bottom, row + 1))
        this.fillSpan(cells, value, row, Math.min(from, to), Math.max(from, to))
        if (!closed || top > row + 0.5 || bottom <= row + 0.5) continue
        if (!crossings.has(row)) crossings.set(row, [])
        crossings.get(row)!.push(xAt(row + 0.5))
      }
    }
    for (const [row, xs] of crossings) {
      xs.sort((a, b) => a - b)
      for (let i = 1; i < xs.length; i += 2) this.fillSpan(cells, value, row, xs[i - 1]!, xs[i]!)
    }
  }

  /** `left` and `right` are in cells. */
  private fillSpan(cells: Cells, value: number, row: number, left: number, right: number): void {
    const start = Math.max(0, Math.floor(left + SLACK))
    const end = Math.min(this.columns, Math.ceil(right - SLACK))
    this.spend(Math.max(1, end - start))
    for (let column = start; column < end; column++) cells[row * this.columns + column] = value
  }
}

/** A number for each cell, row after row. */
export type Cells = Uint8Array | Float32Array

/** The largest square that fits a whole number of times along both sides of a tile. */
function squareCellOf({ tileWidth, tileHeight, path }: ContentLayer, file: LevelFile): number {
  let [size, rest] = [tileWidth, tileHeight]
  while (rest > 0) [size, rest] = [rest, size % rest]
  if (Math.max(tileWidth, tileHeight) / size <= MAX_SPLIT) return size
  const tiles = `the ${tileWidth} × ${tileHeight} tiles of the layer ${describe(path)}`
  return file.refuse(`${tiles} do not split into a few square cells; choose a size with the option cellSize`)
}
