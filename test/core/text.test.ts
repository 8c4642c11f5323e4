import { expect, test } from 'vitest'
import { checkNesting, parsePlainJson } from '../../src/core/text.js'

const refuse = (cause) => {
  throw new Error(cause)
}
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth)
const TOO_DEEP = 'it is nested more than 500 levels deep'

test.each([
  ['text', (text) => parsePlainJson(text, refuse, refuse)],
  ['parsed data', (text) => checkNesting(JSON.parse(text), refuse)],
])('%s may be nested 500 deep, and no more', (_, read) => {
  read(nested(500))
  read(JSON.stringify([`\\"${'['.repeat(600)}`]))
  expect(() => read(nested(501))).toThrow(TOO_DEEP)
  expect(() => read(`{"a":${nested(20_000)}}`)).toThrow(TOO_DEEP)
})

test('a cycle counts as too deep', () => {
  const loop = { parts: [] }
  loop.parts.push(loop, loop)
  expect(() => checkNesting(loop, refuse)).toThrow(TOO_DEEP)
})

test('text with too many lists is refused before it is parsed', () => {
  expect(() => parsePlainJson(`[${'[],'.repeat(1e7)}`, refuse, refuse)).toThrow('more than 10000000 lists and objects')
})
