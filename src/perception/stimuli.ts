import { isEntityId } from '../core/arrays.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import { checkedNumber } from '../core/settings.js'
import { CellIndex } from '../spatial/cell-index.js'
import { Point } from '../spatial/point.js'
import { offsetsOf, type Queue, type SystemContext } from '../system/index.js'
import type { DamageStimulus, NoiseStimulus, ReportedStimulus } from './api.js'
import type { Events } from './events.js'
import { Stimulus } from './memory-store.js'
import type { PerceptionParts } from './parts.js'
import { DAMAGE, HEARING } from './profiles.js'
import type { Tags } from './tags.js'

const PENDING = {
  perceiver: 'entity',
  source: 'entity',
  sense: 'number',
  x: 'number',
  y: 'number',
  height: 'number',
  strength: 'number',
  tag: 'number',
} as const
const Pending = offsetsOf(PENDING)

/** Up to this many noises in a tick, asking every perceiver is quicker than sorting them into cells. */
const FEW_NOISES = 2

const NOISE_FIELDS = ['position', 'loudness', 'source', 'tag']
const DAMAGE_FIELDS = ['source', 'amount', 'position']
const REPORT_FIELDS = ['source', 'position', 'strength', 'tag']

/** What a game reports, kept until the next tick and then handed to those who sense it. */
export class Stimuli {
  private readonly noises: Queue
  /** Those for one perceiver each. */
  private readonly reports: Queue
  private readonly tags: Tags
  private readonly parts: PerceptionParts
  private readonly longestRange: number
  private readonly listeners: CellIndex
  private readonly stimulus = new Stimulus()
  private readonly point = new Point()

  constructor(context: SystemContext, parts: PerceptionParts, { senseField }: Events, tags: Tags) {
    const fields = { ...PENDING, height: parts.position.heightField, sense: senseField, tag: tags.field }
    this.tags = tags
    this.parts = parts
    this.noises = context.queue('noises', fields)
    this.reports = context.queue('reports', fields)
    this.longestRange = Math.max(...parts.memories.profiles.map(({ range }) => range || 0))
    this.listeners = new CellIndex(this.longestRange || 1)
  }

  noise(noise: NoiseStimulus): void {
    checkFields('noise', noise, NOISE_FIELDS)
    const { position, loudness = 1, source, tag } = noise
    this.parts.position.take('position', position, this.point)
    if (!(Number.isFinite(loudness) && loudness >= 0)) checkedNumber('loudness', loudness, { min: 0 })
    this.stimulus.strength = loudness
    this.stimulus.tag = this.tags.numberOf(tag)
    this.stimulus.source = this.sourceOf(source)
    if (loudness > 0) this.enqueue(this.noises, HEARING, null)
  }

  damage(victim: number, damage: DamageStimulus): void {
    checkFields('damage', damage, DAMAGE_FIELDS)
    const { source, amount = 1, position } = damage
    const { point, stimulus, parts } = this
    if (position !== undefined) parts.position.take('position', position, point)
    if (!Number.isFinite(amount)) checkedNumber('amount', amount)
    stimulus.strength = amount
    stimulus.tag = 0
    stimulus.source = this.sourceOf(source)
    const isPlaced =
      (position !== undefined && point.isFinite()) || (stimulus.source !== 0 && parts.position.read(source!, point))
    if (!isPlaced) parts.position.read(victim, point)
    if (parts.memories.table.rowOf(victim) >= 0) this.enqueue(this.reports, DAMAGE, victim)
  }

  report(sense: number, perceiver: number, report: ReportedStimulus): void {
    checkFields('report', report, REPORT_FIELDS)
    const { source, position, strength = 1, tag } = report
    this.parts.position.take('position', position, this.point)
    if (!Number.isFinite(strength)) checkedNumber('strength', strength)
    this.stimulus.strength = strength
    this.stimulus.tag = this.tags.numberOf(tag)
    this.stimulus.source = this.sourceOf(source)
    if (this.parts.memories.table.rowOf(perceiver) >= 0) this.enqueue(this.reports, sense, perceiver)
  }

  deliver(): void {
    if (this.noises.end > 0 && this.longestRange > 0) this.spreadNoises()
    this.noises.clear()
    if (this.reports.end > 0) this.handOutReports()
    this.reports.clear()
  }

  private sourceOf(entity: unknown): number {
    if (entity === undefined || entity === null || isEntityId(entity)) return this.parts.handles.handleOf(entity)
    throw new PicketError(`source must be an entity id or null, got ${describe(entity)}`)
  }

  /** Queues `stimulus`, at `point`. */
  private enqueue(queue: Queue, sense: number, perceiver: number | null): void {
    const { point } = this
    if (!point.isFinite()) return
    const at = queue.push()
    const { data } = queue
    data[at + Pending.perceiver] = this.parts.handles.handleOf(perceiver)
    data[at + Pending.source] = this.stimulus.source
    data[at + Pending.sense] = sense
    data[at + Pending.x] = point.x
    data[at + Pending.y] = point.y
    data[at + Pending.height] = point.height
    data[at + Pending.strength] = this.stimulus.strength
    data[at + Pending.tag] = this.stimulus.tag
  }

  /** A source that has gone since, such as a grenade, leaves a stimulus without one. */
  private read({ data }: Queue, at: number): void {
    const { stimulus } = this
    stimulus.source = this.parts.handles.live(data[at + Pending.source]!)
    stimulus.sense = data[at + Pending.sense]! | 0
    stimulus.x = data[at + Pending.x]!
    stimulus.y = data[at + Pending.y]!
    stimulus.height = data[at + Pending.height]!
    stimulus.strength = data[at + Pending.strength]!
    stimulus.tag = data[at + Pending.tag]!
  }

  private spreadNoises(): void {
    const { noises, listeners, stimulus, point } = this
    const { position, memories } = this.parts
    const { entities, count } = memories.table
    const areFew = noises.end <= FEW_NOISES * Pending.width
    if (!areFew) listeners.rebuild(entities, count, position.x, position.y)
    for (let at = 0; at < noises.end; at += Pending.width) {
      this.read(noises, at)
      point.x = stimulus.x
      point.y = stimulus.y
      listeners.radius = this.longestRange * stimulus.strength
      const { x, y, heights } = position
      const furthest = listeners.radius * listeners.radius
      for (let i = 0, asked = areFew ? count : listeners.collect(point); i < asked; i++) {
        const row = areFew ? i : listeners.ranks[listeners.found[i]!]!
        const dx = x[entities[row]!]! - stimulus.x
        const dy = y[entities[row]!]! - stimulus.y
        if (!(dx * dx + dy * dy <= furthest)) continue
        const dh = heights === undefined ? 0 : heights[entities[row]!]! - stimulus.height
        const reach = memories.sensesOf(row).range * stimulus.strength
        if (dx * dx + dy * dy + dh * dh <= reach * reach) this.offer(row)
      }
    }
  }

  private handOutReports(): void {
    const { reports } = this
    const { handles, memories } = this.parts
    for (let at = 0; at < reports.end; at += Pending.width) {
      const row = memories.table.rowOf(handles.entityOf(reports.data[at + Pending.perceiver]!) ?? -1)
      this.read(reports, at)
      if (row >= 0) this.offer(row)
    }
  }

  /** Nobody senses itself, and a stimulus without a source passes any team filter. */
  private offer(row: number): void {
    const { handles, memories, teams } = this.parts
    const detects = memories.sensesOf(row).detects[this.stimulus.sense]!
    const perceiver = memories.table.entities[row]!
    const source = handles.entityOf(this.stimulus.source)
    if (detects === 0 || source === perceiver) return
    if (source === null || teams.passes(detects, perceiver, source)) memories.remember(row, this.stimulus)
  }
}

/** `checkOptions`, without allocating where all is well. */
function checkFields(owner: string, fields: object, known: readonly string[]): void {
  if (typeof fields !== 'object' || fields === null) checkOptions(owner, fields, known)
  for (const name in fields) if (!known.includes(name)) checkOptions(owner, fields, known)
}
