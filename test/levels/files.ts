// Builds small levels in each editor's format.
import { loadLevel } from '../../src/levels/index.js'

export const load = (content, options = {}) => loadLevel(content, { file: 'maps/cave', solid: 'walls', ...options })

/** A 3 × 2 map of 16-pixel tiles. */
export const tiledJson = (layers, more = {}) =>
  JSON.stringify({ type: 'map', width: 3, height: 2, tilewidth: 16, tileheight: 16, layers, ...more })
export const tileLayer = (name, data, more = {}) => ({ type: 'tilelayer', name, data, ...more })
export const objectLayer = (name, objects, more = {}) => ({ type: 'objectgroup', name, objects, ...more })
export const group = (name, layers, more = {}) => ({ type: 'group', name, layers, ...more })
export const properties = (values) => Object.entries(values).map(([name, value]) => ({ name, value }))
export const points = (text: string) =>
  text.split(' ').map((pair) => ({ x: Number(pair.split(',')[0]), y: Number(pair.split(',')[1]) }))
export const NO_WALLS = tileLayer('walls', [0, 0, 0, 0, 0, 0])

export const tmx = (body: string, attributes = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map width="3" height="2" tilewidth="16" tileheight="16" ${attributes}>\n${body}\n</map>\n`
export const tmxLayer = (data: string, attributes = 'encoding="csv"') =>
  `<layer name="walls" width="3" height="2"><data ${attributes}>\n${data}\n</data></layer>`

/** A 3 × 2 layer of 16-pixel cells. */
export const ldtkLayer = (name, type, more = {}) => ({
  ...{ __identifier: name, __type: type, __cWid: 3, __cHei: 2, __gridSize: 16, __tilesetDefUid: null },
  ...{ layerDefUid: 1, intGridCsv: [], gridTiles: [], autoLayerTiles: [], entityInstances: [], ...more },
})
export const ldtkLevel = (identifier, layerInstances, more = {}) => ({
  ...{ identifier, iid: `iid-${identifier}`, externalRelPath: null, layerInstances, ...more },
})
export const ldtk = (levels, more = {}) => JSON.stringify({ jsonVersion: '1.5.3', levels, worlds: [], ...more })
