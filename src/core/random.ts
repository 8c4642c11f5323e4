// A stream is one 32-bit counter that steps by the golden ratio; a draw is the counter, scrambled.
export const STEP: number = 0x9e3779b9 | 0
export const FIRST_MIXER = 0x21f0aaad
export const SECOND_MIXER = 0x735a2d97

export function mix(word: number): number {
  const a = Math.imul(word ^ (word >>> 16), FIRST_MIXER)
  const b = Math.imul(a ^ (a >>> 15), SECOND_MIXER)
  return b ^ (b >>> 15)
}

/** Where stream number `index` of a seed starts. */
export function streamStart(seed: number, index: number): number {
  return mix(mix(seed ^ mix(Math.floor(seed / 2 ** 32)) ^ STEP) + index)
}

/** The next number in [0, 1) from the stream stored at `streams[at]`. */
export function draw(streams: Int32Array, at: number): number {
  const counter = (streams[at]! + STEP) | 0
  streams[at] = counter
  return (mix(counter) >>> 0) / 2 ** 32
}

/** A seeded source of numbers in [0, 1), the same in every JavaScript engine. `stream` picks one of a seed's streams. */
export function createRandom(seed: number, stream = 0): () => number {
  // Agents use stream numbers from 0 up, so these are negative.
  const state = Int32Array.of(streamStart(seed, ~stream))
  return () => draw(state, 0)
}
