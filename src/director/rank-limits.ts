import type { Plane } from '../spatial/plane.js'
import type { Table } from '../system/index.js'
import type { TopK } from './top-k.js'

/** Bounds the memory, at 16 MB. */
const MAX_REMEMBERED = 2 ** 22

/**
 * For each target, a rank that none of its k best exceeds: the worst, as they stand now, of the k rows that it picked last. Any
 * k enemies give a true limit, so stale rows cost only time, and snapshots need not hold them.
 */
export class RankLimits {
  /** By target row. Infinity if none is known, and -Infinity for a target that is nowhere. */
  limits: Float64Array = new Float64Array(0)
  private readonly share: number
  private readonly margin: number
  private wanted = 0
  /** By target row, `wanted` enemy rows, of which the first is -1 if there are none. */
  private picks = new Int32Array(0)

  constructor(share: number, margin: number) {
    this.share = share
    this.margin = margin
  }

  update(wanted: number, enemies: Table, targets: Table, position: Plane): void {
    if (this.limits.length < targets.count) this.limits = new Float64Array(2 * targets.count)
    const room = Math.min(targets.count * wanted, MAX_REMEMBERED)
    if (wanted !== this.wanted || this.picks.length < room) {
      if (this.picks.length < room) this.picks = new Int32Array(Math.min(2 * room, MAX_REMEMBERED))
      this.picks.fill(-1)
      this.wanted = wanted
    }
    for (let row = 0; row < targets.count; row++) this.limit(row, targets.entities[row]!, enemies, position)
  }

  remember(targetRow: number, { items, size }: TopK): void {
    const { picks, wanted } = this
    const first = targetRow * wanted
    if (first + wanted > picks.length) return
    if (size < wanted) picks[first] = -1
    else for (let i = 0; i < size; i++) picks[first + i] = items[i]!
  }

  private limit(targetRow: number, target: number, { entities, data, count }: Table, { x, y, heights }: Plane): void {
    const { picks, wanted, limits, share, margin } = this
    const targetX = x[target] ?? Number.NaN
    const targetY = y[target] ?? Number.NaN
    const targetHeight = heights === undefined ? 0 : (heights[target] ?? Number.NaN)
    const end = (targetRow + 1) * wanted
    limits[targetRow] = Number.isFinite(targetX + targetY + targetHeight) ? Infinity : -Infinity
    if (limits[targetRow] === -Infinity || end > picks.length) return
    let worst = -Infinity
    for (let at = end - wanted; at < end; at++) {
      const row = picks[at]!
      if (row < 0 || row >= count || entities[row] === target) return
      const enemy = entities[row]!
      const dx = x[enemy]! - targetX
      const dy = y[enemy]! - targetY
      const dh = heights === undefined ? 0 : heights[enemy]! - targetHeight
      const distance = Math.sqrt(dx * dx + dy * dy + dh * dh)
      if (!(distance < Infinity)) return
      worst = Math.max(worst, data[row] === 0 ? distance : distance * share - margin)
    }
    limits[targetRow] = worst
  }
}
