import { checkedHeight } from '../spatial/axes.js'
import type { CellIndex } from '../spatial/cell-index.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { type SightRay, sightRayOf } from '../spatial/sight-ray.js'
import type { EntityHandles, SystemContext, Table } from '../system/index.js'
import type { PerceptionOptions } from './api.js'
import type { Awareness } from './awareness.js'
import { scatter } from './crowd-limit.js'
import { JUST_NOW, MEMORY, type MemoryStore, Perceiver, Stimulus } from './memory-store.js'
import { METER } from './meters.js'
import type { PerceptionParts } from './parts.js'
import { type Senses, SIGHT } from './profiles.js'
import { SightCandidates } from './sight-candidates.js'
import { SightScheduler } from './sight-scheduler.js'
import { TargetIndex } from './target-index.js'
import type { Teams } from './teams.js'
import { ViewCone } from './view-cone.js'

const Memory = MEMORY
const Meter = METER

/** Up to this many targets, trying each is quicker than working out cells. */
const FEW_TARGETS = 8
/** A look stops after this many blocked rays to the nearest targets, and as many again to the rest in rotation. */
const MAX_MISSES = 4

export class Sight {
  /** A row holds one number: how far above the target's position perceivers look. */
  readonly targets: Table
  readonly cone: ViewCone
  private readonly scheduler: SightScheduler
  private readonly handles: EntityHandles
  private readonly position: Plane
  private readonly teams: Teams
  private readonly memories: MemoryStore
  private readonly awareness: Awareness
  private readonly ray: SightRay | undefined
  private readonly targetHeight: number
  private readonly index: TargetIndex
  private readonly candidates: SightCandidates
  /** Where the perceiver looks: a target's position, raised by its height. */
  private readonly point = new Point()
  /** The same target, at its own position. */
  private readonly sighting = new Stimulus()

  constructor(context: SystemContext, parts: PerceptionParts, options: PerceptionOptions<string, string>) {
    const { position, memories } = parts
    this.scheduler = new SightScheduler(context, options)
    this.cone = new ViewCone(position, options.facing, memories.profiles)
    this.ray = sightRayOf(position, options.lineOfSight)
    this.targetHeight = checkedHeight(position, 'targetHeight', options.targetHeight)
    this.targets = context.table('targets', { height: position.heightField })
    this.handles = parts.handles
    this.position = position
    this.teams = parts.teams
    this.memories = memories
    this.awareness = parts.awareness
    this.index = new TargetIndex(parts, this.targets)
    this.candidates = new SightCandidates(parts, this.cone)
    Object.assign(this.sighting, { sense: SIGHT, height: 0, strength: 1, tag: 0 })
  }

  addTarget(entity: number, height: number | undefined): void {
    const above = height === undefined ? this.targetHeight : checkedHeight(this.position, 'addTarget: height', height)
    const row = this.targets.add(entity)
    this.targets.data[row] = above
  }

  tick(dt: number): void {
    const { memories, scheduler } = this
    this.index.expire()
    for (let nth = 0; ; nth++) {
      const row = scheduler.take(nth, memories.table.count, dt)
      if (row < 0) return
      const senses = memories.sensesOf(row)
      if (senses.maxSeen === 0) continue
      if (!(this.isUnaware(row, senses) && this.isFar(row, senses, this.index.gridFor(senses).index))) {
        this.look(row, senses)
      }
    }
  }

  private isUnaware(row: number, { buildsUp }: Senses): boolean {
    const { memories } = this
    if (memories.end(row) !== memories.first(row)) return false
    return !buildsUp || this.awareness.meters.table.rowOf(memories.table.entities[row]!) < 0
  }

  /** An early exit for the usual game, where most guards are far from the one player. */
  private isFar(row: number, { radius }: Senses, { count, xs, ys }: CellIndex): boolean {
    if (count > FEW_TARGETS) return false
    const entity = this.memories.table.entities[row]!
    const x = this.position.x[entity]!
    const y = this.position.y[entity]!
    for (let slot = 0; slot < count; slot++) {
      if (Math.abs(xs[slot]! - x) <= radius && Math.abs(ys[slot]! - y) <= radius) return false
    }
    return true
  }

  private look(row: number, senses: Senses): void {
    const canLook = this.cone.aim(this.memories.table.entities[row]!, senses)
    const glimpsed = senses.buildsUp ? this.updateGlimpsed(row, senses) : 0
    const room = senses.maxSeen - glimpsed - this.updateVisible(row, senses)
    if (!canLook || (room <= 0 && glimpsed === 0 && senses.policy === 'keep')) return
    const turn = this.scheduler.round + row
    this.candidates.gather(row, senses, this.index.gridFor(senses), turn)
    if (this.candidates.count === 0) return
    if (room > 0) this.examine(row, senses, room, turn)
    else this.replaceFurthest(row, senses)
  }

  /** Keeps or loses each target that is in sight, and returns how many are kept. */
  private updateVisible(row: number, senses: Senses): number {
    const { memories, sighting } = this
    const { data } = memories.table
    let kept = 0
    for (let at = memories.first(row), end = memories.end(row); at < end; at += Memory.width) {
      if (data[at + Memory.visible] === 0) continue
      if (this.isStillInView(row, senses, this.handles.entityOf(data[at + Memory.source]!) ?? -1, true)) {
        data[at + Memory.x] = sighting.x
        data[at + Memory.y] = sighting.y
        data[at + Memory.height] = sighting.height
        data[at + Memory.age] = JUST_NOW
        kept++
      } else this.lose(row, senses, at)
    }
    return kept
  }

  /** The same for the targets that are in view but not yet noticed. */
  private updateGlimpsed(row: number, senses: Senses): number {
    const { awareness, sighting } = this
    const { meters } = awareness
    const { data } = meters.table
    const perceiver = this.memories.table.entities[row]!
    const own = meters.table.rowOf(perceiver)
    let kept = 0
    for (let at = meters.first(own), end = meters.end(own); at < end; at += Meter.width) {
      if (data[at + Meter.rate]! <= 0) continue
      sighting.source = data[at + Meter.source]!
      if (this.isStillInView(row, senses, this.handles.entityOf(sighting.source) ?? -1, false)) {
        awareness.glimpse(perceiver, senses, sighting, this.cone.at, this.point)
        kept++
      } else awareness.fade(at, senses)
    }
    return kept
  }

  private isStillInView(row: number, senses: Senses, target: number, wasVisible: boolean): boolean {
    const { cone, point } = this
    if (!this.aimAt(target)) return false
    const dx = point.x - cone.at.x
    const dy = point.y - cone.at.y
    const dh = point.height - cone.at.height
    const radius = wasVisible ? senses.loseRadius : senses.radius
    if (!(dx * dx + dy * dy + dh * dh <= radius * radius && cone.faces(point))) return false
    const perceiver = this.memories.table.entities[row]!
    return this.teams.passes(senses.detects[SIGHT]!, perceiver, target) && this.isClear(row, target)
  }

  /** Casts a bounded number of rays. Far targets are tried in rotation, so that near, hidden ones cannot use up every look. */
  private examine(row: number, senses: Senses, room: number, turn: number): void {
    const { candidates } = this
    let misses = 0
    while (candidates.count > 0 && room > 0 && misses < MAX_MISSES) {
      if (this.notice(row, senses, candidates.take(candidates.nearest()))) room--
      else misses++
    }
    const { count } = candidates
    const { data } = this.memories.table
    const cursor = row * this.memories.width + Perceiver.nextCandidate
    // A sample has other members in each look, so a cursor could miss one every time.
    let next = candidates.isSample && count > 0 ? scatter(turn, count) : data[cursor]! | 0
    for (let tried = 0; tried < count && room > 0 && misses < 2 * MAX_MISSES; tried++) {
      next = (next + 1) % count
      if (this.notice(row, senses, candidates.entities[next]!)) room--
      else misses++
    }
    data[cursor] = count > MAX_MISSES ? next : 0
  }

  /**
   * A full view gives up its furthest glimpse for a nearer target, or else its furthest target in sight. Far ones would
   * otherwise hide a near one from the policy.
   */
  private replaceFurthest(row: number, senses: Senses): void {
    const { candidates, memories, awareness, point } = this
    const glimpse = awareness.furthestGlimpse(memories.table.entities[row]!, this.cone.at)
    const seen = glimpse < 0 ? memories.furthestVisible(row, this.cone.at, senses.policy === 'nearest') : -1
    if (glimpse < 0 && seen < 0) return
    const source =
      seen < 0 ? awareness.meters.table.data[glimpse + Meter.source]! : memories.table.data[seen + Memory.source]!
    if (!this.aimAt(this.handles.entityOf(source)!)) return
    const within = this.cone.at.distanceInSpace(point) / (1 + senses.margin)
    for (let misses = 0; candidates.count > 0 && misses < MAX_MISSES; misses++) {
      const nearest = candidates.nearest()
      if (!(candidates.distances[nearest]! < within * within)) return
      const target = candidates.take(nearest)
      if (!(this.aimAt(target) && this.isClear(row, target))) continue
      if (seen < 0) awareness.fade(glimpse, senses)
      else this.lose(row, senses, seen)
      this.admit(row, senses, target)
      return
    }
  }

  /** Brings a candidate into view, unless it is hidden. */
  private notice(row: number, senses: Senses, target: number): boolean {
    if (!(this.aimAt(target) && this.isClear(row, target))) return false
    this.admit(row, senses, target)
    return true
  }

  private admit(row: number, senses: Senses, target: number): void {
    const { memories, sighting } = this
    sighting.source = this.handles.handleOf(target)
    if (senses.buildsUp)
      this.awareness.glimpse(memories.table.entities[row]!, senses, sighting, this.cone.at, this.point)
    else memories.remember(row, sighting)
  }

  private lose(row: number, senses: Senses, memory: number): void {
    this.memories.loseSight(row, memory)
    if (senses.buildsUp) this.awareness.lose(this.memories.table.entities[row]!, senses, memory)
  }

  /** Sets `point` and the place in `sighting`. False for an entity that is no target, or has no position. */
  private aimAt(target: number): boolean {
    const { point, sighting } = this
    const targetRow = this.targets.rowOf(target)
    if (!(targetRow >= 0 && this.position.read(target, point))) return false
    sighting.x = point.x
    sighting.y = point.y
    sighting.height = point.height
    point.height += this.targets.data[targetRow]!
    return true
  }

  private isClear(row: number, target: number): boolean {
    const { ray } = this
    return ray === undefined || ray.isClear(this.cone.at, this.point, this.memories.table.entities[row]!, target)
  }
}
