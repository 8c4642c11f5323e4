import type { Vec2 } from '../../core/math.js'

/** Each pair is compared with this many that follow it, in at most this many passes. */
const WINDOW = 48
const PASSES = 4

/**
 * Gives each walker a slot, as an index for each. It keeps the sum of the squared distances low, which keeps the group's
 * shape: those in front take the far slots, and few cross. The exact optimum would take cubic time.
 */
export function assignSlots(walkers: readonly Readonly<Vec2>[], slots: readonly Readonly<Vec2>[]): number[] {
  const pairs: { walker: number; slot: number }[] = []
  const split = (own: number[], theirs: number[]): void => {
    if (own.length === 1) pairs.push({ walker: own[0]!, slot: theirs[0]! })
    if (own.length <= 1) return
    const axis = spreadOf(slots, theirs, 'x') > spreadOf(slots, theirs, 'y') ? 'x' : 'y'
    const half = own.length >> 1
    own.sort((a, b) => walkers[a]![axis] - walkers[b]![axis])
    theirs.sort((a, b) => slots[a]![axis] - slots[b]![axis])
    split(own.slice(0, half), theirs.slice(0, half))
    split(own.slice(half), theirs.slice(half))
  }
  split([...walkers.keys()], [...slots.keys()])
  for (let pass = 0, hasSwapped = true; pass < PASSES && hasSwapped; pass++) {
    hasSwapped = false
    for (let i = 0; i < pairs.length; i++) {
      for (let j = i + 1; j < Math.min(pairs.length, i + 1 + WINDOW); j++) {
        const first = pairs[i]!
        const second = pairs[j]!
        if (!isCrossed(walkers[first.walker]!, walkers[second.walker]!, slots[first.slot]!, slots[second.slot]!))
          continue
        ;[first.slot, second.slot] = [second.slot, first.slot]
        hasSwapped = true
      }
    }
  }
  return pairs.sort((a, b) => a.walker - b.walker).map(({ slot }) => slot)
}

/** Whether two walkers lie in the opposite order to their slots. */
function isCrossed(a: Readonly<Vec2>, b: Readonly<Vec2>, slotA: Readonly<Vec2>, slotB: Readonly<Vec2>): boolean {
  return (a.x - b.x) * (slotA.x - slotB.x) + (a.y - b.y) * (slotA.y - slotB.y) < 0
}

function spreadOf(points: readonly Readonly<Vec2>[], indices: readonly number[], axis: 'x' | 'y'): number {
  let min = Infinity
  let max = -Infinity
  for (const index of indices) {
    min = Math.min(min, points[index]![axis])
    max = Math.max(max, points[index]![axis])
  }
  return max - min
}
