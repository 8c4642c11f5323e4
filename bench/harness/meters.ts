import { GCProfiler, getHeapStatistics } from 'node:v8'
import { addComponent, observe, onRemove } from 'bitecs'
import type { Game } from './case.js'

export function nanosecondsOf(work: () => void): number {
  const start = performance.now()
  work()
  return (performance.now() - start) * 1e6
}

/** What the process holds once its garbage is gone. */
export function bytesHeld(): number {
  // Buffers and compiled code go a few collections late, and a sweep under way can add a page to any one reading.
  let least = Infinity
  for (let stalls = 0; stalls < 3; ) {
    gc!()
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    stalls = heapUsed + arrayBuffers < least - 4096 ? 0 : stalls + 1
    least = Math.min(least, heapUsed + arrayBuffers)
  }
  return least
}

/** What bitecs itself spends on an observed component on every agent, such as Picket's `Behavior`. */
export function bytesOfOneTag({ world, agents }: Game): number {
  const tag = {}
  const before = bytesHeld()
  observe(world, onRemove(tag), () => {})
  for (const entity of agents) addComponent(world, entity, tag)
  return bytesHeld() - before
}

/** Heap bytes that `work` allocates, whether or not they are collected meanwhile. */
export function bytesAllocatedBy(work: () => void): number {
  const measured = heapGrowthOver(work)
  const ownShare = heapGrowthOver(() => {})
  return measured - ownShare
}

function heapGrowthOver(work: () => void): number {
  const profiler = new GCProfiler()
  profiler.start()
  const before = getHeapStatistics().used_heap_size
  work()
  let growth = getHeapStatistics().used_heap_size - before
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    growth += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize
  }
  return growth
}

/** The nearest-rank quantile. */
export function quantile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1]!
}
