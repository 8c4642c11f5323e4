import { deflateSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { PicketError } from '../../src/core/errors.js'
import { seeded } from '../support/property.js'
import { collectWarnings, drawn } from '../support/walls.js'
import {
  group,
  ldtk,
  ldtkLayer,
  ldtkLevel,
  load,
  NO_WALLS,
  objectLayer,
  points,
  properties,
  tiledJson,
  tileLayer,
  tmx,
  tmxLayer,
} from './files.js'

const CELLS = [1, 0, 0, 0, 1, 1]
const LAYER = tmxLayer('1,0,0,\n0,1,1')
const intGrid = (more) => ldtk([ldtkLevel('Cave', [ldtkLayer('walls', 'IntGrid', { intGridCsv: CELLS, ...more })])])
const packed = (compression: string, bytes: Uint8Array | number[]) =>
  tiledJson([tileLayer('walls', Buffer.from(bytes).toString('base64'), { encoding: 'base64', compression })])

test.each([
  ['TMX', tmx(LAYER)],
  ['TMX with the DOCTYPE of early Tiled', tmx(LAYER).replace('<map', '<!DOCTYPE map SYSTEM "map.dtd">\n<map')],
  ['Tiled JSON', JSON.stringify(JSON.parse(tiledJson([tileLayer('walls', CELLS)])), null, 1)],
  ['LDtk', JSON.stringify(JSON.parse(intGrid({})), null, '\t')],
])('%s loads as it is saved on Windows', (_, text) => {
  const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`
  const utf16 = () => Buffer.from(windows, 'utf16le')
  for (const content of [windows, Buffer.from(windows), utf16(), utf16().swap16(), Uint8Array.from(utf16()).buffer]) {
    expect(drawn(load(content).walls)).toEqual(['#..', '.##'])
  }
})

describe('refusals name the file and the cause', () => {
  const refuses = (_: string, content, cause: string, options = {}) => {
    let error: unknown
    try {
      load(content, options)
    } catch (thrown) {
      error = thrown
    }
    expect(error).toBeInstanceOf(PicketError)
    expect(error.message).toMatch(/^maps\/cave: /)
    expect(error.message).toContain(cause)
  }
  const images = tiledJson([NO_WALLS, group('art', [{ type: 'imagelayer', name: 'sky' }])])

  test.each([
    ['a hexagonal map', tmx(LAYER, 'orientation="hexagonal"'), '"hexagonal" maps are not supported'],
    ['a staggered map', tiledJson([], { orientation: 'staggered' }), '"staggered" maps are not supported'],
    ['a missing layer', images, 'did you mean "walls"? The layers are "walls", "art", "art/sky"', { solid: 'Walls' }],
    ['a missing layer of costs', intGrid({}), 'unknown layer "mud". The layers are "walls"', { costs: { mud: 2 } }],
    ['an image as walls', images, '"sky" is an image or an empty group', { solid: 'sky' }],
    ['a level of a Tiled map', images, 'has no level "Cave"', { level: 'Cave' }],
    ['a tileset', '<tileset/>', 'this is a Tiled tileset'],
    ['a world', '{"type":"world"}', 'this is a Tiled world'],
    ['a web page', '<!DOCTYPE html><html></html>', 'neither a Tiled map nor an LDtk project'],
    ['other JSON', '[1]', 'neither a Tiled map nor an LDtk project'],
    ['a path in place of the content', 'levels/cave.tmx', 'neither JSON nor XML; give the content'],
    ['nothing', ' ', 'the file is empty'],
    ['half of some JSON', images.slice(0, 40), 'not valid JSON'],
    ['a stray comma', '{\r\n"a": 1,\r\n}', 'not valid JSON: property name expected (line 3, column 1)'],
    ['half of some XML', tmx(LAYER).slice(0, -8), 'not valid XML: Missing end tag for element map (line 6'],
    ['an entity', '<!DOCTYPE map [<!ENTITY a SYSTEM "a.txt">]><map>&a;</map>', "entity isn't defined: &a;"],
    ['a size that is no number', tmx(LAYER).replace('"16"', '"big"'), 'map.tilewidth must be a whole number'],
    ['too few tiles', tmx(tmxLayer('1,0')), 'the layer "walls" has 2 tiles, but its size calls for 6'],
    ['too few values', intGrid({ intGridCsv: [1] }), 'the layer "walls" has 1 values, but its size calls for 6'],
    ['a negative tile', tiledJson([tileLayer('walls', [0, -1])]), 'has -1 as tile 1'],
    ['words in CSV', tmx(tmxLayer('1,0,x')), 'has "x\\n" in its CSV'],
    ['a gap in CSV', tmx(tmxLayer('1,,0')), 'one comma between each two'],
    ['an unknown encoding', tmx(tmxLayer('00', 'encoding="hex"')), 'the encoding "hex"'],
    ['an unknown compression', packed('lzma', [0]), 'the compression "lzma"'],
    ['damaged Base64', tmx(tmxLayer('A*', 'encoding="base64"')), 'damaged Base64 data'],
    ['damaged zlib', packed('zlib', deflateSync(new Uint8Array(24)).subarray(0, 7)), 'damaged zlib data'],
    ['a short stream', packed('gzip', gzipSync(new Uint8Array(20))), 'has 5 tiles'],
    [
      'a bad point',
      tmx('<objectgroup name="o"><object><polyline points="0,0 4"/></object></objectgroup>'),
      'layer "o": objects[0].polyline[1].y is missing',
    ],
  ])('of %s', (...[name, content, cause, options]) => refuses(name, content, cause, options))

  const ZSTD = [0x28, 0xb5, 0x2f, 0xfd]
  /** A zstd block of 128 KiB of zeros. */
  const RUN = [2, 0, 0x10, 0]
  const far = [0, 1e8].map((x) => ({ x, y: 0, width: 1, height: 1, data: [1] }))
  const tall = { polyline: points('0,0 0,1e9') }
  const inheriting = {
    tilesets: [{ firstgid: 1, tiles: [{ id: 0, properties: Array(1000).fill({ name: 'a', value: 1 }) }] }],
  }

  test.each([
    ['a large file', () => new Uint8Array(2 ** 26 + 1), 'larger than 64 MiB'],
    ['a huge map', () => tiledJson([NO_WALLS], { width: 1e5, height: 1e5 }), 'the limit is 16777216'],
    ['a huge LDtk layer', () => intGrid({ __cWid: 1e5, __cHei: 1e5 }), '100000 × 100000 cells'],
    [
      'chunks far apart',
      () => tiledJson([tileLayer('walls', undefined, { chunks: far })], { infinite: true }),
      '100000001 × 1 cells',
    ],
    ['a gzip bomb', () => packed('gzip', gzipSync(new Uint8Array(1e6))), 'more tiles than the layer has'],
    ['a zlib bomb', () => packed('zlib', deflateSync(new Uint8Array(1e6))), 'more tiles than the layer has'],
    ['a zstd bomb', () => packed('zstd', [...ZSTD, 0, 0x50, ...Array(1e4).fill(RUN).flat()]), 'unpacks to more tiles'],
    ['a huge zstd window', () => packed('zstd', [...ZSTD, 0, 0xa0, ...RUN]), 'packed for far more tiles'],
    ['a huge zstd size', () => packed('zstd', [...ZSTD, 0xa0, 0, 0, 0, 0x70, ...RUN]), 'packed for far more tiles'],
    [
      'tiny zstd blocks',
      () => packed('zstd', [...ZSTD, 0, 0, ...Array(20).fill([10, 0, 0, 0]).flat()]),
      'too many blocks',
    ],
    [
      'many large layers',
      () => tiledJson(Array(9).fill(NO_WALLS), { width: 4096, height: 4096 }),
      'tiles and cells to read',
    ],
    ['many chunks', () => tiledJson([{ ...NO_WALLS, chunks: Array(2 ** 16 + 1).fill(0) }]), 'more than 65536 chunks'],
    ['deep XML', () => tmx('<group>'.repeat(600) + '</group>'.repeat(600)), 'nested more than 500'],
    ['deeper XML', () => tmx('<group>'.repeat(1e5)), 'nested more than 500'],
    ['deep JSON', () => '['.repeat(600), 'nested more than 500'],
    ['many tags', () => tmx('<a/>'.repeat(2e6)), 'more than 2000000 tags'],
    ['many layers', () => tiledJson(Array(10_001).fill({})), 'more than 10000 layers'],
    [
      'many inherited properties',
      () => tiledJson([objectLayer('walls', Array(1000).fill({ gid: 1 }))], inheriting),
      'more than 250000 objects',
    ],
    [
      'a line of millions of cells',
      () => tiledJson([objectLayer('walls', [tall])], { height: 5e6 }),
      'tiles and cells to read',
    ],
  ])('of %s', (name, make, cause) => refuses(name, make(), cause))
})

test.each([
  [{ solid: undefined }, 'options.solid is missing'],
  [{ file: undefined }, 'options.file is missing'],
  [{ solid: [] }, 'options.solid must be the name of a layer'],
  [{ sold: 'x' }, 'did you mean "solid"?'],
  [{ solidValues: 'rock' }, 'options.solidValues must be a list'],
  [{ level: -1 }, 'options.level must'],
  [{ costs: { walls: 0 } }, 'options.costs.walls must be a number, at least 0.01, at most 1000000, got 0'],
  [{ costs: { walls: { 1: Infinity } } }, 'options.costs.walls.1 must be a number'],
  [{ costs: { walls: undefined } }, 'options.costs.walls is missing'],
  [{ costs: new Map() }, 'options.costs must be a plain object'],
  [{ cellSize: 0 }, 'cellSize must'],
  [{ readFile: {} }, 'readFile must be a function'],
])('the options %o are refused', (options, message) => {
  expect(() => load(tmx(LAYER), options)).toThrow(message)
})

test('parsed JSON is refused', () => {
  expect(() => load({ layers: [] })).toThrow('loadLevel takes text or bytes, got an object')
})

test('a level with any one value replaced loads, or throws a PicketError', () => {
  collectWarnings()
  const objects = [
    { id: 1, name: 'a', gid: 1, x: 1, y: 1, rotation: 5, properties: [{ name: 'b', type: 'object', value: 2 }] },
    { id: 2, polygon: points('0,0 9,0 9,9') },
  ]
  const tilesets = [{ firstgid: 1, objectalignment: 'top', tiles: [{ id: 0, properties: properties({ cost: 2 }) }] }]
  const chunks = [{ x: 0, y: 0, width: 1, height: 1, data: [1] }]
  const layers = [tileLayer('a', CELLS), tileLayer('b', null, { chunks }), objectLayer('c', objects)]
  const fieldInstances = [{ __identifier: 'p', __type: 'Array<Point>', __value: [{ cx: 1, cy: 1 }] }]
  const entityInstances = [{ __identifier: 'E', __tags: ['t'], px: [0, 0], __pivot: [0, 0], width: 4, fieldInstances }]
  const instances = [
    ldtkLayer('walls', 'IntGrid', { intGridCsv: CELLS }),
    ldtkLayer('walls', 'Entities', { entityInstances }),
  ]
  const defs = { layers: [{ uid: 1, intGridValues: [{ value: 1, identifier: 'rock' }] }], tilesets: [{ uid: 1 }] }
  const texts = [tiledJson([group('walls', layers)], { tilesets }), ldtk([ldtkLevel('Cave', instances)], { defs })]
  const value = fc.constantFrom(undefined, null, -1, 0, 0.5, 1e300, '', 'x', true, [], [null], {}, { a: null })
  let refused = 0
  const property = fc.property(fc.constantFrom(...texts), fc.integer({ min: 0, max: 110 }), value, (text, at, next) => {
    let count = 0
    const changed = JSON.stringify(JSON.parse(text, (name, old) => (name && count++ === at ? next : old)))
    try {
      expect(load(changed).spawns.every(({ x, y }) => Number.isFinite(x + y))).toBe(true)
    } catch (error) {
      if (!(error instanceof PicketError)) throw error
      refused++
    }
  })
  fc.assert(property, seeded(2, 400))
  expect(refused).toBeGreaterThan(0)
})
