import { draw } from '../core/random.js'
import type { ExplainedItem } from './api.js'
import { Item, type ItemList } from './item-list.js'
import type { LinkedTest, Plan } from './plan.js'
import type { RunMode } from './query.js'
import { DESPAWNED, KEPT, OFF_MAP, type QueryRun } from './query-run.js'

/** Scores the items that passed every filter. `shares` gets each test's part, indexed like `run.values`. */
export function score(run: QueryRun, { tests }: Plan, shares?: Float64Array): void {
  const { items } = run
  const outcomes = run.outcomes.data
  for (let index = 0; index < items.count; index++) if (items.isGone(index)) outcomes[index] = DESPAWNED
  for (let i = 0; i < tests.length; i++) if (tests[i]!.weight !== 0) addShares(run, tests[i]!, tests.length, shares)
}

function addShares(
  { items, outcomes: { data: outcomes }, values: { data: values } }: QueryRun,
  test: LinkedTest,
  stride: number,
  shares?: Float64Array,
): void {
  const { shape, weight } = test
  // Values are halved so that `high - low` cannot overflow.
  const min = test.clampMin / 2
  const max = test.clampMax / 2
  const preferred = test.preferred / 2
  let low = test.isAbsolute ? 0 : Infinity
  let high = -Infinity
  for (let index = 0; index < items.count; index++) {
    const half = values[index * stride + test.index]! / 2
    if (outcomes[index] !== KEPT) continue
    if (half < low) low = half
    if (half > high) high = half
  }
  low = min > -Infinity ? min : Math.min(low, max)
  high = max < Infinity ? max : Math.max(high, min)
  const furthest = Math.max(preferred - low, high - preferred)
  for (let index = 0; index < items.count; index++) {
    const half = Math.max(min, Math.min(max, values[index * stride + test.index]! / 2))
    if (outcomes[index] !== KEPT || Number.isNaN(half)) continue
    let shaped = high > low ? (half - low) / (high - low) : 0
    if (!Number.isNaN(preferred)) shaped = furthest > 0 ? 1 - Math.abs(half - preferred) / furthest : 1
    if (shape === 'inverse') shaped = 1 - shaped
    else if (shape === 'square') shaped *= shaped
    else if (shape === 'squareRoot') shaped = Math.sqrt(shaped)
    else if (shape === 'constant') shaped = 1
    items.data[index * Item.width + Item.score]! += weight * shaped
    if (shares) shares[index * stride + test.index] = weight * shaped
  }
}

/** Puts the scored items that the mode asks for in `answer`. Ties go to the item generated first. */
export function choose(
  { items, outcomes: { data: outcomes } }: QueryRun,
  mode: RunMode,
  stream: Int32Array,
  answer: ItemList,
): void {
  const { data, count } = items
  let best = -Infinity
  for (let i = 0; i < count; i++) if (outcomes[i] === KEPT) best = Math.max(best, data[i * Item.width + Item.score]!)
  const share = mode === 'random95' ? 0.95 : mode === 'random75' ? 0.75 : 1
  // The threshold lies below the best score, even if that is negative.
  const threshold = mode === 'all' ? -Infinity : best * (best < 0 ? 2 - share : share)

  let candidates = 0
  for (let i = 0; i < count; i++)
    if (outcomes[i] === KEPT && data[i * Item.width + Item.score]! >= threshold) candidates++
  let skipped = share < 1 && candidates > 1 ? Math.floor(draw(stream, 0) * candidates) : 0
  answer.clear()
  for (let i = 0; i < count; i++) {
    if (outcomes[i] !== KEPT || data[i * Item.width + Item.score]! < threshold || skipped-- > 0) continue
    answer.addFrom(items, i)
    if (mode !== 'all') return
  }
}

/** Scores the items, and reports each test's value and share. */
export function explain(run: QueryRun, plan: Plan): ExplainedItem[] {
  const { items } = run
  const [outcomes, values] = [run.outcomes.data, run.values.data]
  const shares = new Float64Array(items.count * plan.tests.length)
  score(run, plan, shares)
  return Array.from(outcomes.subarray(0, items.count), (outcome, index) => {
    const item = items.itemAt(index)
    return {
      ...item,
      score: outcome === KEPT ? item.score : undefined,
      droppedBy:
        outcome === KEPT ? undefined : outcome === OFF_MAP ? 'map' : outcome === DESPAWNED ? 'despawn' : outcome,
      tests: plan.tests.map((test) => {
        const at = index * plan.tests.length + test.index
        return { type: test.type, value: Number.isNaN(values[at]) ? undefined : values[at]!, share: shares[at]! }
      }),
    }
  })
}
