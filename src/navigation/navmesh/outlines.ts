import type { Rectangle } from './floor-rectangles.js'

/** The points where a tile's patches meet are numbered row after row, with this many in a row. */
export function strideOf(area: Rectangle): number {
  return area.right - area.left + 1
}

/**
 * The outlines of a tile's rectangles, as numbered points in navcat's winding. Each includes the corners that any of
 * `nearby` has on it, since navcat joins exactly only along whole shared edges.
 */
export function outlinesOf(area: Rectangle, own: readonly Rectangle[], nearby: readonly Rectangle[]): number[][] {
  const stride = strideOf(area)
  const pointAt = (x: number, y: number): number => (y - area.top) * stride + x - area.left
  const isCorner = new Uint8Array(stride * (area.bottom - area.top + 1))
  const mark = (x: number, y: number): void => {
    if (x >= area.left && x <= area.right && y >= area.top && y <= area.bottom) isCorner[pointAt(x, y)] = 1
  }
  for (const { left, top, right, bottom } of nearby) {
    mark(left, top)
    mark(left, bottom)
    mark(right, bottom)
    mark(right, top)
  }
  const steps = [stride, 1, -stride, -1]
  return own.map(({ left, top, right, bottom }) => {
    const corners = [pointAt(left, top), pointAt(left, bottom), pointAt(right, bottom), pointAt(right, top)]
    const outline: number[] = []
    for (let side = 0; side < 4; side++) {
      for (let point = corners[side]!; point !== corners[(side + 1) % 4]; point += steps[side]!) {
        if (isCorner[point] === 1) outline.push(point)
      }
    }
    return outline
  })
}

export function areSameOutlines(a: readonly number[][], b: readonly number[][]): boolean {
  const isSame = (outline: number[], n: number): boolean =>
    outline.length === b[n]!.length && outline.every((point, i) => point === b[n]![i])
  return a.length === b.length && a.every(isSame)
}
