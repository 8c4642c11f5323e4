// The page of one trial.
import { answerRequests } from '../harness/answer.js'

/** Chromium's own. It counts array buffers, and is exact with `--enable-precise-memory-info`. */
const bytesInUse = (): number =>
  (performance as unknown as { memory: { usedJSHeapSize: number } }).memory.usedJSHeapSize

/** A page hears nothing of collections, so this is too low for work that fills the young generation. */
function growthOver(work: () => void): number {
  gc!({ type: 'minor' })
  const before = bytesInUse()
  work()
  return bytesInUse() - before
}

if (!crossOriginIsolated) throw new Error('the page is not cross-origin isolated, so its clock is too coarse')
Object.assign(globalThis, { answer: answerRequests({ bytesInUse, growthOver }) })
