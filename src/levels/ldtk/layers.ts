// Reads the layers of an LDtk level.
import { isRecord } from '../../core/data.js'
import { describe } from '../../core/errors.js'
import * as is from '../../core/validate.js'
import type { LevelFile } from '../level-file.js'
import { COORDINATE, type Layer, type LevelModel, MAX_LAYERS, type TileLayer } from '../model.js'
import type { Definitions } from './definitions.js'
import { EntityReader } from './entities.js'
import { isWholeNumber, longListOf, nullable, PAIR } from './rules.js'

interface Tile {
  readonly px: readonly [number, number]
  readonly t: number
}

const COUNT = is.number({ integer: true, min: 1, max: 1e9 })
const LAYER = is.record({
  ...{ __identifier: is.STRING, __type: is.STRING, __cWid: COUNT, __cHei: COUNT, __gridSize: COUNT },
  ...{ __pxTotalOffsetX: nullable(COORDINATE), __pxTotalOffsetY: nullable(COORDINATE) },
  ...{ layerDefUid: nullable(is.number()), __tilesetDefUid: nullable(is.number()) },
})
const VALUES = longListOf<number>('whole numbers', isWholeNumber)
const TILES = longListOf<Tile>('tiles', (tile) => isRecord(tile) && PAIR.accepts(tile.px) && isWholeNumber(tile.t))

export function readLayers(instances: readonly unknown[], definitions: Definitions, file: LevelFile): LevelModel {
  if (instances.length > MAX_LAYERS) file.refuse(`it has more than ${MAX_LAYERS} layers`)
  const entities = new EntityReader(file)
  const layers = instances.map((data, i): Layer => {
    const layer = file.check(LAYER, data, `layerInstances[${i}]`)
    const { __identifier: name, __type: type, __cWid: columns, __cHei: rows, __gridSize: size } = layer
    const { __pxTotalOffsetX: x = 0, __pxTotalOffsetY: y = 0 } = layer
    const subject = `layer ${describe(name)}`
    const field = <T>(rule: is.Rule<T>, key: string): T =>
      file.check(rule, (data as Record<string, unknown>)[key], `${subject}.${key}`)
    const bounds = { x, y, width: columns * size, height: rows * size }
    const common = { name, path: name, tileWidth: size, tileHeight: size, bounds: () => bounds }

    if (type === 'Entities') {
      const shapes = entities.readLayer(field<unknown[]>(is.LIST, 'entityInstances'), { name, x, y, size })
      return { kind: 'shapes', ...common, shapes }
    }
    if (type === 'IntGrid') {
      const forEachTile: TileLayer['forEachTile'] = (visit) => {
        const values = field(VALUES, 'intGridCsv')
        if (values.length !== columns * rows) {
          file.refuse(`the ${subject} has ${values.length} values, but its size calls for ${columns * rows}`)
        }
        values.forEach((value, i) => {
          if (value !== 0) visit(x + (i % columns) * size, y + Math.floor(i / columns) * size, value)
        })
      }
      const materials = definitions.values.get(layer.layerDefUid) ?? new Map()
      return { kind: 'intGrid', ...common, materials, size: columns * rows, forEachTile }
    }
    if (type !== 'Tiles' && type !== 'AutoLayer') {
      file.refuse(`the ${subject} has the type ${describe(type)}, which is not supported`)
    }
    const tiles = field(TILES, type === 'Tiles' ? 'gridTiles' : 'autoLayerTiles')
    const forEachTile: TileLayer['forEachTile'] = (visit) => {
      for (const { px, t } of tiles) visit(x + px[0], y + px[1], t)
    }
    const materials = definitions.tiles.get(layer.__tilesetDefUid) ?? new Map()
    return { kind: 'tiles', ...common, materials, size: tiles.length, forEachTile }
  })
  // LDtk lists the top layer first.
  return { layers: layers.reverse(), spawns: entities.spawns, routes: entities.routes, orientation: 'orthogonal' }
}
