import { checkedHeight } from '../spatial/axes.js'
import { CellIndex } from '../spatial/cell-index.js'
import type { Plane } from '../spatial/plane.js'
import { Point } from '../spatial/point.js'
import { type SightRay, sightRayOf } from '../spatial/sight-ray.js'
import type { EntityHandles, SystemContext, Table } from '../system/index.js'
import type { PerceptionOptions } from './api.js'
import { JUST_NOW, MEMORY, type MemoryStore, Perceiver, Stimulus } from './memory-store.js'
import type { PerceptionParts } from './parts.js'
import { type Senses, SIGHT } from './profiles.js'
import { SightScheduler } from './sight-scheduler.js'
import type { Teams } from './teams.js'
import { ViewCone } from './view-cone.js'

const Memory = MEMORY

/** Up to this many targets, trying each is quicker than working out cells. */
const FEW_TARGETS = 8
/** A look stops after this many blocked rays to the nearest targets, and as many again to the rest in rotation. */
const MAX_MISSES = 4

export class Sight {
  /** A row is how far above the target's position perceivers look. */
  readonly targets: Table
  private readonly scheduler: SightScheduler
  readonly cone: ViewCone
  private readonly handles: EntityHandles
  private readonly position: Plane
  private readonly teams: Teams
  private readonly memories: MemoryStore
  private readonly ray: SightRay | undefined
  private readonly targetHeight: number
  private readonly index: CellIndex
  /** Where the perceiver looks: a target's position, raised by its height. */
  private readonly point = new Point()
  private readonly sighting = new Stimulus()
  /** The index's slots that are in the cone but not yet in sight, and their squared distances. */
  private candidates = new Int32Array(0)
  private distances = new Float64Array(0)

  constructor(
    context: SystemContext,
    { handles, position, teams, memories }: PerceptionParts,
    options: PerceptionOptions<string, string>,
  ) {
    this.scheduler = new SightScheduler(context, options)
    this.cone = new ViewCone(position, options.facing, memories.profiles)
    this.ray = sightRayOf(position, options.lineOfSight)
    this.targetHeight = checkedHeight(position, 'targetHeight', options.targetHeight)
    this.targets = context.table('targets', { height: position.heightField })
    this.handles = handles
    this.position = position
    this.teams = teams
    this.memories = memories
    this.index = new CellIndex(Math.max(...memories.profiles.map(({ radius }) => radius || 0)) || 1)
    Object.assign(this.sighting, { sense: SIGHT, height: 0, strength: 1, tag: 0 })
  }

  addTarget(entity: number, height: number | undefined): void {
    const above = height === undefined ? this.targetHeight : checkedHeight(this.position, 'addTarget: height', height)
    const row = this.targets.add(entity)
    this.targets.data[row] = above
  }

  tick(dt: number): void {
    const { memories, scheduler } = this
    for (let nth = 0; ; nth++) {
      const row = scheduler.take(nth, memories.table.count, dt)
      if (row < 0) return
      if (nth === 0) this.indexTargets()
      const senses = memories.sensesOf(row)
      if (senses.maxSeen === 0) continue
      const hasNoMemories = memories.end(row) === memories.first(row)
      if (!(hasNoMemories && this.isFarFromTargets(row, senses))) this.look(row, senses)
    }
  }

  private indexTargets(): void {
    const { index, targets, position } = this
    index.rebuild(targets.entities, targets.count, position.x, position.y, position.heights)
    if (index.hasHeights) this.raiseTargets()
    if (this.candidates.length >= index.count) return
    this.candidates = new Int32Array(index.found.length)
    this.distances = new Float64Array(index.found.length)
  }

  private raiseTargets(): void {
    const { count, heights, ranks } = this.index
    const { data } = this.targets
    for (let slot = 0; slot < count; slot++) heights[slot]! += data[ranks[slot]!]!
  }

  /** An early exit for the usual game, where most guards are far from the one player. */
  private isFarFromTargets(row: number, { radius }: Senses): boolean {
    const { count, xs, ys } = this.index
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
    const room = senses.maxSeen - this.updateVisible(row, senses)
    if (!canLook || room <= 0) return
    const count = this.gather(row, senses)
    if (count > 0) this.examine(row, count, room)
  }

  /** Keeps or loses each target that is in sight, and returns how many are kept. */
  private updateVisible(row: number, senses: Senses): number {
    const { memories, cone, point } = this
    const { data, entities } = memories.table
    let kept = 0
    for (let at = memories.first(row), end = memories.end(row); at < end; at += Memory.width) {
      if (data[at + Memory.visible] === 0) continue
      const target = this.handles.entityOf(data[at + Memory.source]!) ?? -1
      const targetRow = this.targets.rowOf(target)
      const isPlaced = targetRow >= 0 && this.position.read(target, point)
      const { height } = point
      if (isPlaced) point.height += this.targets.data[targetRow]!
      const dx = point.x - cone.at.x
      const dy = point.y - cone.at.y
      const dh = point.height - cone.at.height
      const isInView =
        isPlaced && dx * dx + dy * dy + dh * dh <= senses.loseRadius * senses.loseRadius && cone.faces(point)
      if (isInView && this.teams.passes(senses.detects[SIGHT]!, entities[row]!, target) && this.isClear(row, target)) {
        data[at + Memory.x] = point.x
        data[at + Memory.y] = point.y
        data[at + Memory.height] = height
        data[at + Memory.age] = JUST_NOW
        kept++
      } else memories.loseSight(row, at)
    }
    return kept
  }

  /** Fills `candidates`, and returns how many there are. */
  private gather(row: number, senses: Senses): number {
    const { memories, index, cone, point, candidates, distances } = this
    const perceiver = memories.table.entities[row]!
    index.radius = senses.radius
    let count = 0
    for (let i = 0, found = index.collect(cone.at); i < found; i++) {
      const slot = index.found[i]!
      const target = index.entities[slot]!
      index.read(slot, point)
      if (target === perceiver || !cone.faces(point)) continue
      if (!this.teams.passes(senses.detects[SIGHT]!, perceiver, target)) continue
      if (memories.sees(row, this.handles.handleOf(target))) continue
      const dx = point.x - cone.at.x
      const dy = point.y - cone.at.y
      const dh = point.height - cone.at.height
      candidates[count] = slot
      distances[count++] = dx * dx + dy * dy + dh * dh
    }
    return count
  }

  /** Casts a bounded number of rays. Far targets are tried in rotation, so that near, hidden ones cannot use up every look. */
  private examine(row: number, count: number, room: number): void {
    let misses = 0
    while (count > 0 && room > 0 && misses < MAX_MISSES) {
      if (this.notice(row, this.takeNearest(count--))) room--
      else misses++
    }
    const { data } = this.memories.table
    const cursor = row * this.memories.width + Perceiver.nextCandidate
    let next = data[cursor]! | 0
    for (let tried = 0; tried < count && room > 0 && misses < 2 * MAX_MISSES; tried++) {
      next = (next + 1) % count
      if (this.notice(row, this.candidates[next]!)) room--
      else misses++
    }
    data[cursor] = count > MAX_MISSES ? next : 0
  }

  private takeNearest(count: number): number {
    const { candidates, distances } = this
    let nearest = 0
    for (let i = 1; i < count; i++) if (distances[i]! < distances[nearest]!) nearest = i
    const slot = candidates[nearest]!
    candidates[nearest] = candidates[count - 1]!
    distances[nearest] = distances[count - 1]!
    return slot
  }

  /** Brings a candidate into sight, unless it is hidden. */
  private notice(row: number, slot: number): boolean {
    const { index, point, sighting } = this
    const target = index.entities[slot]!
    index.read(slot, point)
    if (!this.isClear(row, target)) return false
    sighting.source = this.handles.handleOf(target)
    sighting.x = point.x
    sighting.y = point.y
    if (index.hasHeights) sighting.height = this.position.heights![target]!
    this.memories.remember(row, sighting)
    return true
  }

  private isClear(row: number, target: number): boolean {
    const { ray } = this
    return ray === undefined || ray.isClear(this.cone.at, this.point, this.memories.table.entities[row]!, target)
  }
}
