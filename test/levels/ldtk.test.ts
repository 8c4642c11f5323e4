import { describe, expect, test } from 'vitest'
import { collectWarnings, drawn } from '../support/walls.js'
import { ldtk, ldtkLayer, ldtkLevel, load, points } from './files.js'

const grid = (intGridCsv, more = {}) => ldtkLayer('walls', 'IntGrid', { intGridCsv, ...more })
const defs = {
  layers: [
    {
      uid: 1,
      intGridValues: [
        { value: 1, identifier: 'rock', groupUid: 5 },
        { value: 2, identifier: 'water', groupUid: 0 },
        { value: 3, identifier: null, groupUid: 5 },
      ],
      intGridValuesGroups: [{ uid: 5, identifier: 'hard' }],
    },
  ],
  tilesets: [{ uid: 9, enumTags: [{ enumValueId: 'Solid', tileIds: [0] }] }],
}
const project = (...layers) => ldtk([ldtkLevel('Cave', layers)], { defs })

describe('layers', () => {
  test('of one IntGrid value are walls, at the offset of the layer', () => {
    const warnings = collectWarnings()
    const { walls } = load(project(grid([1, 0, 0, 0, 1, 1], { __pxTotalOffsetX: 4, __pxTotalOffsetY: -16 })))
    expect([drawn(walls), walls.cellSize, walls.origin, warnings]).toEqual([['#..', '.##'], 16, { x: 4, y: -16 }, []])
  })

  test('of several values are all walls with a warning, unless some are chosen', () => {
    const warnings = collectWarnings()
    const text = project(grid([1, 2, 3, 0, 2, 0]))
    const { walls, costs } = load(text, { solidValues: ['hard'], costs: { walls: { water: 4 } } })
    expect([drawn(walls), [...costs], warnings]).toEqual([['#.#', '...'], [1, 4, 1, 1, 4, 1], []])
    expect(drawn(load(text).walls)).toEqual(['###', '.#.'])
    expect(warnings).toEqual([expect.stringContaining('(1 rock, 2 water, 3 hard); choose with solidValues')])
    load(text, { solidValues: [7] })
    expect(warnings[1]).toContain('nothing has the solidValues 7, so there are no walls')
  })

  test.each([
    ['Tiles', 'gridTiles'],
    ['AutoLayer', 'autoLayerTiles'],
  ])('of the type %s are walls, by any tile of a stack', (type, field) => {
    const tiles = [
      { px: [16, 0], t: 0 },
      { px: [16, 0], t: 4 },
      { px: [32, 16], t: 4 },
      { px: [-16, 16], t: 4 },
    ]
    const text = project(ldtkLayer('walls', type, { [field]: tiles, __tilesetDefUid: 9 }))
    expect(drawn(load(text).walls)).toEqual(['.#.', '..#'])
    expect(drawn(load(text, { solidValues: ['Solid'] }).walls)).toEqual(['.#.', '...'])
  })

  test('give costs from the top one down, whatever their grid size', () => {
    const road = ldtkLayer('road', 'IntGrid', { intGridCsv: [1, 0, 0, 0, 0, 0] })
    const mud = ldtkLayer('mud', 'IntGrid', { __gridSize: 32, __cWid: 2, __cHei: 1, intGridCsv: [1, 0] })
    const { costs } = load(project(road, mud, grid([0, 0, 0, 0, 0, 0])), { costs: { road: 0.5, mud: 3 } })
    expect([...costs]).toEqual([0.5, 3, 1, 3, 3, 1])
  })
})

describe('entities', () => {
  const field = (__identifier, __type, __value) => ({ __identifier, __type, __value })
  const guard = {
    ...{ __identifier: 'Guard', iid: 'g', px: [8, 32], __pivot: [0.5, 1], width: 16, height: 16 },
    fieldInstances: [
      field('unused', 'Array<Point>', []),
      field('beat', 'Array<Point>', [{ cx: 0, cy: 0 }, null, { cx: 2, cy: 1 }]),
      field('home', 'Point', { cx: 1, cy: 0 }),
      field('exit', 'Point', null),
      field('__proto__', 'String', '007'),
    ],
  }
  const door = { __identifier: 'Door', __tags: ['blocks'], px: [32, 0], __pivot: [0, 0], width: 16, height: 32 }
  const entities = (more) => ldtkLayer('things', 'Entities', { entityInstances: [guard, door], ...more })

  test('are spawns at their centres, and their point fields are positions', () => {
    const level = load(project(entities({ __pxTotalOffsetX: 100 }), grid([0, 0, 0, 0, 0, 0])))
    const beat = points('108,8 140,24')
    expect(level.spawns).toMatchObject([
      { id: 'g', name: 'Guard', type: 'Guard', layer: 'things', x: 108, y: 24, route: beat },
      { name: 'Door', x: 140, y: 16, width: 16, height: 32, route: undefined },
    ])
    const fields = { unused: [], beat, home: { x: 124, y: 8 }, exit: null, ['__proto__']: '007' }
    expect(Object.entries(level.spawn('Guard').properties)).toEqual(Object.entries(fields))
    expect(level.routes).toMatchObject([{ id: 'g', name: 'beat', type: 'Guard', points: beat, closed: false }])
  })

  test('can be walls, by identifier or tag', () => {
    for (const name of ['Door', 'blocks']) {
      expect(drawn(load(project(entities({})), { solid: 'things', solidValues: [name] }).walls)).toEqual(['..#', '..#'])
    }
  })
})

describe('the level', () => {
  const level = (name: string, cell: number) =>
    ldtkLevel(name, [grid([0, 1, 2, 3, 4, 5].map((i) => Number(i === cell)))])
  const firstWall = (text, options) => drawn(load(text, options).walls).join('').indexOf('#')
  const two = ldtk([level('Cave', 0), level('Keep', 1)])

  test('is chosen by name, iid or index, and is otherwise the first, with a warning', () => {
    const warnings = collectWarnings()
    expect(['Keep', 'iid-Keep', 1, 0].map((level) => firstWall(two, { level }))).toEqual([1, 1, 1, 0])
    expect(warnings).toEqual([])
    expect(firstWall(two, {})).toBe(0)
    expect(warnings).toEqual(['maps/cave: the first level is read; choose with level among "Cave", "Keep"'])
  })

  test.each(['Moon', 2])('%s is refused, with those that exist', (level) => {
    expect(() => load(two, { level })).toThrow('The levels are "Cave", "Keep"')
  })

  test('can be in one of several worlds', () => {
    const worlds = [
      { identifier: 'Day', levels: [level('Cave', 0), level('Keep', 1)] },
      { identifier: 'Night', levels: [level('Cave', 2)] },
    ]
    const text = ldtk([], { worlds })
    expect(['Keep', 'Night/Cave'].map((level) => firstWall(text, { level }))).toEqual([1, 2])
    expect(() => load(text, { level: 'Cave' })).toThrow('give one of "Day/Cave", "Night/Cave"')
  })

  test('can be a file of its own, read directly or through the project', () => {
    const own = JSON.stringify(level('Cave', 4))
    const text = ldtk([ldtkLevel('Cave', null, { externalRelPath: 'cave/Cave.ldtkl' })], { defs })
    const readFile = (path) => ({ 'maps/cave/Cave.ldtkl': own })[path]
    expect([firstWall(own, {}), firstWall(text, { readFile, solidValues: ['rock'] })]).toEqual([4, 4])
    expect(() => load(text)).toThrow('the level "cave/Cave.ldtkl" is a file of its own; pass readFile')
  })
})
