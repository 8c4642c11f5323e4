import { CLOCK_SLACK } from '../core/math.js'
import type { Axes } from '../spatial/axes.js'
import type { Point } from '../spatial/point.js'
import type { EntityHandles, SystemContext, Table } from '../system/index.js'
import { MEMORY, type MemoryStore, Stimulus } from './memory-store.js'
import { METER, Meters } from './meters.js'
import { type Senses, SIGHT } from './profiles.js'
import type { Teams } from './teams.js'

const Memory = MEMORY
const Meter = METER

/**
 * Sight that builds up. A target has a meter while it is not in sight: one that rises while it is in view, which is a
 * glimpse, and falls otherwise. At 1 it comes into sight, and gives up its meter.
 */
export class Awareness {
  readonly meters: Meters
  private readonly handles: EntityHandles
  private readonly memories: MemoryStore
  private readonly teams: Teams
  private readonly sighting = new Stimulus()

  constructor(context: SystemContext, axes: Axes, memories: MemoryStore, teams: Teams) {
    this.handles = context.entities
    this.teams = teams
    this.meters = new Meters(context, 'awareness', axes, memories.capacity)
    this.memories = memories
    Object.assign(this.sighting, { sense: SIGHT, strength: 1, tag: 0 })
  }

  /** `source` is a handle. */
  isGlimpsed(perceiver: number, source: number): boolean {
    const { meters } = this
    const at = meters.find(meters.table.rowOf(perceiver), source)
    return at >= 0 && meters.table.data[at + Meter.rate]! > 0
  }

  /** The target is in view. `sighting` has its own position, and `aim` the point that the eye looks at. */
  glimpse(perceiver: number, senses: Senses, sighting: Stimulus, eye: Point, aim: Point): void {
    const at = this.meters.open(perceiver, sighting.source)
    const { data } = this.meters.table
    const { nearSeconds, farSeconds, radius } = senses
    const seconds = nearSeconds + (farSeconds - nearSeconds) * Math.min(1, eye.distanceInSpace(aim) / radius)
    if (seconds === 0) data[at + Meter.level] = 1
    data[at + Meter.rate] = 1 / Math.max(seconds, CLOCK_SLACK)
    data[at + Meter.x] = sighting.x
    data[at + Meter.y] = sighting.y
    data[at + Meter.height] = sighting.height
  }

  /** The target of this meter is out of view. */
  fade(meter: number, senses: Senses): void {
    const { data } = this.meters.table
    data[meter + Meter.level] = Math.min(1, data[meter + Meter.level]!)
    data[meter + Meter.rate] = -senses.fadeRate
  }

  /** The target of this memory has just gone out of sight. */
  lose(perceiver: number, senses: Senses, memory: number): void {
    const remembered = this.memories.table.data
    const at = this.meters.open(perceiver, remembered[memory + Memory.source]!)
    const { data } = this.meters.table
    data[at + Meter.level] = 1
    data[at + Meter.x] = remembered[memory + Memory.x]!
    data[at + Meter.y] = remembered[memory + Memory.y]!
    data[at + Meter.height] = remembered[memory + Memory.height]!
    this.fade(at, senses)
  }

  tick(dt: number, targets: Table): void {
    const { meters } = this
    const { table } = meters
    for (let row = table.count - 1; row >= 0; row--) {
      const perceiver = table.entities[row]!
      meters.advance(row, dt)
      if (table.rowOf(perceiver) === row) this.review(row, targets)
    }
  }

  /** The highest meter of a perceiver, or -1. */
  highest(perceiver: number): number {
    const { meters } = this
    const row = meters.table.rowOf(perceiver)
    let best = -1
    for (let at = meters.first(row), end = meters.end(row); at < end; at += Meter.width) {
      if (meters.isHigher(at, best)) best = at
    }
    return best
  }

  /** Of one source, a handle, or else of the one that the perceiver of this row is most aware of. */
  levelOf(row: number, source?: number): number {
    const { memories, meters } = this
    const perceiver = memories.table.entities[row]!
    if (source === undefined ? memories.firstVisible(row) >= 0 : memories.sees(row, source)) return 1
    const at = source === undefined ? this.highest(perceiver) : meters.find(meters.table.rowOf(perceiver), source)
    return at < 0 ? 0 : meters.table.data[at + Meter.level]!
  }

  /** The meter of the glimpse that is furthest from a point, or -1. */
  furthestGlimpse(perceiver: number, from: Point): number {
    const { meters } = this
    const { data } = meters.table
    const row = meters.table.rowOf(perceiver)
    let furthest = -1
    let most = -1
    for (let at = meters.first(row), end = meters.end(row); at < end; at += Meter.width) {
      const dx = data[at + Meter.x]! - from.x
      const dy = data[at + Meter.y]! - from.y
      const dh = data[at + Meter.height]! - from.height
      if (data[at + Meter.rate]! <= 0 || dx * dx + dy * dy + dh * dh <= most) continue
      furthest = at
      most = dx * dx + dy * dy + dh * dh
    }
    return furthest
  }

  /** Brings full meters into sight. Their targets may have changed sides or been removed since the last look. */
  private review(row: number, targets: Table): void {
    const { meters, memories, sighting } = this
    const { data, entities } = meters.table
    const perceiverRow = memories.table.rowOf(entities[row]!)
    if (perceiverRow < 0) return
    const senses = memories.sensesOf(perceiverRow)
    for (let at = meters.end(row) - Meter.width; at >= meters.first(row); at -= Meter.width) {
      const target = this.handles.entityOf(data[at + Meter.source]!)!
      if (!(senses.buildsUp && this.teams.passes(senses.detects[SIGHT]!, entities[row]!, target))) meters.drop(row, at)
      else if (data[at + Meter.rate]! <= 0) continue
      else if (targets.rowOf(target) < 0) this.fade(at, senses)
      else if (data[at + Meter.level]! >= 1 - CLOCK_SLACK) {
        sighting.source = data[at + Meter.source]!
        sighting.x = data[at + Meter.x]!
        sighting.y = data[at + Meter.y]!
        sighting.height = data[at + Meter.height]!
        meters.drop(row, at)
        memories.remember(perceiverRow, sighting)
      }
    }
  }
}
