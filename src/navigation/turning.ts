import { cos, sin } from '../core/math.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { Table } from '../system/index.js'
import type { Orders } from './orders.js'
import type { StraightLineMover } from './straight-line.js'
import { LOOK_ONCE, WALKER } from './walker.js'

const Walker = WALKER

/** Turns walkers the way they go, or the way they were told to look. */
export class Turning {
  readonly facing: Plane
  private readonly walkers: Table
  private readonly straightLine: StraightLineMover
  private readonly rate: number
  /** The cosine and sine of the most that one may turn in this tick. */
  private readonly most = new Point()
  private readonly now = new Point()
  private preparedFor = Number.NaN

  constructor({ walkers, straightLine }: Orders, facing: Plane, rate: number) {
    this.walkers = walkers
    this.straightLine = straightLine
    this.facing = facing
    this.rate = rate
  }

  prepare({ dt }: { readonly dt: number }): void {
    if (dt === this.preparedFor) return
    this.preparedFor = dt
    const angle = this.rate === Infinity ? Math.PI : Math.min(Math.PI, this.rate * dt)
    this.most.x = angle === Math.PI ? -2 : cos(angle)
    this.most.y = sin(angle)
  }

  /** Starts a turn to look from one point toward another, which must differ. */
  look(row: number, from: Point, to: Point, how: number = LOOK_ONCE): void {
    const { data } = this.walkers
    const at = row * Walker.width
    const length = from.distanceTo(to)
    this.straightLine.interrupt(row)
    data[at + Walker.looking] = how
    data[at + Walker.lookX] = (to.x - from.x) / length
    data[at + Walker.lookY] = (to.y - from.y) / length
  }

  stopLooking(entity: number): void {
    const row = this.walkers.rowOf(entity)
    if (row >= 0) this.walkers.data[row * Walker.width + Walker.looking] = 0
  }

  /** True once it faces the way it walks. */
  turn(row: number): boolean {
    const { now, most, facing } = this
    const { data, entities } = this.walkers
    const at = row * Walker.width
    const isLooking = data[at + Walker.looking] !== 0
    const wantedX = data[at + (isLooking ? Walker.lookX : Walker.headingX)]!
    const wantedY = data[at + (isLooking ? Walker.lookY : Walker.headingY)]!
    if (wantedX === 0 && wantedY === 0) return true
    facing.read(entities[row]!, now)
    const length = Math.sqrt(now.x * now.x + now.y * now.y)
    // A facing of zeros or NaN fails this test, and so takes the wanted way at once.
    const isFar = now.x * wantedX + now.y * wantedY < most.x * length
    if (isFar) {
      const x = now.x / length
      const y = now.y / length
      const sine = x * wantedY - y * wantedX < 0 ? -most.y : most.y
      now.x = x * most.x - y * sine
      now.y = x * sine + y * most.x
    } else {
      now.x = wantedX
      now.y = wantedY
      if (data[at + Walker.looking] === LOOK_ONCE) data[at + Walker.looking] = 0
    }
    facing.write(entities[row]!, now)
    return !isFar && !isLooking
  }
}
