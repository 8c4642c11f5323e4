import { isRecord } from '../core/data.js'
import { checkOptions, describe } from '../core/errors.js'
import { checkedFunction, checkedNumber } from '../core/settings.js'
import * as is from '../core/validate.js'
import { checkContent } from '../formats/source.js'
import type { Level, LevelContents, LevelOptions } from './api.js'
import { Grid } from './grid.js'
import { readLdtk } from './ldtk/project.js'
import { LevelFile } from './level-file.js'
import { COST, type LevelModel } from './model.js'
import { contentOf, findLayers, findObject } from './names.js'
import { paintCosts, paintWalls } from './paint.js'
import { readTiled } from './tiled/map.js'

const isFilledList = (value: unknown, item: is.Rule): boolean =>
  Array.isArray(value) && value.length > 0 && value.every(item.accepts)
const NAME_OR_NUMBER: is.Rule = {
  expects: 'a name or a whole number',
  accepts: (value) => is.NAME.accepts(value) || is.isInRange(value, 0, undefined, true),
}
/** A `Map` would pass for an object with no entries. */
const isPlain = (value: unknown): boolean => isRecord(value) && !(value instanceof Map)
const COST_BY_VALUE = is.mapOf(() => COST)
const LAYER_COSTS = is.choose(
  { ...COST, accepts: (cost) => COST.accepts(cost) || isPlain(cost) },
  (cost): is.Rule => (isPlain(cost) ? COST_BY_VALUE : COST),
)
const OPTIONS: Record<keyof LevelOptions, is.Rule> = {
  file: is.STRING,
  solid: {
    expects: 'the name of a layer, or a list of them',
    accepts: (value) => is.STRING.accepts(value) || isFilledList(value, is.STRING),
  },
  solidValues: is.optional({
    expects: 'a list of names or whole numbers',
    accepts: (value) => isFilledList(value, NAME_OR_NUMBER),
  }),
  level: is.optional(NAME_OR_NUMBER),
  costs: is.optional({
    ...is.mapOf(() => LAYER_COSTS),
    expects: 'a plain object',
    accepts: isPlain,
  }),
  costProperty: is.optional(is.NAME),
  cellSize: is.ANYTHING,
  readFile: is.ANYTHING,
}

/** Reads a Tiled map (TMX or JSON) or an LDtk level into walls, costs, spawns and patrol routes. */
export function loadLevel(content: string | Uint8Array | ArrayBuffer, options: LevelOptions): Level {
  checkOptions('loadLevel', options, Object.keys(OPTIONS))
  is.checked(is.record(OPTIONS), options, 'loadLevel: options')
  const { file: path, cellSize, readFile } = options
  if (cellSize !== undefined) checkedNumber('cellSize', cellSize, { above: 0 })
  const file = LevelFile.open(path, checkContent('loadLevel', content), checkedFunction('readFile', readFile))
  const { layers, spawns, routes, orientation, screenTile } = readModel(file, options)
  const solid = [...new Set([options.solid].flat().flatMap((name) => findLayers(name, layers, file)))]
  const grid = new Grid(solid, cellSize, file)
  const { tileWidth, tileHeight } = screenTile ?? solid[0]!
  return {
    walls: paintWalls(grid, solid, options.solidValues, file),
    costs: paintCosts(grid, layers, options.costs, file),
    spawns,
    routes,
    orientation,
    tileWidth,
    tileHeight,
    ...lookUps(spawns, routes, path),
  }
}

/** Lists a file's levels and one level's layers, so that a tool or a player can choose the options of `loadLevel`. */
export function listLevelContents(
  content: string | Uint8Array | ArrayBuffer,
  options: Pick<LevelOptions, 'file' | 'level' | 'readFile'>,
): LevelContents {
  checkOptions('listLevelContents', options, ['file', 'level', 'readFile'])
  is.checked(is.record({ file: OPTIONS.file, level: OPTIONS.level }), options, 'listLevelContents: options')
  const readFile = checkedFunction('readFile', options.readFile)
  const file = LevelFile.open(options.file, checkContent('listLevelContents', content), readFile)
  // Whoever asks for the list need not be warned to choose from it.
  const { levels = [], layers } = readModel(file, { level: options.level ?? (isLdtk(file) ? 0 : undefined) })
  return {
    levels,
    layers: contentOf(layers).map((layer) => ({
      path: layer.path,
      kind: layer.kind,
      values:
        layer.kind === 'intGrid' ? [...layer.materials].map(([value, { names }]) => ({ value, name: names[0] })) : [],
    })),
  }
}

/** Made apart from `loadLevel`, so that these closures do not keep the parsed file alive. */
function lookUps(spawns: Level['spawns'], routes: Level['routes'], path: string): Pick<Level, 'spawn' | 'route'> {
  return {
    spawn: (name) => findObject('spawn', name, { spawns, routes }, path),
    route: (name) => findObject('route', name, { spawns, routes }, path).points,
  }
}

/** The content tells the format, since either editor can save as `.json`. */
function readModel(file: LevelFile, { level, costProperty = 'cost' }: Partial<LevelOptions>): LevelModel {
  if (isLdtk(file)) return readLdtk(file, level)
  const json = isRecord(file.json) ? file.json : {}
  const type = file.xml?.name ?? json.type ?? ('layers' in json && 'tilewidth' in json ? 'map' : undefined)
  if (type !== 'map') {
    const isOfTiled = type === 'tileset' || type === 'template' || type === 'world'
    file.refuse(isOfTiled ? `this is a Tiled ${type}; load a map` : 'this is neither a Tiled map nor an LDtk project')
  }
  if (level !== undefined) file.refuse(`a Tiled map is one level, so it has no level ${describe(level)}`)
  return readTiled(file, costProperty)
}

function isLdtk({ json }: LevelFile): boolean {
  return isRecord(json) && ('jsonVersion' in json || 'layerInstances' in json)
}
