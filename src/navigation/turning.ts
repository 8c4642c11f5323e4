import { cos, sin } from '../core/math.js'
import type { Table } from '../runtime/table.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { Cruising } from './cruising.js'
import type { Routing } from './routing.js'
import * as W from './walker.js'

/** Turns walkers the way they go, or the way they were told to look. */
export class Turning {
  readonly facing: Plane
  private readonly walkers: Table
  private readonly cruising: Cruising
  private readonly rate: number
  /** The cosine and sine of the most that one may turn in this tick. */
  private readonly most = new Point()
  private readonly now = new Point()
  private preparedFor: number | undefined

  constructor({ walkers, cruising }: Routing, facing: Plane, rate: number) {
    this.walkers = walkers
    this.cruising = cruising
    this.facing = facing
    this.rate = rate
  }

  prepare(dt: number): void {
    if (dt === this.preparedFor) return
    this.preparedFor = dt
    const angle = this.rate === Infinity ? Math.PI : Math.min(Math.PI, this.rate * dt)
    this.most.x = angle === Math.PI ? -2 : cos(angle)
    this.most.y = sin(angle)
  }

  /** Starts a glance from one place toward another, which must differ. */
  look(row: number, from: Point, to: Point): void {
    const { data } = this.walkers
    const at = row * W.WIDTH
    const length = from.distanceTo(to)
    this.cruising.interrupt(row)
    data[at + W.LOOKING] = W.GLANCE
    data[at + W.LOOK_X] = (to.x - from.x) / length
    data[at + W.LOOK_Y] = (to.y - from.y) / length
  }

  /** True once it faces the way it walks. */
  turn(row: number): boolean {
    const { now, most, facing } = this
    const { data, entities } = this.walkers
    const at = row * W.WIDTH
    const isLooking = data[at + W.LOOKING] !== 0
    const wantedX = data[at + (isLooking ? W.LOOK_X : W.HEADING_X)]!
    const wantedY = data[at + (isLooking ? W.LOOK_Y : W.HEADING_Y)]!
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
      if (data[at + W.LOOKING] === W.GLANCE) data[at + W.LOOKING] = 0
    }
    facing.write(entities[row]!, now)
    return !isFar && !isLooking
  }
}
