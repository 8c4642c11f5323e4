import type { Plane } from '../spatial/plane.js'
import type { EntityHandles } from '../system/index.js'
import type { KeyWriter } from './keys.js'
import { JUST_NOW, MEMORY, type MemoryStore, Perceiver } from './memory-store.js'
import type { PerceptionParts } from './parts.js'
import { HEARING, SIGHT } from './profiles.js'
import { TargetPolicy } from './target-policy.js'

const Memory = MEMORY

/** Ages memories, and picks from them each perceiver's target, its location and the latest noise. */
export class TargetSelector {
  private readonly handles: EntityHandles
  private readonly position: Plane
  private readonly memories: MemoryStore
  private readonly parts: PerceptionParts
  private readonly policy: TargetPolicy
  private readonly keys: KeyWriter

  constructor(parts: PerceptionParts, keys: KeyWriter) {
    const { handles, position, memories } = parts
    this.parts = parts
    this.policy = new TargetPolicy(parts)
    this.handles = handles
    this.position = position
    this.memories = memories
    this.keys = keys
  }

  tick(dt: number): void {
    const { table, width } = this.memories
    const { data, entities, count } = table
    for (let row = 0; row < count; row++) {
      if (data[row * width + Perceiver.count] === 0) this.keys.write(entities[row]!, data, -1, false, -1)
      else {
        this.age(row, dt)
        this.decide(row)
      }
    }
    const aware = this.parts.awareness.meters.table
    for (let i = 0; this.keys.writesAwareness && i < aware.count; i++) {
      const row = table.rowOf(aware.entities[i]!)
      if (row >= 0) this.keys.writeAwareness(row, this.parts)
    }
  }

  /** Drops the memories of one source, a handle, or else all. */
  forget(row: number, source?: number): void {
    const { memories } = this
    for (let at = memories.first(row); at < memories.end(row); ) {
      if (source === undefined || memories.table.data[at + Memory.source] === source) memories.drop(row, at)
      else at += Memory.width
    }
    this.dropMeters(row, source)
    this.age(row, 0)
    this.decide(row)
  }

  private dropMeters(row: number, source: number | undefined): void {
    const perceiver = this.memories.table.entities[row]!
    this.parts.awareness.meters.forget(perceiver, source)
    this.parts.recentDamage.meters.forget(perceiver, source)
  }

  /** Drops what has grown too old, what was despawned, and what has changed sides. */
  private age(row: number, dt: number): void {
    const { memories, handles } = this
    const { teams } = this.parts
    const { data, entities } = memories.table
    const { maxAges } = memories.sensesOf(row)
    const ours = teams.of(entities[row]!)
    for (let at = memories.first(row), end = memories.end(row); at < end; ) {
      const age = data[at + Memory.age] === JUST_NOW ? 0 : data[at + Memory.age]! + dt
      let isOver = data[at + Memory.visible] === 0 && age >= maxAges[data[at + Memory.sense]! | 0]!
      if (!isOver && data[at + Memory.source] !== 0) {
        const source = handles.entityOf(data[at + Memory.source]!)
        const attitude = source === null ? 0 : teams.between(ours, teams.of(source))
        isOver = attitude === 0 || (attitude !== data[at + Memory.attitude] && !this.keepsWith(row, at, attitude))
      }
      if (isOver) {
        memories.drop(row, at)
        end -= Memory.width
      } else {
        data[at + Memory.age] = age
        at += Memory.width
      }
    }
  }

  /**
   * Whether a memory outlasts a new attitude to its source. Damage is felt from friends too, so a sense's `detects` alone
   * would keep up a fight after a truce.
   */
  private keepsWith(row: number, at: number, attitude: number): boolean {
    const { memories } = this
    const { data } = memories.table
    const isDetected = (memories.sensesOf(row).detects[data[at + Memory.sense]! | 0]! & attitude) !== 0
    const isFriendlier = data[at + Memory.attitude] !== 0 && attitude > data[at + Memory.attitude]!
    data[at + Memory.attitude] = attitude
    if (!isDetected || isFriendlier) this.dropMeters(row, data[at + Memory.source]!)
    return isDetected && (!isFriendlier || data[at + Memory.visible] === 1)
  }

  private decide(row: number): void {
    const { data, entities } = this.memories.table
    const senses = this.memories.sensesOf(row)
    const chosen = senses.policy === 'keep' ? this.choose(row) : this.policy.choose(row, senses)
    data[row * this.memories.width + Perceiver.target] = chosen < 0 ? 0 : data[chosen + Memory.source]!
    const isVisible = chosen >= 0 && data[chosen + Memory.visible] === 1
    this.keys.write(entities[row]!, data, chosen < 0 ? -1 : this.locate(row, chosen), isVisible, this.latestNoise(row))
    if (this.keys.writesAwareness) this.keys.writeAwareness(row, this.parts)
  }

  /** The default policy: a memory of the target, or -1. It prefers visible ones, then the present target, then the nearest or freshest. */
  private choose(row: number): number {
    const { memories } = this
    const { data } = memories.table
    const present = data[row * memories.width + Perceiver.target]!
    let best = -1
    let bestRank = -1
    for (let at = memories.first(row), end = memories.end(row); at < end; at += Memory.width) {
      if (data[at + Memory.source] === 0) continue
      const isVisible = data[at + Memory.visible] === 1
      const rank = (isVisible ? 2 : 0) + (data[at + Memory.source] === present ? 1 : 0)
      if (rank < bestRank) continue
      if (rank > bestRank || (isVisible ? this.isNearer(row, at, best) : isFresher(data, at, best))) {
        best = at
        bestRank = rank
      }
    }
    return best
  }

  private isNearer(row: number, one: number, other: number): boolean {
    const { data, entities } = this.memories.table
    const x = this.position.x[entities[row]!]!
    const y = this.position.y[entities[row]!]!
    const oneX = data[one + Memory.x]! - x
    const oneY = data[one + Memory.y]! - y
    const otherX = data[other + Memory.x]! - x
    const otherY = data[other + Memory.y]! - y
    const { heights } = this.position
    const height = heights === undefined ? 0 : heights[entities[row]!]!
    const oneH = data[one + Memory.height]! - height
    const otherH = data[other + Memory.height]! - height
    return oneX * oneX + oneY * oneY + oneH * oneH < otherX * otherX + otherY * otherY + otherH * otherH
  }

  /** The dominant sense while it senses the target, else sight while it does, else the freshest memory. */
  private locate(row: number, chosen: number): number {
    const { memories } = this
    const { data } = memories.table
    const { dominant } = memories.sensesOf(row)
    let best = chosen
    for (let at = memories.first(row), end = memories.end(row); at < end; at += Memory.width) {
      if (data[at + Memory.source] !== data[chosen + Memory.source]) continue
      const isDominant = data[at + Memory.sense] === dominant
      if (isDominant && (dominant !== SIGHT || data[at + Memory.visible] === 1)) return at
      if (data[best + Memory.visible] === 1) continue
      if (isDominant ? !isFresher(data, best, at) : isFresher(data, at, best)) best = at
    }
    return best
  }

  /** A memory, or -1. Of noises from one tick, the loudest. */
  latestNoise(row: number): number {
    const { memories } = this
    const { data } = memories.table
    let latest = -1
    for (let at = memories.first(row), end = memories.end(row); at < end; at += Memory.width) {
      if (data[at + Memory.sense] !== HEARING || (latest >= 0 && isFresher(data, latest, at))) continue
      if (latest < 0 || isFresher(data, at, latest) || data[at + Memory.strength]! > data[latest + Memory.strength]!) {
        latest = at
      }
    }
    return latest
  }
}

function isFresher(data: Float64Array, one: number, other: number): boolean {
  return data[one + Memory.age]! < data[other + Memory.age]!
}
