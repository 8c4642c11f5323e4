import { describe, PicketError } from '../core/errors.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import type { EntityHandles } from '../system/index.js'
import type { TargetCandidate, TargetScore } from './api.js'
import { MEMORY, type MemoryStore, Perceiver } from './memory-store.js'
import { METER, type Meters } from './meters.js'
import type { PerceptionParts } from './parts.js'
import type { Senses } from './profiles.js'
import { DAMAGE_SECONDS } from './recent-damage.js'

const Memory = MEMORY
const Meter = METER

/** A source out of sight counts as present for this many seconds after it was sensed. */
const PRESENT_SECONDS = 1
/** For `threat`, the worst attacker counts this many times as much as someone in sight at no distance. */
const DAMAGE_WEIGHT = 2

class Candidate implements TargetCandidate {
  perceiver = 0
  source = 0
  visible = false
  distance: number = Number.NaN
  age: number = Number.NaN
  damage: number = Number.NaN
}

/** Picks the target of a perceiver whose profile has a `targetPolicy` other than the default. */
export class TargetPolicy {
  private readonly handles: EntityHandles
  private readonly position: Plane
  private readonly memories: MemoryStore
  private readonly damage: Meters
  private readonly candidate = new Candidate()
  private readonly own = new Point()
  private readonly place = new Point()
  /** What `rate` works out. A higher rank wins whatever the scores. */
  private rank = 0
  private score: number = Number.NaN
  /** The greatest total of any attacker, as it was just after its last hit. */
  private worstDamage: number = Number.NaN

  constructor({ handles, position, memories, recentDamage }: PerceptionParts) {
    this.handles = handles
    this.position = position
    this.memories = memories
    this.damage = recentDamage.meters
  }

  /** A memory of the target, or -1. */
  choose(row: number, senses: Senses): number {
    const { memories } = this
    const { data, entities } = memories.table
    const present = data[row * memories.width + Perceiver.target]!
    this.survey(entities[row]!)
    let best = -1
    let bestRank = 0
    let bestScore = 0
    for (let at = memories.first(row), end = memories.end(row); at < end; at += Memory.width) {
      if (data[at + Memory.source] === 0 || !this.isBestOfSource(row, at)) continue
      this.describe(at)
      this.rate(senses)
      const score = data[at + Memory.source] === present ? this.score * (1 + senses.margin) : this.score
      const winsTie = score === bestScore && data[at + Memory.source] === present
      if (!(score > 0) || this.rank < bestRank) continue
      if (best < 0 || this.rank > bestRank || score > bestScore || winsTie) {
        best = at
        bestRank = this.rank
        bestScore = score
      }
    }
    return best
  }

  private survey(perceiver: number): void {
    const { damage } = this
    const row = damage.table.rowOf(perceiver)
    this.candidate.perceiver = perceiver
    this.position.read(perceiver, this.own)
    this.worstDamage = 0
    for (let at = damage.first(row), end = damage.end(row); at < end; at += Meter.width) {
      this.worstDamage = Math.max(this.worstDamage, -damage.table.data[at + Meter.rate]! * DAMAGE_SECONDS)
    }
  }

  /** Whether this memory stands for its source: the one in sight, or else the first of the freshest. */
  private isBestOfSource(row: number, memory: number): boolean {
    const { memories } = this
    const { data } = memories.table
    if (data[memory + Memory.visible] === 1) return true
    for (let at = memories.first(row), end = memories.end(row); at < end; at += Memory.width) {
      if (at === memory || data[at + Memory.source] !== data[memory + Memory.source]) continue
      const lead = data[memory + Memory.age]! - data[at + Memory.age]!
      if (data[at + Memory.visible] === 1 || lead > 0 || (lead === 0 && at < memory)) return false
    }
    return true
  }

  private describe(memory: number): void {
    const { candidate, damage, memories } = this
    const { data } = memories.table
    const source = data[memory + Memory.source]!
    const meter = damage.find(damage.table.rowOf(candidate.perceiver), source)
    const distance = this.own.distanceInSpace(memories.placeOf(memory, this.place))
    candidate.source = this.handles.entityOf(source)!
    candidate.visible = data[memory + Memory.visible] === 1
    // A perceiver without a position, such as one in a vehicle, is as near to each as to any.
    candidate.distance = distance < Infinity ? distance : 0
    candidate.age = candidate.visible ? 0 : data[memory + Memory.age]!
    candidate.damage = meter < 0 ? 0 : damage.table.data[meter + Meter.level]!
  }

  private rate(senses: Senses): void {
    const { policy, reach } = senses
    const { visible, distance, age, damage } = this.candidate
    this.rank = 0
    if (policy === 'nearest') {
      this.rank = visible ? 2 : age <= PRESENT_SECONDS ? 1 : 0
      this.score = 1 / (this.rank > 0 ? distance : age)
    } else if (policy === 'threat') {
      // An old position says little of where a source is, and would draw the perceiver back to one long gone.
      const closeness = age <= PRESENT_SECONDS ? 1 / (1 + distance / reach) : 0
      const presence = visible ? closeness : (1 + closeness) / (4 * (1 + age))
      this.score = presence + (damage > 0 ? (DAMAGE_WEIGHT * damage) / this.worstDamage : 0)
    } else {
      const score = (policy as TargetScore)(this.candidate)
      if (typeof score !== 'number' || Number.isNaN(score)) {
        throw new PicketError(`profiles.${senses.name}.targetPolicy must return a number, got ${describe(score)}`)
      }
      this.score = score
    }
  }
}
