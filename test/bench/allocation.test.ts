import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'

const TREES = ['lab', 'large', 'sleeping', 'states']
const SYSTEMS = ['space', 'perception', 'navigation', 'chase', 'crossings', 'set-off', 'eqs', 'director', 'lod']
/** Enough for V8 to optimise the rare branches in time. Where nothing needs that many, fewer are quicker. */
const AGENTS = 1000
const FEWER = { perception: 400, chase: 200, crossings: 200, 'set-off': 200, director: 200, checkpoints: 200 }
/** Bytes a tick. It leaves room for an array that grows, or a rare branch that is not optimised. */
const ALLOWED_MEAN = 100

/** In a process of its own, where V8 compiles on the main thread, so that the machine's load changes nothing. */
function bytesATick(game: string, ...flags: string[]): { median: number; mean: number }[] {
  const counts = [FEWER[game] ?? AGENTS, ALLOWED_MEAN].map(String)
  const args = ['--single-threaded', ...flags, 'test/bench/count-bytes.js', game, ...counts]
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }))
}

test.each([...TREES, ...SYSTEMS])('a steady tick of %s allocates nothing', (game) => {
  const variants = bytesATick(game)
  expect(variants).not.toEqual([])
  expect(variants.filter(({ median, mean }) => median > 0 || mean >= ALLOWED_MEAN)).toEqual([])
})

// What V8 inlines depends on the order in which it compiles, so code that counts on it allocates in some runs only.
test.each(['space', 'crossings'])('nor does one of %s, where V8 has no room to inline', (game) => {
  const variants = bytesATick(game, '--max-inlined-bytecode-size-cumulative=0')
  expect(Math.max(...variants.map(({ median }) => median))).toBe(0)
})

test('nor does a save, a rewind or a hash, while a door opens and shuts', () => {
  const variants = bytesATick('checkpoints')
  expect(variants.map(({ variant, median, mean }) => [variant, median, mean < ALLOWED_MEAN])).toEqual([
    ['save', 0, true],
    ['rewind', 0, true],
    ['hash', 0, true],
  ])
})

test('a leaf that allocates one object a tick is caught', () => {
  expect(bytesATick('one object a tick')[0].median).toBeGreaterThan(0)
})

test('a leaf that allocates on one tick in thirty is caught', () => {
  const [{ median, mean }] = bytesATick('a rare burst')
  expect(median).toBe(0)
  expect(mean).toBeGreaterThan(ALLOWED_MEAN)
})
