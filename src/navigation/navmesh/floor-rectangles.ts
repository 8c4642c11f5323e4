import type { WallCells } from '../../spatial/walls.js'

/**
 * In patches. Along each axis, patch 2n is the middle of cell n, and patch 2n + 1 is the seam between it and the next.
 * `right` and `bottom` are just outside.
 */
export interface Rectangle {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

/** The smallest side of a rectangle in each pass. Large ones go first, so that a doorway does not slice its room. */
const MIN_SIDES = [7, 3, 1]

/** Covers the floor of an area with rectangles that do not overlap. A patch is floor if every cell under it is open. */
export function floorRectangles(walls: WallCells, area: Rectangle): Rectangle[] {
  const patches = new FreePatches(walls, area)
  const rectangles: Rectangle[] = []
  for (const side of MIN_SIDES) {
    for (let top = area.top; top + side <= area.bottom; top++) {
      for (let left = area.left; left + side <= area.right; left++) {
        if (patches.isFree(left, top, left + side, top + side)) rectangles.push(patches.take(left, top, side))
      }
    }
  }
  return rectangles
}

export function areSameRectangles(a: readonly Rectangle[], b: readonly Rectangle[]): boolean {
  const isSame = ({ left, top, right, bottom }: Rectangle, i: number): boolean =>
    left === b[i]!.left && top === b[i]!.top && right === b[i]!.right && bottom === b[i]!.bottom
  return a.length === b.length && a.every(isSame)
}

/** The floor of an area that no rectangle has taken yet. */
class FreePatches {
  private readonly area: Rectangle
  private readonly free: Uint8Array

  constructor({ cells, columns }: WallCells, area: Rectangle) {
    this.area = area
    this.free = new Uint8Array((area.right - area.left) * (area.bottom - area.top))
    for (let y = area.top, patch = 0; y < area.bottom; y++) {
      const above = (y >> 1) * columns
      const below = ((y + 1) >> 1) * columns
      for (let x = area.left; x < area.right; x++) {
        const left = x >> 1
        const right = (x + 1) >> 1
        const blocked = cells[above + left]! | cells[above + right]! | cells[below + left]! | cells[below + right]!
        this.free[patch++] = 1 - blocked
      }
    }
  }

  /** Grows a free square both ways in turn, until it can grow no more. */
  take(left: number, top: number, side: number): Rectangle {
    const { area } = this
    let right = left + side
    let bottom = top + side
    for (let wider = true, taller = true; wider || taller; ) {
      wider &&= right < area.right && this.isFree(right, top, right + 1, bottom)
      if (wider) right++
      taller &&= bottom < area.bottom && this.isFree(left, bottom, right, bottom + 1)
      if (taller) bottom++
    }
    for (let y = top; y < bottom; y++) this.free.fill(0, this.indexOf(left, y), this.indexOf(right, y))
    return { left, top, right, bottom }
  }

  isFree(left: number, top: number, right: number, bottom: number): boolean {
    for (let y = top; y < bottom; y++) {
      for (let i = this.indexOf(left, y), end = i + right - left; i < end; i++) if (this.free[i] === 0) return false
    }
    return true
  }

  private indexOf(x: number, y: number): number {
    const { left, top, right } = this.area
    return (y - top) * (right - left) + x - left
  }
}
