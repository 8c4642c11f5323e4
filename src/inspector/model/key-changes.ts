import { isSame } from './capture.js'
import { formatValue } from './format.js'
import type { KeyInfo, KeyValue } from './timeline.js'

/** A vector or a fraction must be unchanged for this many ticks before its next change is listed as an event. */
const QUIET_TICKS = 30

/** A key's changes in quick succession. */
interface Burst {
  /** The value that its first change gave. */
  readonly listed: KeyValue
  /** The tick of its latest change. */
  tick: number
}

interface KeyChange {
  /** It may be an earlier one, since a burst is known to be over only afterwards. */
  readonly tick: number
  readonly text: string
}

/**
 * Lists the changes of one tree's keys. A key that keeps changing, as a position does, is listed when it starts to and
 * where it comes to rest, so that each line starts from the value that the one before ended with.
 */
export class KeyChanges {
  private readonly keys: readonly KeyInfo[]
  private readonly bursts: (Burst | undefined)[] = []

  constructor(keys: readonly KeyInfo[]) {
    this.keys = keys
  }

  /** `ticksPerTurn` is how long a throttled agent leaves its keys alone anyway. */
  compare(last: readonly KeyValue[], values: readonly KeyValue[], tick: number, ticksPerTurn: number): KeyChange[] {
    const changes: KeyChange[] = []
    for (let i = 0; i < values.length; i++) {
      const key = this.keys[i]!
      const before = last[i]!
      const now = values[i]!
      const burst = this.bursts[i]
      if (!isSame(before, now)) {
        if (burst) burst.tick = tick
        else {
          this.bursts[i] = { listed: now, tick }
          changes.push({ tick, text: describe(key, before, now) })
        }
      } else if (burst && tick - burst.tick >= (isSmooth(key, now) ? QUIET_TICKS + ticksPerTurn : 1)) {
        this.bursts[i] = undefined
        if (!isSame(burst.listed, now)) changes.push({ tick: burst.tick, text: describe(key, burst.listed, now) })
      }
    }
    return changes
  }
}

function isSmooth({ kind }: KeyInfo, value: KeyValue): boolean {
  return kind === 'vector' || (typeof value === 'number' && !Number.isInteger(value))
}

function describe(key: KeyInfo, before: KeyValue, now: KeyValue): string {
  return `${key.name}: ${formatValue(key, before)} → ${formatValue(key, now)}`
}
