import { GCProfiler, getHeapStatistics } from 'node:v8'
import type { Heap } from '../harness/meters.js'

/** Dropping old bytecode would count as memory that was given back. */
export const V8_FLAGS: readonly string[] = ['--expose-gc', '--no-flush-bytecode']

export const nodeHeap: Heap = {
  bytesInUse() {
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    return heapUsed + arrayBuffers
  },
  growthOver(work) {
    const profiler = new GCProfiler()
    profiler.start()
    const before = getHeapStatistics().used_heap_size
    work()
    let growth = getHeapStatistics().used_heap_size - before
    for (const { beforeGC, afterGC } of profiler.stop().statistics) {
      growth += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize
    }
    return growth
  },
}
