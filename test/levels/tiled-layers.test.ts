import { deflateSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { collectWarnings, drawn } from '../support/walls.js'
import { group, load, NO_WALLS, objectLayer, properties, tiledJson, tileLayer, tmx, tmxLayer } from './files.js'

/** The fifth tile has a flip bit and no id, so it is empty. */
const GIDS = [1, 0, 0x80000002, 0, 0x10000000, 3]
const WALLS = ['#.#', '..#']
const bytes = Buffer.from(Uint32Array.from(GIDS).buffer)

describe('tile data', () => {
  test.each([
    ['', bytes.toString('base64')],
    ['gzip', gzipSync(bytes).toString('base64')],
    ['zlib', deflateSync(bytes).toString('base64')],
    // From the zstd command, with the size in the header and without.
    ['zstd', 'KLUv/SAYpQAAYAEAAgAAgAAQAwAAAAIAYOgBYAE='],
    ['zstd', 'KLUv/QRYpQAAYAEAAgAAgAAQAwAAAAIAYOgBYAGqchk9'],
  ])('can be Base64 with the compression "%s"', (compression, data) => {
    const json = tiledJson([tileLayer('walls', data, { encoding: 'base64', compression })])
    const xml = tmx(tmxLayer(`   ${data}`, `encoding="base64" compression="${compression}"`))
    expect([drawn(load(json).walls), drawn(load(xml).walls)]).toEqual([WALLS, WALLS])
  })

  test.each([
    ['a list', tiledJson([tileLayer('walls', GIDS)])],
    ['CSV', tmx(tmxLayer(`${GIDS.slice(0, 3)},\n${GIDS.slice(3)}`))],
    ['CSV with a last comma', tmx(tmxLayer(`${GIDS},`))],
    ['elements', tmx(tmxLayer(GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join(''), ''))],
  ])('can be %s', (_, text) => {
    const { walls, costs, orientation } = load(text)
    expect([drawn(walls), walls.cellSize, walls.origin, orientation]).toEqual([WALLS, 16, { x: 0, y: 0 }, 'orthogonal'])
    expect(costs).toEqual(new Float32Array(6).fill(1))
  })

  test('of a large layer is unpacked in slices, without loss', () => {
    const [gids] = fc.sample(fc.uint32Array({ minLength: 10_000, maxLength: 10_000 }), { seed: 1, numRuns: 1 })
    for (let i = 0; i < gids.length; i += 7) gids[i] &= 0xf0000000
    const expected = Array.from(gids, (gid) => (gid % 2 ** 28 ? '#' : '.')).join('')
    for (const [compression, pack] of Object.entries({ gzip: gzipSync, zlib: deflateSync })) {
      const layer = tileLayer('walls', pack(gids).toString('base64'), { encoding: 'base64', compression })
      expect(layer.data.length).toBeGreaterThan(30_000)
      expect(drawn(load(tiledJson([layer], { width: 100, height: 100 })).walls).join('')).toBe(expected)
    }
  })
})

describe('the grid', () => {
  test('moves with the offsets of the layer and its groups, hidden or not', () => {
    const inner = `<group name="b" offsety="-3" visible="0">${tmxLayer(`${GIDS}`).replace('<layer', '<layer offsetx="0.5"')}</group>`
    const { walls } = load(tmx(`<group name="a" offsetx="10" offsety="20">${inner}</group>`))
    expect([drawn(walls), walls.origin]).toEqual([WALLS, { x: 10.5, y: 17 }])
  })

  test('covers all solid layers, and lines up with the first', () => {
    const doors = tileLayer('doors', [1, 0, 0, 0, 0, 0], { offsetx: -8 })
    const { walls } = load(tiledJson([tileLayer('walls', [0, 0, 0, 0, 0, 1]), doors]), { solid: ['walls', 'doors'] })
    expect([drawn(walls), walls.origin]).toEqual([['##..', '...#'], { x: -16, y: 0 }])
  })

  test('of an infinite map covers the chunks of every layer', () => {
    const chunk = (x, y, data) => ({ x, y, width: 2, height: 1, data })
    const [wall, floor] = [chunk(-2, -1, [0, 1]), chunk(2, 0, [1, 1])]
    const layers = [
      { name: 'walls', chunks: [wall] },
      { name: 'floor', chunks: [floor] },
      { name: 'empty', chunks: [] },
    ]
    const json = tiledJson(
      layers.map((layer) => ({ ...layer, type: 'tilelayer' })),
      { infinite: true },
    )
    const element = ({ x, y, data }) => `<chunk x="${x}" y="${y}" width="2" height="1">${data}</chunk>`
    const body = layers.map(({ name, chunks }) => tmxLayer(chunks.map(element).join('')).replace('walls', name))
    for (const text of [json, tmx(body.join(''), 'infinite="1"')]) {
      const { walls } = load(text, { solid: ['walls', 'empty'] })
      expect([drawn(walls), walls.origin]).toEqual([['.#....', '......'], { x: -32, y: -16 }])
    }
  })

  test('splits oblong tiles into squares, or takes a cell size', () => {
    const { walls } = load(tiledJson([tileLayer('walls', GIDS)], { tilewidth: 32 }))
    expect([drawn(walls), walls.cellSize]).toEqual([['##..##', '....##'], 16])
    const odd = tiledJson([tileLayer('walls', GIDS)], { tilewidth: 101, tileheight: 80 })
    expect(() => load(odd)).toThrow(/101 × 80 tiles .* cellSize/)
    expect(drawn(load(odd, { cellSize: 80 }).walls)).toEqual(['####', '..##'])
  })
})

describe('a layer is found', () => {
  const one = (cell: number) =>
    tileLayer(
      'walls',
      GIDS.map((_, i) => Number(i === cell)),
    )
  const floors = tiledJson([group('down', [one(0)]), group('up', [one(1), one(2), objectLayer('things', [])])])

  test('by its path or its group, together with its namesakes there', () => {
    expect(drawn(load(floors, { solid: 'down/walls' }).walls)[0]).toBe('#..')
    expect(drawn(load(floors, { solid: 'up/walls' }).walls)[0]).toBe('.##')
    expect(drawn(load(floors, { solid: 'up' }).walls)[0]).toBe('.##')
  })

  test('by a name that fits one path only', () => {
    expect(() => load(floors)).toThrow('several layers are named "walls"; give one of "down/walls", "up/walls"')
  })

  test.each(['__proto__', '007', 'a/b', 'Wände'])('by the name %s', (name) => {
    const text = tmx(tmxLayer(`${GIDS}`).replace('walls', name.normalize('NFD')))
    const { walls, costs } = load(text, { solid: name, costs: { [name]: 2 } })
    expect([drawn(walls), costs[0]]).toEqual([WALLS, 2])
  })
})

describe('costs and values', () => {
  const tiles = [
    { id: 0, type: 'mud', properties: properties({ cost: 3 }) },
    { id: 1, class: 'road', properties: properties({ cost: '0.5', collides: true }) },
  ]
  const tilesets = [{ firstgid: 1 }, { firstgid: 11, name: 'ground', tiles }]
  const ground = tileLayer('ground', [11, 0xf000000b, 12, 1, 0, 11])
  const costsOf = (layers, options = {}) => [...load(tiledJson([NO_WALLS, ...layers], { tilesets }), options).costs]

  test('come from tiles, and then from the layer or its group', () => {
    expect(costsOf([ground])).toEqual([3, 3, 0.5, 1, 1, 3])
    expect(costsOf([group('g', [ground], { properties: properties({ cost: 2 }) })])).toEqual([3, 3, 0.5, 2, 1, 3])
  })

  test('come from the highest layer that has one', () => {
    const bridge = tileLayer('bridge', [1, 0, 0, 0, 0, 0], { properties: properties({ cost: 1 }) })
    const pond = objectLayer('pond', [{ x: 32, y: 16, width: 16, height: 16, properties: properties({ cost: 9 }) }])
    expect(costsOf([ground, bridge, tileLayer('grass', [1, 1, 1, 1, 1, 1]), pond])).toEqual([1, 3, 0.5, 1, 1, 9])
  })

  test('in the options overrule the file, and for a layer overrule its group', () => {
    expect(costsOf([ground], { costs: { ground: { road: 7, 1: 8 } } })).toEqual([3, 3, 7, 8, 1, 3])
    const both = group('g', [ground, tileLayer('ice', [0, 0, 0, 0, 1, 0])])
    expect(costsOf([both], { costs: { ice: 5, g: 4 } })).toEqual([4, 4, 4, 4, 5, 4])
  })

  test('are read from JSON of before Tiled 1.2', () => {
    const old = [{ firstgid: 11, tiles: { 1: { type: 'road' } }, tileproperties: { 0: { cost: 3 } } }]
    const { costs, walls } = load(tiledJson([ground], { tilesets: old }), { solid: 'ground', solidValues: ['road'] })
    expect([[...costs], drawn(walls)]).toEqual([
      [3, 3, 1, 1, 1, 3],
      ['..#', '...'],
    ])
  })

  test('pick the walls by class, by a true property or by id', () => {
    const wallsOf = (solidValues) =>
      drawn(load(tiledJson([ground], { tilesets }), { solid: 'ground', solidValues }).walls)
    expect(wallsOf(['mud'])).toEqual(['##.', '..#'])
    expect(wallsOf(['collides', 1])).toEqual(['..#', '#..'])
    expect(() => wallsOf(['mudd'])).toThrow('unknown value "mudd"; did you mean "mud"? The values are "mud", "road"')
  })

  test('out of range are refused, unless another property is named', () => {
    const shop = tileLayer('shop', [1, 0, 0, 0, 0, 0], { properties: properties({ cost: 0, slow: 2 }) })
    expect(() => costsOf([shop])).toThrow(/"cost" of the layer "shop" must be a number, at least 0.01.*costProperty/)
    expect(costsOf([shop], { costProperty: 'slow' })).toEqual([2, 1, 1, 1, 1, 1])
  })

  describe('in a tileset of its own', () => {
    const map = tmx(`<tileset firstgid="1" source="..\\art/./my tiles.tsx"/>${tmxLayer('1,0,0,0,0,2')}`)
    const tsx =
      '<tileset><tile id="1"><properties><property name="cost" type="float" value="4"/></properties></tile></tileset>'
    const tsj = JSON.stringify({ type: 'tileset', tiles: [{ id: 1, properties: properties({ cost: 4 }) }] })

    test.each([
      ['maps/cave.tmx', 'art/my tiles.tsx', tsx],
      ['./cave.tmx', './../art/my tiles.tsx', Buffer.from(tsj)],
      ['C:\\game\\maps\\cave.tmx', 'C:/game/art/my tiles.tsx', tsx],
    ])('are read from beside %s', (file, path, content) => {
      expect(load(map, { file, readFile: (wanted) => (wanted === path ? content : undefined) }).costs[5]).toBe(4)
    })

    test('are missed with a warning if there is no readFile', () => {
      const warnings = collectWarnings()
      expect(drawn(load(map).walls)).toEqual(['#..', '..#'])
      expect(warnings).toEqual([expect.stringMatching(/^maps\/cave: the tileset .*my tiles.tsx.*readFile/)])
    })

    test('are refused with the name of the file that is at fault', () => {
      expect(() => load(map, { readFile: () => undefined })).toThrow('did not give the file "art/my tiles.tsx"')
      expect(() => load(map, { readFile: () => '<html/>' })).toThrow('art/my tiles.tsx: this is not a Tiled tileset')
    })
  })
})

test('a solid layer in which solidValues picks nothing is warned of', () => {
  const warnings = collectWarnings()
  const layers = [tileLayer('walls', [1, 0, 0, 0, 0, 0]), tileLayer('doors', [0, 2, 0, 0, 0, 0])]
  expect(drawn(load(tiledJson(layers), { solid: ['walls', 'doors'], solidValues: [2] }).walls)).toEqual(['.#.', '...'])
  expect(warnings).toEqual([expect.stringContaining('nothing in "walls" has the solidValues')])
})
