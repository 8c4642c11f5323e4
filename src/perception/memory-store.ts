import { ENTITY_LIMIT } from '../core/arrays.js'
import type { Axes } from '../spatial/axes.js'
import type { Point } from '../spatial/point.js'
import { type Offsets, offsetsOf, type SystemContext, type Table } from '../system/index.js'
import { type Events, FORGOTTEN, GAINED, LOST } from './events.js'
import type { Meters } from './meters.js'
import { DAMAGE, HEARING, type Senses, SIGHT } from './profiles.js'
import type { Tags } from './tags.js'
import { FRIEND } from './teams.js'

const PERCEIVER = {
  profile: 'number',
  count: 'number',
  target: 'entity',
  nextCandidate: 'number',
  memories: 'number',
} as const
const MEMORY_FIELDS = {
  source: 'entity',
  sense: 'number',
  visible: 'number',
  age: 'number',
  x: 'number',
  y: 'number',
  height: 'number',
  strength: 'number',
  tag: 'number',
  /** To the source, as of the last tick: a mask's bit, or 0 if it is not known yet. */
  attitude: 'number',
} as const

/** A perceiver's row. It has `count` memories, from `memories` on, and the unused ones are zeros. */
export const Perceiver: Omit<Offsets<typeof PERCEIVER>, 'width'> = offsetsOf(PERCEIVER)
/** Each file copies this to a constant of its own, because V8 folds those, but not imports. */
export const MEMORY: Offsets<typeof MEMORY_FIELDS> = offsetsOf(MEMORY_FIELDS)
const Memory = MEMORY

/** The age of what was sensed in the tick under way, so that the tick's own `dt` does not count. */
export const JUST_NOW = -1

/** What `remember` takes. It is reused, because fractions would be boxed as arguments. */
export class Stimulus {
  source: number = Number.NaN
  sense = 0
  x: number = Number.NaN
  y: number = Number.NaN
  height: number = Number.NaN
  strength: number = Number.NaN
  tag: number = Number.NaN
  /** To the source, when it happened: a mask's bit, or 0 if that is left to the tick. */
  attitude = 0
}

/** The perceivers, and what each remembers: one memory for a source and a sense. A memory is known by its offset in `data`. */
export class MemoryStore {
  readonly table: Table
  readonly width: number
  readonly capacity: number
  readonly profiles: readonly Senses[]
  private readonly events: Events
  private readonly recentDamage: Meters

  constructor(
    context: SystemContext,
    axes: Axes,
    profiles: readonly Senses[],
    capacity: number,
    events: Events,
    tags: Tags,
    recentDamage: Meters,
  ) {
    this.table = context.table('perceivers', {
      ...PERCEIVER,
      profile: { max: profiles.length - 1 },
      count: { max: capacity, counts: { from: Perceiver.memories, width: Memory.width } },
      nextCandidate: { max: ENTITY_LIMIT },
      memories: {
        repeat: capacity,
        of: {
          ...MEMORY_FIELDS,
          height: axes.heightField,
          sense: events.senseField,
          tag: tags.field,
          attitude: { max: FRIEND },
        },
      },
    })
    this.width = this.table.width
    this.capacity = capacity
    this.profiles = profiles
    this.events = events
    this.recentDamage = recentDamage
  }

  sensesOf(row: number): Senses {
    return this.profiles[this.table.data[row * this.width + Perceiver.profile]! | 0]!
  }

  first(row: number): number {
    return row * this.width + Perceiver.memories
  }

  /** Just past the row's last memory. */
  end(row: number): number {
    return this.first(row) + (this.table.data[row * this.width + Perceiver.count]! | 0) * Memory.width
  }

  placeOf(at: number, into: Point): Point {
    const { data } = this.table
    into.x = data[at + Memory.x]!
    into.y = data[at + Memory.y]!
    into.height = data[at + Memory.height]!
    return into
  }

  /** Whether the source, a handle, is in sight. */
  sees(row: number, source: number): boolean {
    const { data } = this.table
    for (let at = this.first(row), end = this.end(row); at < end; at += Memory.width) {
      if (data[at + Memory.source] === source && data[at + Memory.visible] === 1) return true
    }
    return false
  }

  /** -1 if nothing is in sight. */
  firstVisible(row: number): number {
    for (let at = this.first(row), end = this.end(row); at < end; at += Memory.width) {
      if (this.table.data[at + Memory.visible] === 1) return at
    }
    return -1
  }

  /** The memory in sight that is furthest from a point, or -1. The target's counts only if `orTarget`. */
  furthestVisible(row: number, from: Point, orTarget: boolean): number {
    const { data } = this.table
    const spared = orTarget ? 0 : data[row * this.width + Perceiver.target]!
    let furthest = -1
    let most = -1
    for (let at = this.first(row), end = this.end(row); at < end; at += Memory.width) {
      if (data[at + Memory.visible] === 0 || data[at + Memory.source] === spared) continue
      const dx = data[at + Memory.x]! - from.x
      const dy = data[at + Memory.y]! - from.y
      const dh = data[at + Memory.height]! - from.height
      if (dx * dx + dy * dy + dh * dh <= most) continue
      furthest = at
      most = dx * dx + dy * dy + dh * dh
    }
    return furthest
  }

  /** Of one tick's stimuli for the same memory, the strongest is kept. Returns whether this is the first of them. */
  remember(row: number, stimulus: Stimulus): boolean {
    const { data } = this.table
    const { source, sense } = stimulus
    const end = this.end(row)
    let at = this.first(row)
    while (at < end && !(data[at + Memory.source] === source && data[at + Memory.sense] === sense)) at += Memory.width
    const isGained = at === end || (sense === SIGHT && data[at + Memory.visible] === 0)
    if (at === end) at = this.append(row, stimulus)
    if (at < 0) return true
    const isFirst = data[at + Memory.age] !== JUST_NOW
    if (!isFirst && data[at + Memory.strength]! > stimulus.strength) return false
    data[at + Memory.source] = source
    data[at + Memory.sense] = sense
    data[at + Memory.visible] = sense === SIGHT ? 1 : 0
    data[at + Memory.age] = JUST_NOW
    data[at + Memory.x] = stimulus.x
    data[at + Memory.y] = stimulus.y
    data[at + Memory.height] = stimulus.height
    data[at + Memory.strength] = stimulus.strength
    data[at + Memory.tag] = stimulus.tag
    if (data[at + Memory.attitude] === 0) data[at + Memory.attitude] = stimulus.attitude
    if (isGained) this.emit(GAINED, row, at)
    return isFirst
  }

  loseSight(row: number, at: number): void {
    this.table.data[at + Memory.visible] = 0
    this.emit(LOST, row, at)
  }

  /** Later memories move down. */
  drop(row: number, at: number): void {
    const { data } = this.table
    if (data[at + Memory.visible] === 1) this.loseSight(row, at)
    this.emit(FORGOTTEN, row, at)
    const last = this.end(row) - Memory.width
    for (let i = at; i < last; i++) data[i] = data[i + Memory.width]!
    for (let i = last; i < last + Memory.width; i++) data[i] = 0
    data[row * this.width + Perceiver.count]!--
  }

  /** The offset of a new memory, or -1 if the row is full of what matters more. */
  private append(row: number, stimulus: Stimulus): number {
    const { data } = this.table
    const count = row * this.width + Perceiver.count
    if (data[count] === this.capacity) {
      const spare = this.leastNeeded(row)
      if (spare < 0 || this.outweighs(row, spare, stimulus)) return -1
      this.drop(row, spare)
    }
    data[count]!++
    return this.end(row) - Memory.width
  }

  /** The oldest memory of something out of sight. Those of the target go last. */
  private leastNeeded(row: number): number {
    const { data } = this.table
    const target = data[row * this.width + Perceiver.target]!
    let least = -1
    let leastIsTarget = true
    for (let at = this.first(row), end = this.end(row); at < end; at += Memory.width) {
      if (data[at + Memory.visible] === 1) continue
      const isTarget = target !== 0 && data[at + Memory.source] === target
      if (least < 0 || (isTarget === leastIsTarget ? this.isWorse(row, at, least) : !isTarget)) {
        least = at
        leastIsTarget = isTarget
      }
    }
    return least
  }

  /** A worse attacker is kept, and a louder noise from this tick. Sight always finds room. */
  private outweighs(row: number, at: number, stimulus: Stimulus): boolean {
    if (stimulus.sense === SIGHT) return false
    const rival = stimulus.sense === DAMAGE ? this.damageMeter(row, stimulus.source) : -1
    if (this.recentDamage.isHigher(this.damageMeterOf(row, at), rival)) return true
    return (
      stimulus.sense === HEARING && this.isNewNoise(at) && this.table.data[at + Memory.strength]! > stimulus.strength
    )
  }

  /** -1 unless the profile's policy counts damage, and the source has lately done some. */
  private damageMeter(row: number, source: number): number {
    return this.recentDamage.find(this.recentDamage.table.rowOf(this.table.entities[row]!), source)
  }

  private damageMeterOf(row: number, at: number): number {
    const { data } = this.table
    return data[at + Memory.sense] === DAMAGE ? this.damageMeter(row, data[at + Memory.source]!) : -1
  }

  /** Of a lesser attacker; else older; else the quieter of two noises from this tick. */
  private isWorse(row: number, at: number, other: number): boolean {
    const { data } = this.table
    const meter = this.damageMeterOf(row, at)
    const otherMeter = this.damageMeterOf(row, other)
    if (meter !== otherMeter) return this.recentDamage.isHigher(otherMeter, meter)
    if (data[at + Memory.age] !== data[other + Memory.age]) return data[at + Memory.age]! > data[other + Memory.age]!
    return this.isNewNoise(at) && this.isNewNoise(other) && data[at + Memory.strength]! < data[other + Memory.strength]!
  }

  private isNewNoise(at: number): boolean {
    return this.table.data[at + Memory.age] === JUST_NOW && this.table.data[at + Memory.sense] === HEARING
  }

  private emit(kind: number, row: number, at: number): void {
    const { data, entities } = this.table
    this.events.add(kind, entities[row]!, data[at + Memory.source]!, data[at + Memory.sense]!)
  }
}
