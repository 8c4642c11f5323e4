import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createItem, isWithin, itemAt, pathsIn } from '../../src/inspector/editor/model/item.js'
import { parse } from '../../src/inspector/editor/model/parse.js'
import { print } from '../../src/inspector/editor/model/print.js'
import * as edits from '../../src/inspector/editor/model/tree-edits.js'
import { commentsIn } from '../../src/inspector/editor/model/written-json.js'
import { seeded } from '../support/property.js'

const TEXT = `// The guard.
{
\t"root": {
\t\t"children": [
\t\t\t// Fight first.
\t\t\t{
\t\t\t\t"type": "sequence",
\t\t\t\t"children": [
\t\t\t\t\t{"type":"IsNear", "params":{"range": 6e1 /* px */, "of": "a\\u0020//b"}},
\t\t\t\t\t{ "type": "Chase" }, // eager
\t\t\t\t],
\t\t\t},

\t\t\t{ "type": "Patrol", "children": [] } // idle
\t\t],
\t\t"type": "selector"
\t},
\t"version": 1.0
}
`
const after = (edit, text = TEXT) => print(edit(parse(text, true).file).file)

test('a changed parameter changes nothing else', () => {
  expect(after((file) => edits.setParam(file, [0, 0, 0, 0], 'range', 75))).toBe(TEXT.replace('6e1', '75'))
  const shark = readFileSync('examples/night-reef/src/trees/shark.json', 'utf8')
  const roam = (file) => pathsIn(file).find((path) => itemAt(file, path).fields.params?.speed === 75)
  expect(after((file) => edits.setParam(file, roam(file), 'speed', 33), shark)).toBe(
    shark.replace('"speed": 75', '"speed": 33'),
  )
})

test('a node is added, removed or moved with its own lines', () => {
  const chase = '\t\t\t\t\t{ "type": "Chase" }, // eager\n'
  expect(after((file) => edits.insert(file, [0, 0, 0, 2], createItem({ type: 'Flee' })))).toBe(
    TEXT.replace(chase, `${chase}\t\t\t\t\t{ "type": "Flee" },\n`),
  )
  expect(after((file) => edits.remove(file, [0, 0, 0, 1]))).toBe(TEXT.replace(chase, ''))
  expect(after((file) => edits.move(file, [0, 0, 0, 1], [0, 0, 2]))).toBe(
    TEXT.replace(chase, '').replace(' // idle', ', // idle\n\t\t\t{ "type": "Chase" } // eager'),
  )
})

test('a wrapped branch is indented, and keeps its comments', () => {
  const branch = TEXT.slice(TEXT.indexOf('\t\t\t// Fight'), TEXT.indexOf(',\n\n'))
  const wrapped = `\t\t\t{\n\t\t\t\t"type": "invert",\n\t\t\t\t"children": [\n${branch.replace(/^/gm, '\t\t')}\n\t\t\t\t]\n\t\t\t}`
  expect(after((file) => edits.wrap(file, [0, 0, 0], createItem({ type: 'invert' })))).toBe(
    TEXT.replace(branch, wrapped),
  )
})

test('the comment of a cleared parameter stays with its node', () => {
  expect(after((file) => edits.setParam(file, [0, 0, 0, 0], 'range', undefined))).toContain(
    '/* px */\n\t\t\t\t\t{"type":"IsNear", "params":{"of"',
  )
})

test('in any layout, no edit changes nothing, and any edits give the right tree with each comment once', () => {
  const tokens = print(edits.extract(parse(TEXT).file, [0, 0, 1], []).file)
    .replace(/^\s*\/[/*].*/gm, '')
    .match(/"[^"]*"|\d+|\S/g)
  const gap = fc.constantFrom('', '', '', ' ', ' ', '\n', '\n\n  ', '\n\t', ' // #\n', '/* #, " */', '\n/* #\n */\n')
  const gaps = fc.array(gap, { minLength: tokens.length + 1, maxLength: tokens.length + 1 })
  const steps = fc.array(fc.tuple(fc.nat(6), fc.nat(), fc.nat()), { maxLength: 6 })
  const bare = ({ id, fields, children }) => ({ id, fields, children: children.map(bare) })
  const numbers = (comments) => comments.map((comment) => /\d+/.exec(comment)[0])
  const property = fc.property(gaps, steps, (gaps, steps) => {
    let text = gaps.map((gap, i) => gap.replace('#', String(i)) + (tokens[i] ?? '')).join('')
    expect(print(parse(text, true).file)).toBe(text)
    for (const [kind, a, b] of steps) {
      const { file } = parse(text, true)
      const nodes = pathsIn(file).filter((path) => path.length > 1)
      const [path, other] = [nodes[a % nodes.length], nodes[b % nodes.length]]
      const isInner = path.length > 2
      const edited = [
        () => edits.insert(file, [...path, 0], createItem({ type: 'Flee' })),
        () => isInner && edits.remove(file, path),
        () => isInner && !isWithin(other, path) && edits.move(file, path, [...other, 0]),
        () => edits.wrap(file, path, createItem({ type: 'invert' })),
        () => itemAt(file, path).children.length > 0 && edits.unwrap(file, path),
        () => edits.setParam(file, path, 'range', [undefined, 7, { key: 'k' }, ['a', 'b']][b % 4]),
        () => edits.rename(file, [1], `name${b}`),
      ][kind]()?.file
      if (!edited) continue
      text = print(edited)
      expect(bare(parse(text).file)).toEqual(bare(edited))
      const kept = numbers(commentsIn(text))
      const wanted = numbers(pathsIn(edited).flatMap((path) => itemAt(edited, path).comments))
      expect([wanted.filter((one) => !kept.includes(one)), kept.length]).toEqual([[], new Set(kept).size])
    }
  })
  fc.assert(property, seeded(1, 60))
})
