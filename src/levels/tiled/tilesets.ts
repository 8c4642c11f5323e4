import { isRecord } from '../../core/data.js'
import { describe } from '../../core/errors.js'
import * as is from '../../core/validate.js'
import { type LevelFile, needsReadFile } from '../level-file.js'
import type { Material } from '../model.js'
import { costOf, namesOf, PROPERTIES, type Property, propertiesByName } from './properties.js'
import { dataOf, numberOf } from './tmx.js'

/** Clears the four highest bits of a global tile id, which say how the tile is flipped. */
export const WITHOUT_FLIPS = 0x0fffffff

export interface Tile {
  readonly id: number
  readonly type?: string
  /** Tiled 1.9 writes the type under this name. */
  readonly class?: string
  readonly properties?: Property[]
}

export interface Tileset {
  readonly name?: string
  readonly objectalignment?: string
  readonly tilewidth?: number
  readonly tileheight?: number
  readonly tiles: ReadonlyMap<number, Tile>
}

const SIZE = is.optional(is.number({ min: 0 }))
const TEXT = is.optional(is.STRING)
const LINK = is.record({ firstgid: is.number({ integer: true, min: 1 }), source: TEXT })
const HEADER = is.record({ name: TEXT, objectalignment: TEXT, tilewidth: SIZE, tileheight: SIZE })
const TILES = is.listOf(
  is.record<Tile>({ id: is.number({ integer: true, min: 0 }), type: TEXT, class: TEXT, properties: PROPERTIES }),
)
const UNREAD: Tileset = { tiles: new Map() }
/** A file is parsed once in a load, however many templates use it. */
const readSoFar = new WeakMap<LevelFile, Tileset>()

/** The tilesets of a map or a template, by global tile id. */
export class Tilesets {
  /** The highest first id comes first. */
  private readonly all: { readonly firstgid: number; readonly tileset: Tileset }[]
  private readonly file: LevelFile

  constructor(list: readonly unknown[], file: LevelFile) {
    this.file = file
    this.all = list
      .map((data, i) => {
        const { firstgid, source } = file.check(LINK, data, `tilesets[${i}]`)
        return { firstgid, tileset: source ? openTileset(source, file) : readTileset(data, `tilesets[${i}]`, file) }
      })
      .sort((a, b) => b.firstgid - a.firstgid)
  }

  find(gid: number): { readonly tileset: Tileset; readonly tile: Tile | undefined } {
    const id = gid & WITHOUT_FLIPS
    const { firstgid = 0, tileset = UNREAD } = this.all.find((each) => each.firstgid <= id) ?? {}
    return { tileset, tile: tileset.tiles.get(id - firstgid) }
  }

  materials(costProperty: string): Map<number, Material> {
    const materials = new Map<number, Material>()
    for (const [i, { firstgid, tileset }] of this.all.entries()) {
      const end = this.all[i - 1]?.firstgid ?? Infinity
      for (const tile of tileset.tiles.values()) {
        if (firstgid + tile.id >= end) continue
        const properties = propertiesByName(tile.properties)
        const owner = `tile ${tile.id} in the tileset ${describe(tileset.name ?? '')}`
        const cost = costOf(properties, costProperty, owner, this.file)
        materials.set(firstgid + tile.id, { names: namesOf(properties, tile.type || tile.class), cost })
      }
    }
    return materials
  }
}

function openTileset(source: string, from: LevelFile): Tileset {
  // Tiled's built-in tileset for automapping is no file.
  if (/^(qrc)?:\//.test(source)) return UNREAD
  const file = from.openLinked(source)
  if (!file) {
    from.warn(`${needsReadFile('tileset', source)}. Without it, its tiles have no costs or names`)
    return UNREAD
  }
  if (!readSoFar.has(file)) {
    const data = dataOf(file)
    if (!isRecord(data) || (data.type ?? 'tileset') !== 'tileset') file.refuse('this is not a Tiled tileset')
    readSoFar.set(file, readTileset(data, 'tileset', file))
  }
  return readSoFar.get(file)!
}

function readTileset(data: unknown, subject: string, file: LevelFile): Tileset {
  const header = file.check(HEADER, data, subject)
  const tiles = file.check(TILES, listedTiles(data as Record<string, unknown>), `${subject}.tiles`)
  return { ...header, tiles: new Map(tiles.map((tile) => [tile.id, tile])) }
}

/** Before Tiled 1.2, JSON had one object of tiles by id, and another of their properties. */
function listedTiles({ tiles = {}, tileproperties }: Record<string, unknown>): unknown {
  if (!isRecord(tiles)) return tiles
  const properties = isRecord(tileproperties) ? tileproperties : {}
  const ids = Object.keys({ ...tiles, ...properties })
  return ids.map((id) => ({ type: Object(tiles[id]).type, id: numberOf(id), properties: properties[id] }))
}
