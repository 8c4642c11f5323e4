import type { Axes } from '../spatial/axes.js'
import type { SystemContext } from '../system/index.js'
import type { Stimulus } from './memory-store.js'
import { METER, Meters } from './meters.js'

const Meter = METER

/** Seconds after a source's last hit in which its total falls to nothing. */
export const DAMAGE_SECONDS = 5

/** The damage that each source has lately done to a perceiver. A memory holds only the last hit. */
export class RecentDamage {
  readonly meters: Meters

  constructor(context: SystemContext, axes: Axes, capacity: number) {
    this.meters = new Meters(context, 'recentDamage', axes, capacity)
  }

  add(victim: number, hit: Stimulus): void {
    if (hit.source === 0 || hit.strength <= 0) return
    const at = this.meters.open(victim, hit.source)
    const { data } = this.meters.table
    data[at + Meter.level]! += hit.strength
    data[at + Meter.rate] = -data[at + Meter.level]! / DAMAGE_SECONDS
  }

  tick(dt: number): void {
    for (let row = this.meters.table.count - 1; row >= 0; row--) this.meters.advance(row, dt)
  }
}
