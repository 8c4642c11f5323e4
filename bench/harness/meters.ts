import { addComponent, observe, onRemove } from 'bitecs'
import type { Game } from './case.js'

/** What only Node or the browser can measure. Both run with `gc` exposed. */
export interface Heap {
  /** The heap and the array buffers, garbage included. */
  bytesInUse(): number
  /** What `work` adds to the heap, and what measuring that adds. */
  growthOver(work: () => void): number
}

/** Above this a collection takes long, and a stray page does not matter. */
const HUGE_HEAP = 100e6

export function nanosecondsOf(work: () => void): number {
  const start = performance.now()
  work()
  return (performance.now() - start) * 1e6
}

/** What the process holds once its garbage is gone. */
export function bytesHeld(heap: Heap): number {
  // Buffers and compiled code go a few collections late, and a sweep under way can add a page to any one reading.
  let least = Infinity
  for (let stalls = 0; stalls < (least > HUGE_HEAP ? 1 : 3); ) {
    gc!()
    const bytes = heap.bytesInUse()
    stalls = bytes < least - Math.max(4096, bytes / 2000) ? 0 : stalls + 1
    least = Math.min(least, bytes)
  }
  return least
}

/** Makes bitecs spend what it does on any observed component on every agent, such as Picket's `Behavior`. */
export function addOneTag({ world, agents }: Game): void {
  const tag = {}
  observe(world, onRemove(tag), () => {})
  for (const entity of agents) addComponent(world, entity, tag)
}

export function bytesAllocatedBy(heap: Heap, work: () => void): number {
  const measured = heap.growthOver(work)
  const ownShare = heap.growthOver(() => {})
  return Math.max(0, measured - ownShare)
}

/** The nearest-rank quantile. */
export function quantile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1]!
}
