import type { Point } from '../../spatial/point.js'
import { isSameFloor, type PathMap } from '../path-map.js'

/** Discs that only touch, give or take rounding, do not overlap. */
const TOUCH = 0.999

/** A spatial hash that, unlike a `CellIndex`, takes its discs one at a time. */
export class DiscGrid {
  private readonly cells = new Map<number, { centre: Point; radius: number }[]>()
  private readonly cellSize: number

  private readonly map: PathMap

  constructor(cellSize: number, map: PathMap) {
    this.map = map
    this.cellSize = cellSize
  }

  add(centre: Point, radius: number): void {
    for (const key of this.keysOf(centre, radius)) {
      const cell = this.cells.get(key)
      if (cell) cell.push({ centre, radius })
      else this.cells.set(key, [{ centre, radius }])
    }
  }

  /** Whether the disc overlaps another, whose centre passes the test if there is one. */
  overlaps(centre: Point, radius: number, test?: (other: Point) => boolean): boolean {
    for (const key of this.keysOf(centre, radius)) {
      for (const other of this.cells.get(key) ?? []) {
        const isNear = centre.distanceTo(other.centre) < TOUCH * (radius + other.radius)
        if (isNear && isSameFloor(this.map, centre, other.centre) && test?.(other.centre) !== false) return true
      }
    }
    return false
  }

  private keysOf({ x, y }: Point, radius: number): number[] {
    const { cellSize } = this
    const [left, top] = [Math.floor((x - radius) / cellSize), Math.floor((y - radius) / cellSize)]
    const [right, bottom] = [Math.floor((x + radius) / cellSize), Math.floor((y + radius) / cellSize)]
    const keys: number[] = []
    for (let row = 0; row <= bottom - top; row++) {
      for (let column = 0; column <= right - left; column++) keys.push(((top + row) << 15) ^ ((left + column) & 0x7fff))
    }
    return keys
  }
}
