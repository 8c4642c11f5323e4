import { cos, sin } from '../../core/math.js'
import { Point } from '../../spatial/point.js'
import type { Bodies } from '../bodies.js'
import { isSameFloor } from '../path-map.js'
import type { MemberIndex } from './member-index.js'
import { MEMBER, type Members, STANDING } from './members.js'

const Member = MEMBER

/** The share of the floor that settled walkers cover. */
const PACKING = 0.7
/** Points spread evenly over a disc of radius 1, as x, y. */
const SAMPLES = Float64Array.from({ length: 2 * 32 }, (_, i) => {
  const angle = 2 * Math.PI * ((((i >> 1) * 0.381966) % 1) - 0.5)
  return Math.sqrt(((i >> 1) + 0.5) / 32) * (i & 1 ? sin(angle) : cos(angle))
})

/** Judges whether idlers fill the floor between a walker and its goal. */
export class Settling {
  private readonly members: Members
  private readonly bodies: Bodies
  private readonly index: MemberIndex
  /** Caches the answers for the last goal within a step, or each walker at the edge of a crowd would count that crowd. */
  private readonly goal = new Point()
  private fullTo = Number.NaN
  private openFrom = Number.NaN
  private distance = Number.NaN
  private readonly centre = new Point()
  private readonly sample = new Point()

  constructor(members: Members, bodies: Bodies, index: MemberIndex) {
    this.members = members
    this.bodies = bodies
    this.index = index
  }

  /** Call it in each step. */
  forget(): void {
    this.goal.x = Number.NaN
  }

  isFull(row: number, here: Point, goal: Point): boolean {
    const radius = this.members.table.data[row * Member.width + Member.radius]!
    if (goal.x !== this.goal.x || goal.y !== this.goal.y || goal.height !== this.goal.height) {
      this.goal.copy(goal)
      this.fullTo = 0
      this.openFrom = Infinity
    }
    this.distance = here.distanceTo(goal) - radius
    if (this.distance <= this.fullTo || this.distance >= this.openFrom) return this.distance <= this.fullTo
    const isFull = this.measure(row)
    if (isFull) this.fullTo = this.distance
    else this.openFrom = this.distance
    return isFull
  }

  private measure(row: number): boolean {
    const { centre, sample, distance } = this
    const { data } = this.members.table
    const map = this.bodies.mapOf(row)
    let covered = 0
    for (let i = 0; i < this.index.count; i++) {
      const { index, radii } = this.index.bands[i]!
      index.radius = distance + 2 * this.bodies.radius
      for (let found = index.collect(this.goal) - 1; found >= 0; found--) {
        const slot = index.found[found]!
        const other = index.entities[slot]!
        if (
          data[other * Member.width + Member.kind] === STANDING &&
          isSameFloor(map, this.goal, this.members.readPlace(other, sample))
        )
          covered += radii[slot]! * radii[slot]!
      }
    }
    if (covered >= PACKING * distance * distance) return true
    if (!map.snap(centre.copy(this.goal))) return false
    // Walls take some of the disc. A sample is added so that a narrow passage is not taken for none.
    let open = 2
    for (let i = 0; i < SAMPLES.length; i += 2) {
      sample.x = centre.x + SAMPLES[i]! * distance
      sample.y = centre.y + SAMPLES[i + 1]! * distance
      map.floors?.project(centre, sample)
      if (map.connects(centre, sample) && map.isClear(centre, sample)) open += 2
    }
    return covered >= (PACKING * distance * distance * open) / SAMPLES.length
  }
}
