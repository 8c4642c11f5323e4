import { expect, test } from 'vitest'
import { importer } from '../../../src/demo/scenes/squads/level-import.js'
import { ldtk, ldtkLayer, ldtkLevel, objectLayer, properties, tiledJson, tileLayer } from '../../levels/files.js'

/** Takes the layers that the importer suggests. */
function read(content: string, level?: string) {
  const source = { file: 'cave', content, level }
  const { walls, mud } = importer.list(source)
  return importer.read(source, walls, mud)
}

test('a Tiled map gives walls, mud, roads, doors and a camp', () => {
  const map = tiledJson([
    tileLayer('Swamp', [0, 0, 0, 1, 0, 0]),
    tileLayer('Walls', [1, 1, 0, 0, 0, 0]),
    tileLayer('Path', [0, 0, 0, 0, 1, 0], { properties: properties({ cost: 0.5 }) }),
    objectLayer('Things', [
      { id: 1, name: 'gate', x: 16, y: 0, width: 16, height: 16 },
      { id: 2, name: 'player', x: 40, y: 24, point: true },
      { id: 3, name: 'door off the map', x: 900, y: -900, width: 16, height: 16 },
    ]),
  ])
  expect(read(map)).toEqual({ level: { version: 1, name: 'cave', plan: ['#/.', '%=1'] }, maxAgents: 2 })
})

test("each value of an LDtk layer is a choice, and a level's name goes with it", () => {
  const values = ['mud', 'wall'].map((identifier, i) => ({ identifier, value: i + 1 }))
  const levels = ['Top', 'Deep'].map((name, i) =>
    ldtkLevel(name, [ldtkLayer('Ground', 'IntGrid', { intGridCsv: [2, 1, 0, 0, 0, 2 * i] })]),
  )
  const content = ldtk(levels, { defs: { layers: [{ uid: 1, intGridValues: values }], tilesets: [] } })
  const listed = importer.list({ file: 'cave', content })
  expect(listed.levels).toEqual(['Top', 'Deep'])
  expect(listed.choices.map(({ label }) => label)).toEqual(['Ground', 'Ground: mud', 'Ground: wall'])
  expect(read(content, 'Deep').level).toMatchObject({ name: 'cave: Deep', plan: ['#%.', '..#'] })
})

test.each([
  ['{"version":1}', 'cave: this is neither a Tiled map nor an LDtk project'],
  [tiledJson([]), 'cave: it has no layer of tiles or shapes'],
  [tiledJson([tileLayer('walls', [1, 1, 1, 1, 1, 1])]), 'the level has no floor'],
  [tiledJson([tileLayer('walls', Array(600).fill(0))], { width: 600, height: 1 }), 'cave: it has 600 × 1 cells'],
])('a file that cannot be played is refused with its cause: %#', (content, cause) => {
  expect(() => read(content)).toThrow(cause)
})
