import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { bytesOf, loadScene, readRecording } from '../../src/demo/files.js'

const SAVED = readFileSync(new URL('../fixtures/saved-scenes/version-1/kickers.json', import.meta.url), 'utf8')

test('a saved scene whose snapshot is nested 20,000 deep is refused by the limit', () => {
  const deep = SAVED.replace(/"state": ?\{/, `$&"a":${'['.repeat(20_000)}${']'.repeat(20_000)},`)
  expect(() => loadScene(Buffer.from(deep))).toThrow('nested more than 500 levels')
})

test('a file of 180 MB is refused by its size, and in the page unread', async () => {
  for (const read of [loadScene, readRecording])
    expect(() => read(new Uint8Array(180e6))).toThrow('larger than 160 MiB')
  await expect(bytesOf({ size: 180e6 })).rejects.toThrow('larger than 160 MiB')
})

test('a large file that was cut short is not said to be too large', () => {
  const cut = Buffer.from(`{"version":1,"note":"${'a'.repeat(17 * 2 ** 20)}`)
  expect(() => readRecording(cut)).toThrow(/^the file is not JSON: (?!.*MiB)/)
})
