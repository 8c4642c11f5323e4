import { isRecord } from './data.js'
import { mix } from './random.js'

/** No character has this code. */
const END = 0x10000
const nextLow = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193)
const nextHigh = (hash: number, code: number): number => Math.imul(((hash << 13) | (hash >>> 19)) ^ code, 0x5bd1e995)

/** A 64-bit hash in hex, independent of the order of an object's fields. It is not cryptographic. */
export function hashOf(data: unknown): string {
  let low = 0x811c9dc5 | 0
  let high = 0x2545f491
  const feed = (text: string): void => {
    // In variables of its own, since the shared ones live on the heap.
    let a = low | 0
    let b = high | 0
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i)
      a = nextLow(a, code)
      b = nextHigh(b, code)
    }
    low = nextLow(a, END)
    high = nextHigh(b, END)
  }
  const walk = (value: unknown): void => {
    if (Array.isArray(value)) {
      feed(`[${value.length}`)
      value.forEach(walk)
    } else if (isRecord(value)) {
      const names = Object.keys(value).sort()
      feed(`{${names.length}`)
      for (const name of names) {
        feed(name)
        walk(value[name])
      }
    } else {
      feed(typeof value)
      feed(String(value))
    }
  }
  walk(data)
  return [mix(high ^ mix(low)), mix(low)].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('')
}
