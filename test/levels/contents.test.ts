import { expect, onTestFinished, test } from 'vitest'
import { setWarningHandler } from '../../src/index.js'
import { listLevelContents } from '../../src/levels/index.js'
import { group, ldtk, ldtkLayer, ldtkLevel, load, NO_WALLS, objectLayer, tiledJson } from './files.js'

test("a Tiled map's layers are listed by the paths that loadLevel takes", () => {
  const map = tiledJson([NO_WALLS, { type: 'imagelayer', name: 'sky' }, group('upstairs', [objectLayer('walls', [])])])
  const { levels, layers } = listLevelContents(map, { file: 'cave' })
  expect(levels).toEqual([])
  expect(layers).toEqual([
    { path: 'walls', kind: 'tiles', values: [] },
    { path: 'upstairs/walls', kind: 'shapes', values: [] },
  ])
  expect(layers.map(({ path }) => load(map, { solid: path }).walls.columns)).toEqual([3, 3])
})

test("an LDtk project's levels are listed with one level's layers and values, and with no warning", () => {
  const warnings = []
  setWarningHandler((message) => warnings.push(message))
  onTestFinished(() => setWarningHandler())
  const intGridValues = [
    { value: 1, identifier: 'rock' },
    { value: 2, identifier: null },
  ]
  const project = ldtk(
    [ldtkLevel('Top', [ldtkLayer('Ground', 'IntGrid')]), ldtkLevel('Deep', null, { externalRelPath: 'deep.ldtkl' })],
    { defs: { layers: [{ uid: 1, intGridValues }], tilesets: [] } },
  )
  const values = [
    { value: 1, name: 'rock' },
    { value: 2, name: undefined },
  ]
  expect(listLevelContents(project, { file: 'cave' })).toEqual({
    levels: ['Top', 'Deep'],
    layers: [{ path: 'Ground', kind: 'intGrid', values }],
  })
  const readFile = () => JSON.stringify(ldtkLevel('Deep', [ldtkLayer('Things', 'Entities')]))
  expect(listLevelContents(project, { file: 'cave', level: 'Deep', readFile })).toEqual({
    levels: ['Top', 'Deep'],
    layers: [{ path: 'Things', kind: 'shapes', values: [] }],
  })
  expect(warnings).toEqual([])
})

test.each([
  ['{}', { file: 'cave' }, 'cave: this is neither'],
  [tiledJson([]), { file: 'cave', level: 'Top' }, 'a Tiled map is one level'],
  [tiledJson([]), { file: 'cave', solid: 'walls' }, /unknown option "solid"/],
  [tiledJson([]), {}, 'options.file is missing'],
])('bad input is refused: %#', (content, options, cause) => {
  expect(() => listLevelContents(content, options)).toThrow(cause)
})
