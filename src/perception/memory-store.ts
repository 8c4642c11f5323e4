import { ENTITY_LIMIT } from '../core/arrays.js'
import type { Axes } from '../spatial/axes.js'
import type { Point } from '../spatial/point.js'
import { type Offsets, offsetsOf, type SystemContext, type Table } from '../system/index.js'
import { type Events, FORGOTTEN, GAINED, LOST } from './events.js'
import { type Senses, SIGHT } from './profiles.js'
import type { Tags } from './tags.js'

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
} as const

/** A perceiver's row. It has `count` memories, from `memories` on, and the unused ones are zeros. */
export const Perceiver: Omit<Offsets<typeof PERCEIVER>, 'width'> = offsetsOf(PERCEIVER)
/** Files keep this in a constant of their own, which V8 folds as it does not an import. */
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
}

/** The perceivers, and what each remembers: one memory for a source and a sense. A memory is known by its offset in `data`. */
export class MemoryStore {
  readonly table: Table
  readonly width: number
  readonly capacity: number
  readonly profiles: readonly Senses[]
  private readonly events: Events

  constructor(
    context: SystemContext,
    axes: Axes,
    profiles: readonly Senses[],
    capacity: number,
    events: Events,
    tags: Tags,
  ) {
    this.table = context.table('perceivers', {
      ...PERCEIVER,
      profile: { max: profiles.length - 1 },
      count: { max: capacity },
      nextCandidate: { max: ENTITY_LIMIT },
      memories: {
        repeat: capacity,
        of: { ...MEMORY_FIELDS, height: axes.heightField, sense: events.senseField, tag: tags.field },
      },
    })
    this.width = this.table.width
    this.capacity = capacity
    this.profiles = profiles
    this.events = events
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

  /** Of one tick's stimuli for the same memory, the strongest is kept. */
  remember(row: number, stimulus: Stimulus): void {
    const { data } = this.table
    const { source, sense } = stimulus
    const end = this.end(row)
    let at = this.first(row)
    while (at < end && !(data[at + Memory.source] === source && data[at + Memory.sense] === sense)) at += Memory.width
    const isGained = at === end || (sense === SIGHT && data[at + Memory.visible] === 0)
    if (at === end) at = this.append(row)
    if (at < 0) return
    if (data[at + Memory.age] === JUST_NOW && data[at + Memory.strength]! > stimulus.strength) return
    data[at + Memory.source] = source
    data[at + Memory.sense] = sense
    data[at + Memory.visible] = sense === SIGHT ? 1 : 0
    data[at + Memory.age] = JUST_NOW
    data[at + Memory.x] = stimulus.x
    data[at + Memory.y] = stimulus.y
    data[at + Memory.height] = stimulus.height
    data[at + Memory.strength] = stimulus.strength
    data[at + Memory.tag] = stimulus.tag
    if (isGained) this.emit(GAINED, row, at)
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

  /** The offset of a new memory, or -1 if the row is full of visible targets. */
  private append(row: number): number {
    const count = row * this.width + Perceiver.count
    if (this.table.data[count] === this.capacity) {
      const spare = this.leastNeeded(row)
      if (spare < 0) return -1
      this.drop(row, spare)
    }
    this.table.data[count]!++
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
      if (least < 0 || (isTarget === leastIsTarget ? data[at + Memory.age]! > data[least + Memory.age]! : !isTarget)) {
        least = at
        leastIsTarget = isTarget
      }
    }
    return least
  }

  private emit(kind: number, row: number, at: number): void {
    const { data, entities } = this.table
    this.events.add(kind, entities[row]!, data[at + Memory.source]!, data[at + Memory.sense]!)
  }
}
