import { Point } from '../../spatial/point.js'
import type { EntityHandles, Table } from '../../system/index.js'
import { Flag, WALKER } from '../walker.js'
import { IMMOVABLE, isWalking, MEMBER, type Members } from './members.js'

const Walker = WALKER
const Member = MEMBER

/** One on its way back to a slot counts as this many times as far from it, and so lets others by first. */
const RETURNING = 2 ** 40

/** Decides from their orders who gives way to whom, and who has to pass through another. */
export class RightOfWay {
  private readonly members: Members
  private readonly walkers: Table
  private readonly handles: EntityHandles
  private readonly here = new Point()
  private readonly there = new Point()

  constructor(members: Members, walkers: Table, handles: EntityHandles) {
    this.members = members
    this.walkers = walkers
    this.handles = handles
  }

  run(): void {
    const { due } = this.members
    const { data } = this.members.table
    for (let i = 0; i < due.count; i++) {
      const row = due.rows[i]!
      if (!isWalking(data[row * Member.width + Member.kind]!) || data[row * Member.width + Member.neighbourCount] === 0)
        continue
      this.rank(row)
      data[row * Member.width + Member.ignored] = 1 + this.findTarget(row)
    }
  }

  /** The one nearer its goal goes first, and a large walker before a small one. */
  private rank(row: number): void {
    const { here, there } = this
    const { data } = this.members.table
    const walkers = this.walkers.data
    const at = row * Member.width
    const walker = row * Walker.width
    let length = walkers[walker + Walker.whole] === 0 ? walkers[walker + Walker.costBeyond]! : 0
    here.x = data[at + Member.x]!
    here.y = data[at + Member.y]!
    for (let i = 0; i < walkers[walker + Walker.cornerCount]!; i++, here.copy(there)) {
      there.x = walkers[walker + Walker.corners + 2 * i]!
      there.y = walkers[walker + Walker.corners + 2 * i + 1]!
      length += here.distanceTo(there)
    }
    data[at + Member.pathLeft] = length
    // One that only keeps a place makes way for all, such as its leader. One that waits for a path keeps its rank.
    if ((walkers[walker + Walker.flags]! & Flag.Stays) !== 0) data[at + Member.yielding] = Infinity
    else if (walkers[walker + Walker.cornerCount] !== 0) {
      const rank = length / (data[at + Member.radius]! * data[at + Member.radius]!)
      data[at + Member.yielding] = data[at + Member.returns] === 0 ? rank : rank * RETURNING
    }
  }

  /** The row of the walker that it follows, if it has to overlap that one to arrive. Otherwise -1. */
  private findTarget(row: number): number {
    const { data } = this.members.table
    const { walkers } = this
    const handle = walkers.data[row * Walker.width + Walker.target]!
    const target = handle === 0 ? -1 : walkers.rowOf(this.handles.entityOf(handle) ?? -1)
    if (target < 0 || data[target * Member.width + Member.kind]! >= IMMOVABLE) return -1
    const radii = data[row * Member.width + Member.radius]! + data[target * Member.width + Member.radius]!
    return walkers.data[row * Walker.width + Walker.acceptance]! < radii ? target : -1
  }
}
