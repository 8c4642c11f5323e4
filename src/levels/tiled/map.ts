// Reads a Tiled map and its layers.
import { describe } from '../../core/errors.js'
import type { Vec2 } from '../../core/math.js'
import * as is from '../../core/validate.js'
import { MAX_CELLS } from '../../spatial/walls.js'
import type { LevelFile } from '../level-file.js'
import {
  COORDINATE,
  type Layer,
  type LevelModel,
  MAX_LAYERS,
  type Material,
  type Rectangle,
  type TileLayer,
  unionOf,
} from '../model.js'
import { ObjectReader } from './objects.js'
import { Projection } from './projection.js'
import { costOf, PROPERTIES, propertiesByName } from './properties.js'
import { decodeTiles } from './tile-data.js'
import { Tilesets, WITHOUT_FLIPS } from './tilesets.js'
import { dataOf } from './tmx.js'

const MAX_TILESETS = 1000
/** Enough for the largest layer, in Tiled's default chunks of 16 × 16. */
const MAX_CHUNKS = 2 ** 16
const MAX_PATH_LENGTH = 2000

const COUNT = is.number({ integer: true, min: 0, max: 1e9 })
const TILE_SIZE = is.number({ integer: true, min: 1, max: 1e6 })
const TILE_POSITION = is.number({ integer: true, min: -1e9, max: 1e9 })
const TEXT = is.optional(is.STRING)
const LIST: is.Rule<unknown[]> = is.LIST
const MAP = is.record({
  ...{ width: COUNT, height: COUNT, tilewidth: TILE_SIZE, tileheight: TILE_SIZE },
  infinite: is.optional(is.oneOf([true, false, '1', '0'])),
  layers: LIST,
  tilesets: is.optional(LIST),
})
const ORIENTATION = is.record({ orientation: TEXT })
const LAYER = is.record({
  ...{ name: TEXT, type: is.STRING, properties: PROPERTIES },
  ...{ offsetx: is.optional(COORDINATE), offsety: is.optional(COORDINATE) },
})
const GROUP = is.record({ layers: is.optional(LIST) })
const OBJECTS = is.record({ objects: is.optional(LIST) })
const TILES = is.record({
  ...{ x: is.optional(TILE_POSITION), y: is.optional(TILE_POSITION) },
  ...{ width: is.optional(COUNT), height: is.optional(COUNT), encoding: TEXT, compression: TEXT },
  data: is.ANYTHING,
  chunks: is.optional(
    is.listOf(is.record({ x: TILE_POSITION, y: TILE_POSITION, width: COUNT, height: COUNT, data: is.ANYTHING })),
  ),
})

/** What a layer takes from the groups around it. */
interface Parent {
  readonly prefix: string
  readonly offset: Readonly<Vec2>
  readonly cost?: number
}

export function readTiled(file: LevelFile, costProperty: string): LevelModel {
  const data = dataOf(file)
  const { orientation = 'orthogonal' } = file.check(ORIENTATION, data, 'map')
  if (orientation !== 'orthogonal' && orientation !== 'isometric') {
    return file.refuse(`${describe(orientation)} maps are not supported, only orthogonal and isometric ones`)
  }
  const { width, height, tilewidth, tileheight, infinite, layers, tilesets = [] } = file.check(MAP, data, 'map')
  if (tilesets.length > MAX_TILESETS) file.refuse(`it has more than ${MAX_TILESETS} tilesets`)
  const projection = new Projection(orientation === 'isometric', tilewidth, tileheight)
  const size = { width, height, isInfinite: infinite === true || infinite === '1' }
  const reader = new LayerReader(file, size, projection, new Tilesets(tilesets, file), costProperty)
  return {
    layers: reader.readAll(layers, { prefix: '', offset: { x: 0, y: 0 } }),
    spawns: reader.objects.spawns(),
    routes: reader.objects.routes,
    orientation,
    screenTile: { tileWidth: tilewidth, tileHeight: tileheight },
  }
}

/** In tiles. An infinite map's width and height mean nothing. */
interface MapSize {
  readonly width: number
  readonly height: number
  readonly isInfinite: boolean
}

class LayerReader {
  readonly objects: ObjectReader
  private readonly file: LevelFile
  private readonly size: MapSize
  private readonly projection: Projection
  private readonly materials: ReadonlyMap<number, Material>
  private readonly costProperty: string
  /** In tiles: around the chunks of all layers read so far. */
  private chunkArea: Rectangle | undefined
  private count = 0

  constructor(file: LevelFile, size: MapSize, projection: Projection, tilesets: Tilesets, costProperty: string) {
    this.file = file
    this.size = size
    this.projection = projection
    this.materials = tilesets.materials(costProperty)
    this.costProperty = costProperty
    this.objects = new ObjectReader(file, tilesets, projection, costProperty)
  }

  readAll(layers: readonly unknown[], parent: Parent): Layer[] {
    this.count += layers.length
    if (this.count > MAX_LAYERS) this.file.refuse(`it has more than ${MAX_LAYERS} layers`)
    return layers.map((data, i) => this.read(data, `${parent.prefix}layers[${i}]`, parent))
  }

  private read(data: unknown, place: string, parent: Parent): Layer {
    const { file, projection } = this
    const { name = '', type, offsetx = 0, offsety = 0, properties } = file.check(LAYER, data, place)
    const path = parent.prefix + name
    const subject = `layer ${describe(path)}`
    if (path.length > MAX_PATH_LENGTH) file.refuse(`the ${subject} has a path of over ${MAX_PATH_LENGTH} characters`)
    const shift = projection.toWorld(offsetx, offsety)
    const offset = { x: parent.offset.x + shift.x, y: parent.offset.y + shift.y }
    const cost = costOf(propertiesByName(properties), this.costProperty, `the ${subject}`, file) ?? parent.cost
    const common = { name, path, cost, tileWidth: projection.tileWidth, tileHeight: projection.tileHeight }

    if (type === 'imagelayer') return { kind: 'image', name, path }
    if (type === 'group') {
      const { layers = [] } = file.check(GROUP, data, subject)
      return { kind: 'group', name, path, layers: this.readAll(layers, { prefix: `${path}/`, offset, cost }) }
    }
    if (type === 'objectgroup') {
      const shapes = this.objects.readLayer(file.check(OBJECTS, data, subject).objects ?? [], name, offset)
      // Shapes are not tied to tiles, so their offset leaves the grid where it is.
      return { kind: 'shapes', ...common, shapes, bounds: () => this.boundsAt({ x: 0, y: 0 }) }
    }
    if (type !== 'tilelayer') file.refuse(`the ${subject} has the type ${describe(type)}, which is not supported`)
    const tiles = this.readTiles(data, subject, offset)
    return { kind: 'tiles', ...common, ...tiles, materials: this.materials, bounds: () => this.boundsAt(offset) }
  }

  private readTiles(data: unknown, subject: string, offset: Readonly<Vec2>): Pick<TileLayer, 'size' | 'forEachTile'> {
    const { file } = this
    const { tileWidth, tileHeight } = this.projection
    const refuse = (cause: string): never => file.refuse(`the ${subject} ${cause}`)
    const listed = (data as { chunks?: unknown }).chunks
    if (Array.isArray(listed) && listed.length > MAX_CHUNKS) refuse(`has more than ${MAX_CHUNKS} chunks`)
    const layer = file.check(TILES, data, subject)
    const { x = 0, y = 0, width = this.size.width, height = this.size.height } = layer
    // An empty layer of an infinite map has no chunks, and in TMX nothing else to tell it by.
    const isEmpty = this.size.isInfinite && isBlank(layer.data)
    const chunks = layer.chunks ?? (isEmpty ? [] : [{ x, y, width, height, data: layer.data }])
    if (this.size.isInfinite && chunks.length > 0) this.chunkArea = unionOf([...chunks, this.chunkArea ?? chunks[0]!])
    const size = chunks.reduce((sum, chunk) => sum + chunk.width * chunk.height, 0)
    if (size > MAX_CELLS) refuse(`has ${size} tiles, and the limit is ${MAX_CELLS}`)
    return {
      size,
      forEachTile(visit) {
        for (const { x, y, width, height, data } of chunks) {
          const tiles = decodeTiles(data, width * height, layer, refuse)
          for (let i = 0; i < tiles.length; i++) {
            const gid = tiles[i]! & WITHOUT_FLIPS
            if (gid === 0) continue
            visit(offset.x + (x + (i % width)) * tileWidth, offset.y + (y + Math.floor(i / width)) * tileHeight, gid)
          }
        }
      },
    }
  }

  /** An infinite map reaches as far as any of its layers, since floor can lie beyond the last wall. */
  private boundsAt(offset: Readonly<Vec2>): Rectangle {
    const { tileWidth, tileHeight } = this.projection
    const { x, y, width, height } = this.chunkArea ?? { x: 0, y: 0, ...this.size }
    if (width * height === 0) this.file.refuse(`the map is ${width} × ${height} tiles, so it has no cells`)
    return {
      x: offset.x + x * tileWidth,
      y: offset.y + y * tileHeight,
      width: width * tileWidth,
      height: height * tileHeight,
    }
  }
}

function isBlank(data: unknown): boolean {
  return typeof data === 'string' ? data.trim() === '' : !Array.isArray(data) || data.length === 0
}
