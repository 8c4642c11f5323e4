import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createWalls } from '../../src/spatial/index.js'
import { seeded } from '../support/property.js'
import { collectWarnings, drawn } from '../support/walls.js'

const read = (plan, solid?) => drawn(createWalls({ cellSize: 1, plan, solid }))

test.each([
  ['plain text', '##.\n.#.'],
  ['a file from Windows', '\uFEFF##.\r\n.#.\r\n'],
  ['an indented template', '\n    ##.\n    .#.\n  '],
  ['a template with tabs and spare lines', '\n\n\t\t##.\n\t\t.#.\n\n\t'],
  ['a template whose last line is as long as a row', '\n##.\n.#.\n   '],
  ['a template that starts at the backtick', '##.\n      .#.'],
  ['a template with stray spaces', ' \n  ##.  \n  .#.\n'],
  ['a template with spaces as floor', '\n    ## \n     # \n  '],
  ['a template that was split', '\n  ##.\n  .#.\n  '.split('\n')],
  ['a file from Windows that was split', '##.\r\n.#.\r\n'.split('\n')],
  ['rows that all end in a return', ['##.\r', '.#.\r']],
  ['numbers', JSON.parse('[[1, 1, 0], [0, 1, 0]]')],
  ['booleans', JSON.parse('[[true, true, false], [false, true, false]]')],
  ['typed arrays', [Uint8Array.of(7, 7, 0), Uint8Array.of(0, 7, 0)]],
  ['lists of characters', [[...'##.'], [...'.#.']]],
])('a plan can be %s', (_, plan) => {
  const warnings = collectWarnings()
  expect(read(plan)).toEqual(['##.', '.#.'])
  expect(warnings).toEqual([])
})

test('every space is floor in a list of rows, and in text that is no template', () => {
  const row = fc.string({ unit: fc.constantFrom(...'#    .'), minLength: 3, maxLength: 3 })
  const property = fc.property(fc.array(row, { minLength: 1, maxLength: 4 }), (rows) => {
    const expected = rows.map((each) => each.replaceAll(' ', '.'))
    expect(read(rows)).toEqual(expected)
    if (rows.join('').trim()) expect(read(`${rows.join('\r\n')}\r\n`)).toEqual(expected)
  })
  fc.assert(property, seeded(3, 300))
})

test('solid names the walls, in place of the default', () => {
  const warnings = collectWarnings()
  expect(read(['X#@🧱.'], 'X@🧱')).toEqual(['#.##.'])
  expect(read([[0, 1, 2, 12]], [0, 12])).toEqual(['#..#'])
  expect([read(['012'], [1]), read([[0, 1, 2]], '1')]).toEqual([['.#.'], ['.#.']])
  expect(read(['.@.'], '#')).toEqual(['...'])
  expect(warnings).toEqual([])
})

test.each([...'1X@█'])('walls drawn with %s get a warning that names the option', (mark) => {
  const warnings = collectWarnings()
  expect(read([`${mark}0${mark}`])).toEqual(['...'])
  expect(warnings).toEqual([expect.stringContaining(`solid: "${mark}"`)])
})

test('an open field, and markers among walls, get no warning', () => {
  const warnings = collectWarnings()
  expect([read(['S..G']), read(['#@X1'])]).toEqual([['....'], ['#...']])
  expect(warnings).toEqual([])
})

test('several kinds of number get a warning', () => {
  const warnings = collectWarnings()
  expect(read([[-1, 0, 3]])).toEqual(['#.#'])
  expect(warnings).toEqual([expect.stringContaining('solid: [1]')])
})

test.each([
  ['', undefined, 'at least one row'],
  ['\n  \n', undefined, 'at least one row'],
  ['\n  ###\n  #.\n', undefined, 'row 1 of the plan has 2 cells, but row 0 has 3'],
  ['##\n\n##', undefined, 'row 1 of the plan has 0 cells'],
  [[1, 0], undefined, 'row 0 is 1'],
  [[[1, null]], undefined, 'cell 1, 0 of the plan must be a number or a character, got null'],
  [[[1], [1, 0]], undefined, 'row 1 of the plan has 2 cells'],
  [['#'], '', 'solid must'],
  [['#'], ['wall'], 'solid must'],
])('the plan %j with solid %j is refused', (plan, solid, message) => {
  expect(() => read(plan, solid)).toThrow(message)
})
