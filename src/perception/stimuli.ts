import { isEntityId } from '../core/arrays.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import { checkedNumber } from '../core/settings.js'
import { Point } from '../spatial/point.js'
import type { Queue, SystemContext } from '../system/index.js'
import type { DamageStimulus, NoiseStimulus, ReportedStimulus } from './api.js'
import type { Events } from './events.js'
import type { Hearing } from './hearing.js'
import { Stimulus } from './memory-store.js'
import type { PerceptionParts } from './parts.js'
import { PENDING, PENDING_FIELDS, readPending } from './pending.js'
import { DAMAGE, HEARING } from './profiles.js'
import type { Tags } from './tags.js'
import { FRIEND } from './teams.js'

const Pending = PENDING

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
  private readonly hearing: Hearing
  private readonly stimulus = new Stimulus()
  private readonly point = new Point()

  constructor(context: SystemContext, parts: PerceptionParts, { senseField }: Events, tags: Tags, hearing: Hearing) {
    const fields = {
      ...PENDING_FIELDS,
      height: parts.position.heightField,
      sense: senseField,
      tag: tags.field,
      attitude: { max: FRIEND },
    }
    this.tags = tags
    this.parts = parts
    this.noises = context.queue('noises', fields)
    this.reports = context.queue('reports', fields)
    this.hearing = hearing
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
    this.hearing.spread(this.noises)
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
    const { handles, teams } = this.parts
    const source = handles.entityOf(this.stimulus.source)
    // Taken now, so that a blow just before a truce is not mistaken for friendly fire.
    const attitude = perceiver === null || source === null ? 0 : teams.between(teams.of(perceiver), teams.of(source))
    const at = queue.push()
    const { data } = queue
    data[at + Pending.perceiver] = handles.handleOf(perceiver)
    data[at + Pending.source] = this.stimulus.source
    data[at + Pending.sense] = sense
    data[at + Pending.x] = point.x
    data[at + Pending.y] = point.y
    data[at + Pending.height] = point.height
    data[at + Pending.strength] = this.stimulus.strength
    data[at + Pending.tag] = this.stimulus.tag
    data[at + Pending.attitude] = attitude
  }

  private handOutReports(): void {
    const { reports } = this
    const { handles, memories } = this.parts
    for (let at = 0; at < reports.end; at += Pending.width) {
      const row = memories.table.rowOf(handles.entityOf(reports.data[at + Pending.perceiver]!) ?? -1)
      readPending(reports, at, handles, this.stimulus)
      if (row >= 0) this.offer(row)
    }
  }

  /** Nobody senses itself, and a stimulus without a source passes any team filter. */
  private offer(row: number): void {
    const { stimulus } = this
    const { handles, memories, teams, recentDamage } = this.parts
    const senses = memories.sensesOf(row)
    const detects = senses.detects[stimulus.sense]!
    const perceiver = memories.table.entities[row]!
    const source = handles.entityOf(stimulus.source)
    if (detects === 0 || source === perceiver || (source !== null && !teams.passes(detects, perceiver, source))) return
    if (stimulus.sense === DAMAGE && senses.countsDamage) recentDamage.add(perceiver, stimulus)
    memories.remember(row, stimulus)
  }
}

/** `checkOptions`, without allocating where all is well. */
function checkFields(owner: string, fields: object, known: readonly string[]): void {
  if (typeof fields !== 'object' || fields === null) checkOptions(owner, fields, known)
  for (const name in fields) if (!known.includes(name)) checkOptions(owner, fields, known)
}
