import { CellIndex } from '../../spatial/cell-index.js'
import { MEMBER, type Members, RowList } from './members.js'

const Member = MEMBER

/** The width of a cell, in mean radii. */
const CELL_RADII = 4

/** Indexes the walkers of about one radius. With one index for all, a single giant would widen every search. */
export class BandIndex {
  /** Its `entities` are rows. */
  readonly index: CellIndex = new CellIndex(1)
  readonly list: RowList = new RowList()
  /** By slot. */
  radii: Float64Array = new Float64Array(0)
  maxRadius: number = Number.NaN

  /** Indexes the rows in `list`. `xs` and `ys` are by row. */
  rebuild({ table }: Members, xs: Float64Array, ys: Float64Array, radii: Float64Array): void {
    const { index } = this
    const { rows, count } = this.list
    if (this.radii.length < count) this.radii = new Float64Array(table.entities.length)
    let sum = 0
    let max = 0
    for (let i = 0; i < count; i++) {
      sum += radii[rows[i]!]!
      max = Math.max(max, radii[rows[i]!]!)
    }
    this.maxRadius = max
    index.cellSize = (CELL_RADII * sum) / count
    index.rebuild(rows, count, xs, ys)
    for (let slot = 0; slot < index.count; slot++) this.radii[slot] = radii[index.entities[slot]!]!
  }
}

/** A band holds radii up to this many times its least. */
const SPREAD = 3

/** Where the members were when they were last indexed. It follows from their rows alone, so snapshots leave it out. */
export class MemberIndex {
  readonly bands: BandIndex[] = []
  /** How many of `bands` are in use. */
  count = 0
  private readonly members: Members
  private xs = new Float64Array(0)
  private ys = new Float64Array(0)
  private radii = new Float64Array(0)

  constructor(members: Members) {
    this.members = members
  }

  rebuild(): void {
    const { data, entities, count } = this.members.table
    if (this.xs.length < count) {
      this.xs = new Float64Array(entities.length)
      this.ys = new Float64Array(entities.length)
      this.radii = new Float64Array(entities.length)
    }
    const { xs, ys, radii } = this
    let least = Infinity
    for (let row = 0, at = 0; row < count; row++, at += Member.width) {
      xs[row] = data[at + Member.indexedX]!
      ys[row] = data[at + Member.indexedY]!
      radii[row] = data[at + Member.radius]!
      if (radii[row]! > 0 && radii[row]! < least) least = radii[row]!
    }
    for (this.count = 0; least < Infinity; this.count++) {
      this.bands[this.count] ??= new BandIndex()
      const band = this.bands[this.count]!
      let next = Infinity
      band.list.clear(entities.length)
      for (let row = 0; row < count; row++) {
        if (radii[row]! > SPREAD * least) next = Math.min(next, radii[row]!)
        else if (radii[row]! >= least) band.list.push(row)
      }
      band.rebuild(this.members, xs, ys, radii)
      least = next
    }
  }
}
