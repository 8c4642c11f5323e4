// Lays the layers of a level on its grid, as walls and as costs.
import { describe } from '../core/errors.js'
import { createWalls, type Walls } from '../spatial/walls.js'
import type { LevelOptions } from './api.js'
import type { Cells, Grid } from './grid.js'
import type { LevelFile } from './level-file.js'
import type { ContentLayer, Layer, Material } from './model.js'
import { contentOf, findLayers, missingName } from './names.js'

/** What to write for a tile or shape, or undefined to leave its cells alone. A shape has no value. */
type Brush = (material: Material | undefined, value?: number) => number | undefined

export function paintWalls(
  grid: Grid,
  layers: readonly ContentLayer[],
  solidValues: LevelOptions['solidValues'],
  file: LevelFile,
): Walls {
  const { columns, rows, cellSize, origin } = grid
  const cells = new Uint8Array(columns * rows)
  const entries = solidValues?.map((value) => [String(value), 1] as const)
  const chosen = entries && brushByValue(entries, layers, file)
  grid.spend(tilesIn(layers))
  const unused: string[] = []
  for (const layer of layers) {
    const seen = new Set<number>()
    let isUsed: boolean | undefined
    paint(grid, cells, layer, (material, value) => {
      if (layer.kind === 'intGrid') seen.add(value!)
      const wall = chosen ? chosen(material, value) : 1
      isUsed ||= Boolean(wall)
      return wall
    })
    if (isUsed === false) unused.push(describe(layer.path))
    if (chosen || seen.size < 2 || layer.kind !== 'intGrid') continue
    const values = [...seen]
      .slice(0, 20)
      .map((value) => `${value} ${layer.materials.get(value)?.names[0] ?? ''}`.trim())
    file.warn(`all values in ${describe(layer.path)} are read as walls (${values.join(', ')}); choose with solidValues`)
  }
  if (solidValues && !cells.includes(1))
    file.warn(`nothing has the solidValues ${solidValues.join(', ')}, so there are no walls`)
  else if (unused.length > 0)
    file.warn(`nothing in ${unused.join(' or ')} has the solidValues, which apply to every solid layer`)
  const walls = createWalls({ columns, rows, cellSize, origin })
  for (let i = 0; i < cells.length; i++) if (cells[i]) walls.setBlocked(i % columns, Math.floor(i / columns), true)
  return walls
}

/** A higher layer's cost replaces a lower one's, as a bridge does a swamp's. The option overrules the file. */
export function paintCosts(
  grid: Grid,
  layers: readonly Layer[],
  option: LevelOptions['costs'],
  file: LevelFile,
): Float32Array {
  const given = new Map<ContentLayer, Brush>()
  const named = Object.entries(option ?? {}).map(([name, cost]) => ({ cost, found: findLayers(name, layers, file) }))
  // Groups go first, so that a layer's own entry overrules its group's.
  for (const { cost, found } of named.sort((a, b) => b.found.length - a.found.length)) {
    const brush = typeof cost === 'number' ? () => cost : brushByValue(Object.entries(cost), found, file)
    for (const layer of found) given.set(layer, brush)
  }
  // Tile layers share their materials, so each list is searched once.
  const lists = [...new Set(contentOf(layers).map(materialsOf))]
  const withCosts = new Set(lists.filter((list) => [...list.values()].some(({ cost }) => cost !== undefined)))
  const costly = contentOf(layers).filter(
    (layer) => given.has(layer) || layer.cost !== undefined || withCosts.has(materialsOf(layer)),
  )
  grid.spend(tilesIn(costly))
  const costs = new Float32Array(grid.columns * grid.rows).fill(1)
  for (const layer of costly) {
    const brush = given.get(layer)
    paint(grid, costs, layer, (material, value) => brush?.(material, value) ?? material?.cost ?? layer.cost)
  }
  return costs
}

function tilesIn(layers: readonly ContentLayer[]): number {
  return layers.reduce((sum, layer) => sum + (layer.kind === 'shapes' ? 0 : layer.size), 0)
}

function materialsOf(layer: ContentLayer): ReadonlyMap<number, Material> | readonly Material[] {
  return layer.kind === 'shapes' ? layer.shapes : layer.materials
}

/** Each key is a value's number or one of its names. A name that the layers do not know is refused. */
function brushByValue(
  entries: readonly (readonly [string, number])[],
  layers: readonly ContentLayer[],
  file: LevelFile,
): Brush {
  const materials = [...new Set(layers.map(materialsOf))].flatMap((each) => [...each.values()])
  const known = new Set(materials.flatMap(({ names }) => names.map((name) => name.normalize())))
  const hasNumbers = layers.some(({ kind }) => kind !== 'shapes')
  const byKey = new Map(entries.map(([key, result]) => [key.normalize(), result]))
  for (const key of byKey.keys()) {
    if (known.has(key) || (hasNumbers && /^\d+$/.test(key))) continue
    file.refuse(`in the layer ${describe(layers[0]!.path)}, ${missingName('value', key, [...known])}`)
  }
  return (material, value) =>
    byKey.get(String(value ?? '')) ??
    material?.names.map((name) => byKey.get(name.normalize())).find((result) => result !== undefined)
}

function paint(grid: Grid, cells: Cells, layer: ContentLayer, brush: Brush): void {
  if (layer.kind === 'shapes') {
    for (const shape of layer.shapes) {
      const result = brush(shape)
      if (result !== undefined) grid.fillOutline(cells, result, shape.outline())
    }
    return
  }
  const { materials, tileWidth, tileHeight } = layer
  // Only listed values are remembered, since a file can hold millions of different ones.
  const results = new Map<number, number | undefined>()
  let last = -1
  let result: number | undefined
  layer.forEachTile((x, y, value) => {
    if (value !== last) {
      const material = materials.get(value)
      result = results.has(value) ? results.get(value) : brush(material, value)
      if (material) results.set(value, result)
      last = value
    }
    if (result !== undefined) grid.fillRectangle(cells, result, x, y, tileWidth, tileHeight)
  })
}
