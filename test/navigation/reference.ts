import { CELL } from './yard.js'

/** Plain Dijkstra over squares of `size` × `size` cells, which cost what their dearest cell does. No corner is cut. */
export function dijkstra(walls, costOf, from, size = 1) {
  const { columns, rows } = walls
  const floor = new Float64Array(columns * rows).map((_, cell) =>
    squareCost(walls, costOf, cell % columns, Math.floor(cell / columns), size),
  )
  const floorAt = (column, row) =>
    column < 0 || column >= columns ? Infinity : (floor[row * columns + column] ?? Infinity)
  const squareOf = ({ x, y }) => Math.floor(y / CELL - (size - 1) / 2) * columns + Math.floor(x / CELL - (size - 1) / 2)
  const totals = new Float64Array(columns * rows).fill(Infinity)
  const open = [[0, squareOf(from)]]
  if (floor[squareOf(from)] < Infinity) totals[squareOf(from)] = 0
  while (open.length > 0) {
    const [total, cell] = open.pop()
    if (total !== totals[cell]) continue
    const [column, row] = [cell % columns, Math.floor(cell / columns)]
    for (let y = row - 1; y <= row + 1; y++) {
      for (let x = column - 1; x <= column + 1; x++) {
        if (floorAt(x, y) + floorAt(x, row) + floorAt(column, y) === Infinity) continue
        const further = total + (CELL * Math.hypot(x - column, y - row) * (floor[cell] + floorAt(x, y))) / 2
        if (further >= totals[y * columns + x]) continue
        totals[y * columns + x] = further
        open.splice(open.findLastIndex(([other]) => other >= further) + 1, 0, [further, y * columns + x])
      }
    }
  }
  return (to) => totals[squareOf(to)] ?? Infinity
}

/** Infinity if it covers a wall, or leaves the map. */
export function squareCost(walls, costOf, left, top, size) {
  if (left < 0 || top < 0 || left + size > walls.columns || top + size > walls.rows) return Infinity
  let dearest = 0
  for (let row = top; row < top + size; row++) {
    for (let column = left; column < left + size; column++) {
      dearest = Math.max(dearest, walls.isBlocked(column, row) ? Infinity : costOf(column, row))
    }
  }
  return dearest
}

/** What a path costs a walker of that size, by sampling it finely. */
export function costOfPath(walls, costOf, path, size = 1) {
  let total = 0
  for (let leg = 1; leg < path.length; leg++) {
    const [a, b] = [path[leg - 1], path[leg]]
    const length = Math.hypot(b.x - a.x, b.y - a.y)
    const samples = Math.ceil(length * 3.1)
    for (let i = 0.5; i < samples; i++) {
      const left = Math.floor((a.x + ((b.x - a.x) * i) / samples) / CELL - (size - 1) / 2)
      const top = Math.floor((a.y + ((b.y - a.y) * i) / samples) / CELL - (size - 1) / 2)
      total += (length / samples) * squareCost(walls, costOf, left, top, size)
    }
  }
  return total
}

/** The least distance along either axis from a point to a wall or the map's edge, up to `limit`. */
export function wallDistance(walls, { x, y }, limit) {
  let least = Math.min(limit, x, y, walls.columns * CELL - x, walls.rows * CELL - y)
  for (let row = Math.floor((y - limit) / CELL); row * CELL <= y + limit; row++) {
    for (let column = Math.floor((x - limit) / CELL); column * CELL <= x + limit; column++) {
      if (!walls.isBlocked(column, row)) continue
      const apart = Math.max(Math.abs(x - (column + 0.5) * CELL), Math.abs(y - (row + 0.5) * CELL)) - CELL / 2
      least = Math.min(least, apart)
    }
  }
  return least
}
