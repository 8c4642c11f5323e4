import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { seeded } from '../support/property.js'
import { collectWarnings, drawn } from '../support/walls.js'
import { group, load, NO_WALLS, objectLayer, points, properties, tiledJson, tileLayer, tmx, tmxLayer } from './files.js'

const withObjects = (objects, more = {}) => load(tiledJson([NO_WALLS, objectLayer('things', objects)], more))
const tmxObjects = (objects: string) =>
  tmx(`${tmxLayer('0,0,0,0,0,0')}<objectgroup name="things">${objects}</objectgroup>`)

describe('spawns and routes', () => {
  test('are read from TMX with their properties, whose text stays text', () => {
    const level = load(
      tmxObjects(`<object id="1" name="007" class="Guard" x="8" y="24"><point/><properties>
        <property name="code" value="0012"/><property name="hp" type="int" value="12"/>
        <property name="boss" type="bool" value="false"/><property name="says">a &amp;\r\nb</property>
        <property name="beat" type="object" value="2"/>
        <property name="__proto__" type="class"><properties><property name="x" type="float" value="1.5"/></properties></property>
      </properties></object>
      <object id="2" x="4" y="4"><polygon points="0,0 10,0 10,-2.5"/></object>
      <object id="3" name="north" x="1" y="2"><polyline points="0,0 8,0"/></object>
      <object id="4" x="0" y="0" width="8" height="8"/>`),
    )
    const { properties: found, ...guard } = level.spawn('007')
    const route = points('4,4 14,4 14,1.5')
    expect(guard).toEqual({
      id: 1,
      name: '007',
      type: 'Guard',
      layer: 'things',
      x: 8,
      y: 24,
      width: 0,
      height: 0,
      route,
    })
    expect(JSON.stringify(found)).toBe(
      '{"code":"0012","hp":12,"boss":false,"says":"a &\\nb","beat":2,"__proto__":{"x":1.5}}',
    )
    expect([level.spawns.length, level.routes.length, level.route('north')]).toEqual([1, 1, points('1,2 9,2')])
  })

  test('move with their layer and groups, and turn about their position', () => {
    const loop = { name: 'loop', x: 10, y: 10, rotation: 90, polygon: points('0,0 8,0 8,4') }
    const zone = { name: 'zone', x: 10, y: 10, width: 8, height: 4, rotation: -180 }
    const things = group('g', [objectLayer('things', [loop, zone], { offsetx: 100 })], { offsety: 200 })
    const level = load(tiledJson([NO_WALLS, things]))
    expect(level.routes).toMatchObject([{ points: points('110,210 110,218 106,218'), closed: true }])
    expect(level.spawn('zone')).toMatchObject({ x: 106, y: 208, width: 8, height: 4 })
  })

  test.each([
    [undefined, 25, 10],
    ['topleft', 25, 30],
    ['center', 20, 20],
    ['bottom', 20, 10],
    ['right', 15, 20],
  ])('of a tile aligned %s stand at its centre, and have its class and properties', (objectalignment, x, y) => {
    const tiles = [{ id: 1, type: 'Chest', properties: properties({ gold: 1, locked: true }) }]
    const chest = { gid: 0x80000002, x: 20, y: 20, width: 10, height: 20, properties: properties({ gold: 5 }) }
    const { spawns } = withObjects([chest], { tilesets: [{ firstgid: 1, objectalignment, tiles }] })
    expect(spawns).toMatchObject([{ x, y, type: 'Chest', properties: { gold: 5, locked: true } }])
  })

  test('can share a name, but not be looked up by it', () => {
    const level = withObjects(['rat', 'rat', '__proto__', ''].map((name, x) => ({ name, x, y: 0, point: true })))
    expect([level.spawns.map(({ x }) => x), level.spawn('__proto__').x]).toEqual([[0, 1, 2, 3], 2])
    expect(() => level.spawn('rat')).toThrow('maps/cave: 2 spawns are named "rat"; filter level.spawns')
    expect(() => level.spawn('constructor')).toThrow('unknown spawn "constructor". The spawns are "rat", "__proto__"')
    expect(() => level.route('north')).toThrow('unknown route "north". There are no named routes')
  })
})

describe('templates', () => {
  const map = tmxObjects(`<object id="1" template="kit/beat.tx" x="5" y="5"/>
    <object id="2" template="kit/orc.tj" name="boss" x="0" y="16"><properties><property name="hp" type="int" value="9"/></properties></object>`)
  const files = {
    'maps/kit/beat.tx': '<template><object name="beat"><polyline points="0,0 4,0"/></object></template>',
    'maps/kit/orc.tj': JSON.stringify({
      tileset: { firstgid: 1, source: '../people.tsx' },
      object: { name: 'orc', gid: 3, width: 16, height: 16, properties: properties({ hp: 3, speed: 2 }) },
    }),
    'maps/people.tsx': '<tileset><tile id="2" type="Orc"/></tileset>',
  }

  test('give what an object does not set itself', () => {
    const level = load(map, { readFile: (path) => files[path] })
    expect(level.route('beat')).toEqual(points('5,5 9,5'))
    expect(level.spawns).toMatchObject([{ name: 'boss', type: 'Orc', x: 8, y: 8, properties: { hp: 9, speed: 2 } }])
  })

  test('that cannot be read give a warning, and are refused as walls', () => {
    const warnings = collectWarnings()
    expect(load(map).spawn('boss').properties).toEqual({ hp: 9 })
    expect(warnings).toEqual([expect.stringContaining('"kit/beat.tx"'), expect.stringContaining('"kit/orc.tj"')])
    expect(() => load(map, { solid: 'things' })).toThrow(
      'the template "kit/beat.tx" is a file of its own; pass readFile',
    )
  })
})

describe('shapes as walls', () => {
  const size = { width: 5, height: 4, tilewidth: 10, tileheight: 10 }
  const wallsOf = (object) => drawn(load(tiledJson([objectLayer('walls', [object])], size)).walls)

  test.each([
    ['a rectangle on the grid', { x: 10, y: 10, width: 20, height: 20 }, '..... .##.. .##.. .....'],
    ['a thin one', { x: 19, y: 0, width: 2, height: 10 }, '.##.. ..... ..... .....'],
    ['a flat one', { x: 11, y: 10, width: 18, height: 0 }, '..... .##.. ..... .....'],
    ['a turned one', { x: 10, y: 0, width: 30, height: 10, rotation: 90 }, '#.... #.... #.... .....'],
    ['one that leaves the map', { x: -1e6, y: 30, width: 2e6, height: 1e6 }, '..... ..... ..... #####'],
    ['a circle', { x: 11.5, y: 1.5, width: 27, height: 27, ellipse: true }, '.###. .###. .###. .....'],
    ['a smaller circle', { x: 19, y: 9, width: 12, height: 12, ellipse: true }, '..#.. .###. ..#.. .....'],
    ['a capsule', { x: 9, y: 9, width: 32, height: 12, capsule: true }, '.###. ##### .###. .....'],
    [
      'a notched polygon',
      { polygon: points('0,0 30,0 30,30 20,30 20,10 10,10 10,30 0,30') },
      '###.. #.#.. #.#.. .....',
    ],
    ['a line along the grid', { polyline: points('10,10 30,10 30,25') }, '..... .###. ...#. .....'],
    ['a tile', { gid: 1, x: 10, y: 20, width: 10, height: 10 }, '..... .#... ..... .....'],
    ['no point', { x: 5, y: 5, point: true }, '..... ..... ..... .....'],
    ['no text', { width: 20, height: 20, text: { text: 'hi' } }, '..... ..... ..... .....'],
  ])('can be %s', (_, object, expected) => {
    expect(wallsOf(object).join(' ')).toBe(expected)
  })

  test('block just the cells that a triangle overlaps, by the separating axis test', () => {
    const corner = fc.record({ x: fc.integer({ min: -10, max: 60 }), y: fc.integer({ min: -10, max: 50 }) })
    const property = fc.property(fc.tuple(corner, corner, corner), (triangle) => {
      const [a, b, c] = triangle
      fc.pre((b.x - a.x) * (c.y - a.y) !== (b.y - a.y) * (c.x - a.x))
      const normals = triangle.map((p, i) => ({ x: p.y - triangle.at(i - 1).y, y: triangle.at(i - 1).x - p.x }))
      const overlaps = (column: number, row: number) =>
        [...points('1,0 0,1'), ...normals].every((axis) => {
          const cell = points('0,0 1,0 0,1 1,1').map(({ x, y }) => ({ x: 10 * (column + x), y: 10 * (row + y) }))
          const [p, q] = [triangle, cell].map((shape) => shape.map(({ x, y }) => x * axis.x + y * axis.y))
          return Math.max(...p) > Math.min(...q) && Math.max(...q) > Math.min(...p)
        })
      const expected = drawn({ columns: 5, rows: 4, isBlocked: overlaps } as never)
      expect(wallsOf({ polygon: triangle })).toEqual(expected)
    })
    fc.assert(property, seeded(8, 300))
  })
})

describe('an isometric map', () => {
  const ISOMETRIC = { orientation: 'isometric', tilewidth: 64, tileheight: 32 }

  test('lies flat, in squares of the tile height', () => {
    const things = objectLayer('things', [{ name: 'tree', gid: 1, x: 80, y: 48, width: 64, height: 128 }])
    const level = load(tiledJson([tileLayer('walls', [0, 0, 0, 0, 0, 1]), things], ISOMETRIC))
    expect(level).toMatchObject({ orientation: 'isometric', tileWidth: 64, tileHeight: 32, walls: { cellSize: 32 } })
    expect([drawn(level.walls), level.spawn('tree')]).toMatchObject([['...', '..#'], { x: 80, y: 48 }])
  })

  test('has its offsets and rotations on the screen', () => {
    // Half a tile right and half down is one column. The line points right on the screen, and is turned to point down.
    const line = { name: 'line', rotation: 90, polyline: points('0,0 32,-32') }
    const level = load(tiledJson([NO_WALLS, objectLayer('things', [line], { offsetx: 32, offsety: 16 })], ISOMETRIC))
    expect(level.route('line')).toEqual(points('32,0 96,64'))
  })
})
