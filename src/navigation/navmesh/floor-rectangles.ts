import type { WallCells } from '../../spatial/walls.js'

/** In patches. `right` and `bottom` are just outside. */
export interface Rectangle {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

/** The smallest side of a rectangle in each pass. Large ones go first, so that a doorway does not slice its room. */
const MIN_SIDES = [7, 3, 1]

/**
 * The floor that is clear of walls, as a grid of patches. Along each axis, patch 2n is the middle of cell n, and patch
 * 2n + 1 is the seam between it and the next. A patch is floor if every cell under it is open.
 */
export class FloorPatches {
  readonly columns: number
  readonly rows: number
  /** 1 for floor that no rectangle has taken yet. */
  private readonly free: Uint8Array

  constructor(walls: WallCells) {
    const { cells } = walls
    this.columns = 2 * walls.columns - 1
    this.rows = 2 * walls.rows - 1
    this.free = new Uint8Array(this.columns * this.rows)
    for (let y = 0; y < this.rows; y++) {
      const above = (y >> 1) * walls.columns
      const below = ((y + 1) >> 1) * walls.columns
      for (let x = 0; x < this.columns; x++) {
        const left = x >> 1
        const right = (x + 1) >> 1
        const blocked = cells[above + left]! | cells[above + right]! | cells[below + left]! | cells[below + right]!
        this.free[y * this.columns + x] = 1 - blocked
      }
    }
  }

  /** Takes all the floor in an area, as rectangles that do not overlap. */
  cut(area: Rectangle): Rectangle[] {
    const rectangles: Rectangle[] = []
    for (const side of MIN_SIDES) {
      for (let top = area.top; top + side <= area.bottom; top++) {
        for (let left = area.left; left + side <= area.right; left++) {
          if (this.isFree(left, top, left + side, top + side)) rectangles.push(this.take(left, top, side, area))
        }
      }
    }
    return rectangles
  }

  /** Grows a free square both ways in turn, until it can grow no more. */
  private take(left: number, top: number, side: number, area: Rectangle): Rectangle {
    let right = left + side
    let bottom = top + side
    for (let wider = true, taller = true; wider || taller; ) {
      wider &&= right < area.right && this.isFree(right, top, right + 1, bottom)
      if (wider) right++
      taller &&= bottom < area.bottom && this.isFree(left, bottom, right, bottom + 1)
      if (taller) bottom++
    }
    for (let y = top; y < bottom; y++) this.free.fill(0, y * this.columns + left, y * this.columns + right)
    return { left, top, right, bottom }
  }

  private isFree(left: number, top: number, right: number, bottom: number): boolean {
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) if (this.free[y * this.columns + x] === 0) return false
    }
    return true
  }
}
