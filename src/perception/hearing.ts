import { describe, PicketError } from '../core/errors.js'
import type { Vec2 } from '../core/math.js'
import { checkedFunction } from '../core/settings.js'
import { CellIndex } from '../spatial/cell-index.js'
import { Point } from '../spatial/point.js'
import { Reused3 } from '../spatial/sight-ray.js'
import type { Queue, SystemContext } from '../system/index.js'
import type { PerceptionOptions } from './api.js'
import { CellGroups, FEW_MEMBERS } from './cell-groups.js'
import { TURNS } from './crowd-limit.js'
import { Stimulus } from './memory-store.js'
import { NoiseOrder } from './noise-order.js'
import type { PerceptionParts } from './parts.js'
import { PENDING, readPending } from './pending.js'
import { HEARING } from './profiles.js'

const Pending = PENDING

/** Up to this many noises in a tick, asking every perceiver is quicker than sorting them into cells. */
const FEW_NOISES = 2
/** How much a noise counts toward a listener's limit. A muffled one counts less, since a later noise may arrive louder. */
const [CLEAR, MUFFLED] = [4, 1]

/** Takes each noise to the listeners in range. One who has had its share of a tick's noises is left out of the rest. */
export class Hearing {
  private readonly parts: PerceptionParts
  private readonly muffle: PerceptionOptions['muffle']
  private readonly longestRange: number
  private readonly state: { turn: number }
  private readonly listeners: CellGroups
  private readonly order = new NoiseOrder()
  /** By slot: how many noises have been tried on the listener in this tick, and the weight of those that it heard. */
  private tried = new Int32Array(0)
  private heard = new Int32Array(0)
  /** The current noise. Its strength is what the current listener hears. */
  private readonly noise = new Stimulus()
  private loudness: number = Number.NaN
  /** Its source, or -1. */
  private source = -1
  private readonly origin = new Point()
  private readonly ear = new Point()
  private readonly from: Vec2
  private readonly to: Vec2

  constructor(context: SystemContext, parts: PerceptionParts, muffle: PerceptionOptions['muffle']) {
    const { memories, teams, position } = parts
    const index = new CellIndex(1)
    // A flat game is likely to pass them to `walls.lineOfSight`, which takes a `Point` without boxing its numbers.
    const Reused = position.up ? Reused3 : Point
    this.parts = parts
    this.muffle = checkedFunction('muffle', muffle)
    this.longestRange = Math.max(...memories.profiles.map(({ range }) => range || 0))
    this.state = context.numbers('hearing', { turn: { max: TURNS } })
    this.listeners = new CellGroups(
      index,
      (a, b) =>
        teams.of(index.entities[a]!) === teams.of(index.entities[b]!) &&
        memories.sensesOf(index.ranks[a]!) === memories.sensesOf(index.ranks[b]!),
    )
    this.from = new Reused()
    this.to = new Reused()
  }

  spread(noises: Queue): void {
    const { count } = noises
    if (count === 0 || this.longestRange === 0) return
    const areFew = count <= FEW_NOISES
    if (areFew) this.order.keep(noises)
    else this.prepare(noises)
    for (let i = 0; i < count; i++) {
      this.pickUp(noises, this.order.offsets[i]!)
      if (this.loudness === 0) continue
      if (areFew) this.tellEveryone()
      else this.tellNear()
    }
  }

  private prepare(noises: Queue): void {
    const { listeners, order, state } = this
    const { index } = listeners
    const { position, memories, crowdLimit } = this.parts
    index.cellSize = this.longestRange
    if (noises.count <= crowdLimit.heard) order.keep(noises)
    else {
      state.turn = (state.turn + 1) % TURNS
      order.sort(noises, state.turn)
      // In cells that are made for shouts, footsteps would be tried on many who cannot hear them.
      const median = noises.data[order.offsets[noises.count >> 1]! + Pending.strength]!
      index.cellSize *= Math.max(1 / 64, Math.min(1, median))
    }
    index.rebuild(memories.table.entities, memories.table.count, position.x, position.y)
    listeners.reset()
    if (this.tried.length < index.count) {
      this.tried = new Int32Array(listeners.slots.length)
      this.heard = new Int32Array(listeners.slots.length)
    }
    this.tried.fill(0)
    this.heard.fill(0)
  }

  private pickUp(noises: Queue, at: number): void {
    const { noise, origin } = this
    readPending(noises, at, this.parts.handles, noise)
    origin.x = noise.x
    origin.y = noise.y
    origin.height = noise.height
    this.loudness = noise.strength
    // If a game's function throws, the next tick goes on with the noises after this one.
    noises.data[at + Pending.strength] = 0
    this.source = this.parts.handles.entityOf(noise.source) ?? -1
    this.listeners.index.radius = this.longestRange * noise.strength
  }

  private tellEveryone(): void {
    const { x, y } = this.parts.position
    const { entities, count } = this.parts.memories.table
    const { origin } = this
    const { radius } = this.listeners.index
    for (let row = 0; row < count; row++) {
      const dx = x[entities[row]!]! - origin.x
      const dy = y[entities[row]!]! - origin.y
      if (dx * dx + dy * dy <= radius * radius) this.tell(row)
    }
  }

  private tellNear(): void {
    const { listeners } = this
    const { slots, index } = listeners
    for (let i = 0, groups = listeners.near(this.origin); i < groups; i++) {
      const group = listeners.found[i]!
      if (listeners.isUniform[group] === 0 || this.detects(index.ranks[slots[group]!]!)) this.tellGroup(group)
    }
  }

  private tellGroup(group: number): void {
    const { origin, tried, heard } = this
    const { crowdLimit } = this.parts
    const { slots, ends, index } = this.listeners
    const { xs, ys, radius } = index
    // Cells wrap round the index's table, so a group may be from far off.
    const near = radius + index.cellSize
    let end = ends[group]!
    for (let at = group; at < end; ) {
      const slot = slots[at]!
      if (tried[slot] === crowdLimit.noises || heard[slot]! >= CLEAR * crowdLimit.heard) {
        slots[at] = slots[--end]!
        crowdLimit.warn()
        continue
      }
      const dx = xs[slot]! - origin.x
      const dy = ys[slot]! - origin.y
      // A small group costs a noise little, so its listeners need not give up.
      if (end - group > FEW_MEMBERS && Math.abs(dx) <= near && Math.abs(dy) <= near) tried[slot]!++
      if (dx * dx + dy * dy <= radius * radius && this.tell(index.ranks[slot]!)) {
        heard[slot]! += this.noise.strength < this.loudness ? MUFFLED : CLEAR
      }
      at++
    }
    ends[group] = end
  }

  /** A noise without a source passes any team filter. */
  private detects(row: number): boolean {
    const { memories, teams } = this.parts
    const mask = memories.sensesOf(row).detects[HEARING]!
    return mask !== 0 && (this.source < 0 || teams.passes(mask, memories.table.entities[row]!, this.source))
  }

  /** Whether the listener hears the noise, and has heard no other from its source in this tick. */
  private tell(row: number): boolean {
    const { memories, position } = this.parts
    const { noise, ear, origin } = this
    const listener = memories.table.entities[row]!
    const { range } = memories.sensesOf(row)
    position.read(listener, ear)
    const dx = ear.x - origin.x
    const dy = ear.y - origin.y
    const dh = ear.height - origin.height
    const squared = dx * dx + dy * dy + dh * dh
    noise.strength = this.loudness
    const reach = range * noise.strength
    if (!(squared <= reach * reach) || listener === this.source || !this.detects(row)) return false
    if (this.muffle !== undefined) {
      this.applyMuffle(listener)
      const left = range * noise.strength
      if (noise.strength === 0 || squared > left * left) return false
    }
    return memories.remember(row, noise)
  }

  private applyMuffle(listener: number): void {
    const { muffle, source } = this
    const { position } = this.parts
    const from = position.export(this.origin, this.from)
    const share = muffle!(from, position.export(this.ear, this.to), listener, source < 0 ? null : source)
    if (!(typeof share === 'number' && share >= 0 && share <= 1)) {
      throw new PicketError(`muffle must return a number from 0 to 1, got ${describe(share)}`)
    }
    this.noise.strength *= share
  }
}
