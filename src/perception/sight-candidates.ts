import type { CellIndex } from '../spatial/cell-index.js'
import { Point } from '../spatial/point.js'
import type { CellGroups } from './cell-groups.js'
import type { PerceptionParts } from './parts.js'
import { type Senses, SIGHT } from './profiles.js'
import type { ViewCone } from './view-cone.js'

/** Up to this many targets in the cells round the eye, trying each is quicker than going by team. */
const FEW_COVERED = 64

/** The targets in one look's cone that the perceiver does not have in view yet. Rays decide among them. */
export class SightCandidates {
  count = 0
  entities: Int32Array = new Int32Array(0)
  /** Squared, from the eye. */
  distances: Float64Array = new Float64Array(0)
  /** Whether some of a crowd were left for later looks. */
  isSample = false
  private readonly parts: PerceptionParts
  private readonly cone: ViewCone
  private readonly point = new Point()

  constructor(parts: PerceptionParts, cone: ViewCone) {
    this.parts = parts
    this.cone = cone
  }

  gather(row: number, senses: Senses, grid: CellGroups, turn: number): void {
    const { index } = grid
    const { runs } = index
    if (this.entities.length < index.count) this.reserve(index.found.length)
    this.count = 0
    this.isSample = false
    index.radius = senses.radius
    const end = 2 * index.cover(this.cone.at)
    let covered = 0
    for (let i = 0; i < end; i += 2) covered += runs[i + 1]! - runs[i]!
    if (covered > this.parts.crowdLimit.targets || covered > FEW_COVERED) this.gatherCrowd(row, senses, grid, turn)
    else
      for (let i = 0; i < end; i += 2)
        for (let slot = runs[i]!; slot < runs[i + 1]!; slot++) this.offer(row, senses, index, slot, false)
  }

  /** Its place in `entities`. */
  nearest(): number {
    const { distances, count } = this
    let nearest = 0
    for (let i = 1; i < count; i++) if (distances[i]! < distances[nearest]!) nearest = i
    return nearest
  }

  /** Removes a candidate, and returns its entity. */
  take(place: number): number {
    const { entities, distances } = this
    const entity = entities[place]!
    entities[place] = entities[--this.count]!
    distances[place] = distances[this.count]!
    return entity
  }

  /** Of a large group it takes every nth member, from a start that moves on by one with each `turn`. */
  private gatherCrowd(row: number, senses: Senses, grid: CellGroups, turn: number): void {
    const { teams, memories, crowdLimit } = this.parts
    const { index, slots } = grid
    const perceiver = memories.table.entities[row]!
    for (let i = 0, groups = grid.near(this.cone.at); i < groups; i++) {
      const group = grid.found[i]!
      const isUniform = grid.isUniform[group] === 1
      if (isUniform && !teams.passes(senses.detects[SIGHT]!, perceiver, index.entities[slots[group]!]!)) continue
      const end = grid.ends[group]!
      const step = Math.ceil((end - group) / crowdLimit.targets) | 0
      if (step > 1) this.isSample = true
      for (let at = group + (turn % step); at < end; at += step) this.offer(row, senses, index, slots[at]!, isUniform)
    }
    if (this.isSample) crowdLimit.warn()
  }

  private offer(row: number, senses: Senses, index: CellIndex, slot: number, isDetected: boolean): void {
    const { cone } = this
    const dx = index.xs[slot]! - cone.at.x
    const dy = index.ys[slot]! - cone.at.y
    const dh = index.hasHeights ? index.heights[slot]! - cone.at.height : 0
    const squared = dx * dx + dy * dy + dh * dh
    if (!(squared <= senses.radius * senses.radius && cone.faces(index.read(slot, this.point)))) return
    if (!this.isNew(row, senses, index.entities[slot]!, isDetected)) return
    this.entities[this.count] = index.entities[slot]!
    this.distances[this.count++] = squared
  }

  private isNew(row: number, senses: Senses, target: number, isDetected: boolean): boolean {
    const { teams, memories, handles, awareness } = this.parts
    const perceiver = memories.table.entities[row]!
    if (target === perceiver || !(isDetected || teams.passes(senses.detects[SIGHT]!, perceiver, target))) return false
    const source = handles.handleOf(target)
    return !memories.sees(row, source) && !(senses.buildsUp && awareness.isGlimpsed(perceiver, source))
  }

  private reserve(length: number): void {
    this.entities = new Int32Array(length)
    this.distances = new Float64Array(length)
  }
}
