import { capacityFor, resized } from '../core/arrays.js'
import type { Plane } from './plane.js'

/** A run of cells with no more points than this is one leaf. */
const LEAF = 24
/** A cell with more points than this is divided by a grid of its own. */
const CROWDED = 64
/** A grid has at most 2 to this power cells. */
const MAX_BITS = 12
const GRID_SIZE = (1 << MAX_BITS) + 2
/** How many grids may lie within one another. */
const MAX_NESTING = 8
/** A cell is this much wider than its share of the box, so that the furthest point is inside the last one. */
const WIDENING = 1.000001

/** No path from the root is longer. */
export const MAX_DEPTH: number = MAX_NESTING * MAX_BITS + 32

/**
 * Nested boxes over points, to search for the nearest. Points are sorted along a Z-order curve through a grid that fits their
 * bounds, and a crowded cell gets a grid of its own. So there is no cell size, and a search costs about the same in a heap, in
 * a tower and from far away. The root is node 0.
 */
export class BoxTree {
  nodeCount = 0
  /** By node: the first of its two children, which lie together. A leaf has `~first` and `end`, its range of `items`. */
  links: Int32Array = new Int32Array(0)
  /** By node: the least x, y and height, and then the greatest. */
  boxes: Float64Array = new Float64Array(0)
  /** By node: no item in it is lower. */
  lowest: Int32Array = new Int32Array(0)
  items: Int32Array = new Int32Array(0)
  /** By item: x, y and height. */
  points: Float64Array = new Float64Array(0)
  private unsorted = new Int32Array(0)
  private cells = new Int32Array(0)
  /** For each grid under construction: where each of its cells starts in `items`. */
  private starts = new Int32Array(0)
  /** For each grid and each of its levels: the axis that is halved there, and the width of a half. */
  private readonly axes = new Int32Array(MAX_NESTING * MAX_BITS)
  private readonly halves = new Float64Array(MAX_NESTING * MAX_BITS)
  /** By axis, for the grid in hand: a cell's side, its cells as a power of 2, and each coordinate's bits of a cell's number. */
  private readonly sides = new Float64Array(3)
  private readonly bits = new Int32Array(3)
  private readonly codes = new Int32Array(3 << MAX_BITS)

  /** Takes the first `length` of an ascending list of indices into `entities`, less any whose position is not finite. */
  rebuild(list: Int32Array, length: number, entities: Int32Array, position: Plane): void {
    if (this.items.length < entities.length) this.reserve(entities.length)
    const count = this.gather(list, length, entities, position)
    this.nodeCount = 0
    if (count > 0) this.divide(this.addNodes(1), 0, count, 0)
  }

  private gather(list: Int32Array, length: number, entities: Int32Array, position: Plane): number {
    const { items, points } = this
    const { x: xs, y: ys, heights } = position
    let count = 0
    for (let i = 0; i < length; i++) {
      const item = list[i]!
      const entity = entities[item]!
      const x = xs[entity]!
      const y = ys[entity]!
      const height = heights === undefined ? 0 : heights[entity]!
      points[3 * item] = x
      points[3 * item + 1] = y
      points[3 * item + 2] = height
      if (Number.isFinite(x + y + height)) items[count++] = item
    }
    return count
  }

  /** Fits a node's box to a range of items, which are in ascending order, and divides it if it is crowded. */
  private divide(node: number, first: number, end: number, nesting: number): void {
    this.fit(node, first, end)
    this.lowest[node] = this.items[first]!
    const cells = end - first > CROWDED && nesting < MAX_NESTING ? this.layGrid(node, end - first, nesting) : 1
    if (cells === 1) {
      this.halveInOrder(node, first, end)
      return
    }
    const grid = nesting * GRID_SIZE
    if (this.starts.length < grid + GRID_SIZE) this.starts = resized(this.starts, grid + GRID_SIZE)
    this.starts.fill(0, grid, grid + cells + 2)
    this.tally(node, first, end, grid)
    this.sortByCell(first, end, grid, cells)
    this.halveCells(node, grid, grid + cells, nesting, nesting * MAX_BITS)
  }

  /** For points that coincide. A search then skips the higher items, since a tie goes to the lower. */
  private halveInOrder(node: number, first: number, end: number): void {
    this.lowest[node] = this.items[first]!
    if (end - first <= CROWDED) {
      this.makeLeaf(node, first, end)
      return
    }
    const child = this.addChildren(node)
    this.halveInOrder(child, first, (first + end) >> 1)
    this.halveInOrder(child + 1, (first + end) >> 1, end)
  }

  /** `from` and `to` are places in `starts`, and `level` is one in `axes`. Boxes follow from the grid, with no look at the points. */
  private halveCells(node: number, from: number, to: number, nesting: number, level: number): void {
    const first = this.starts[from]!
    const end = this.starts[to]!
    if (end - first <= (to - from === 1 ? CROWDED : LEAF)) this.makeLeaf(node, first, end)
    else if (to - from === 1) this.divide(node, first, end, nesting + 1)
    else {
      const middle = (from + to) >> 1
      const hasLower = this.starts[middle] !== first
      const hasUpper = this.starts[middle] !== end
      const lower = hasLower && hasUpper ? this.addChildren(node) : node
      const upper = hasLower && hasUpper ? lower + 1 : node
      this.cut(hasLower ? lower : -1, hasUpper ? upper : -1, level)
      if (hasLower) this.halveCells(lower, from, middle, nesting, level + 1)
      if (hasUpper) this.halveCells(upper, middle, to, nesting, level + 1)
    }
  }

  /** Cuts copies of one box down to its halves. -1 stands for a half that is empty. */
  private cut(lower: number, upper: number, level: number): void {
    const { boxes } = this
    const axis = this.axes[level]!
    const half = this.halves[level]!
    const least = boxes[6 * Math.max(lower, upper) + axis]!
    // The slack covers rounding. The lower half's also covers all that earlier cuts have taken off `least`.
    const slack = half * 1e-9 + Math.abs(least) * 1e-15
    if (lower >= 0) boxes[6 * lower + 3 + axis] = least + half + slack * (4 << MAX_BITS)
    if (upper >= 0) boxes[6 * upper + axis] = least + half - slack
  }

  private fit(node: number, first: number, end: number): void {
    const { items, points, boxes } = this
    let left = Infinity
    let top = Infinity
    let floor = Infinity
    let right = -Infinity
    let bottom = -Infinity
    let ceiling = -Infinity
    for (let i = first; i < end; i++) {
      const at = 3 * items[i]!
      const x = points[at]!
      const y = points[at + 1]!
      const height = points[at + 2]!
      if (x < left) left = x
      if (x > right) right = x
      if (y < top) top = y
      if (y > bottom) bottom = y
      if (height < floor) floor = height
      if (height > ceiling) ceiling = height
    }
    boxes[6 * node] = left
    boxes[6 * node + 1] = top
    boxes[6 * node + 2] = floor
    boxes[6 * node + 3] = right
    boxes[6 * node + 4] = bottom
    boxes[6 * node + 5] = ceiling
  }

  /** Halves the cells of a node's box along their longest side until they hold few points each. Returns how many there are. */
  private layGrid(node: number, count: number, nesting: number): number {
    const { boxes, sides, bits, codes } = this
    for (let axis = 0; axis < 3; axis++) {
      sides[axis] = (boxes[6 * node + 3 + axis]! - boxes[6 * node + axis]!) * WIDENING
      bits[axis] = codes[axis << MAX_BITS] = 0
    }
    const size = sides[0]! + sides[1]! + sides[2]!
    // Beyond these, a cell's side or its inverse would overflow.
    if (!(size > 1e-290 && size < Infinity)) return 1
    const levels = Math.min(MAX_BITS, 32 - Math.clz32(count / LEAF))
    for (let level = 0; level < levels; level++) {
      const wider = sides[1]! > sides[0]! ? 1 : 0
      const axis = sides[2]! > sides[wider]! ? 2 : wider
      const at = axis << MAX_BITS
      const bit = levels - 1 - level
      for (let i = (2 << bits[axis]!) - 1; i >= 0; i--) codes[at + i] = codes[at + (i >> 1)]! | ((i & 1) << bit)
      bits[axis]!++
      sides[axis]! /= 2
      this.axes[nesting * MAX_BITS + level] = axis
      this.halves[nesting * MAX_BITS + level] = sides[axis]!
    }
    return 1 << levels
  }

  private tally(node: number, first: number, end: number, grid: number): void {
    const { items, points, boxes, sides, bits, codes, cells, unsorted, starts } = this
    const left = boxes[6 * node]!
    const top = boxes[6 * node + 1]!
    const floor = boxes[6 * node + 2]!
    const scaleX = bits[0] === 0 ? 0 : 1 / sides[0]!
    const scaleY = bits[1] === 0 ? 0 : 1 / sides[1]!
    const scaleHeight = bits[2] === 0 ? 0 : 1 / sides[2]!
    const isFlat = bits[2] === 0
    for (let i = first; i < end; i++) {
      const item = items[i]!
      const cell =
        codes[((points[3 * item]! - left) * scaleX) | 0]! |
        codes[(1 << MAX_BITS) + (((points[3 * item + 1]! - top) * scaleY) | 0)]! |
        (isFlat ? 0 : codes[(2 << MAX_BITS) + (((points[3 * item + 2]! - floor) * scaleHeight) | 0)]!)
      unsorted[i] = item
      cells[i] = cell
      starts[grid + cell + 2]!++
    }
  }

  /** A counting sort, which keeps the order within a cell. */
  private sortByCell(first: number, end: number, grid: number, count: number): void {
    const { items, cells, unsorted, starts } = this
    starts[grid] = first
    for (let at = grid + 1; at <= grid + count; at++) starts[at]! += starts[at - 1]!
    for (let i = first; i < end; i++) items[starts[grid + cells[i]! + 1]!++] = unsorted[i]!
  }

  private makeLeaf(node: number, first: number, end: number): void {
    this.links[2 * node] = ~first
    this.links[2 * node + 1] = end
  }

  /** Both start with their parent's box. */
  private addChildren(node: number): number {
    const child = this.addNodes(2)
    const { boxes, lowest } = this
    for (let i = 0; i < 6; i++) boxes[6 * child + i] = boxes[6 * child + 6 + i] = boxes[6 * node + i]!
    lowest[child] = lowest[child + 1] = lowest[node]!
    this.links[2 * node] = child
    return child
  }

  private addNodes(count: number): number {
    this.nodeCount += count
    if (this.nodeCount > this.lowest.length) {
      const capacity = capacityFor(this.nodeCount)
      this.lowest = resized(this.lowest, capacity)
      this.links = resized(this.links, 2 * capacity)
      this.boxes = resized(this.boxes, 6 * capacity)
    }
    return this.nodeCount - count
  }

  private reserve(capacity: number): void {
    this.items = new Int32Array(capacity)
    this.unsorted = new Int32Array(capacity)
    this.cells = new Int32Array(capacity)
    this.points = new Float64Array(3 * capacity)
  }
}
