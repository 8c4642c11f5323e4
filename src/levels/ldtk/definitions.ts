import * as is from '../../core/validate.js'
import type { LevelFile } from '../level-file.js'
import type { Material } from '../model.js'
import { isWholeNumber, longListOf, nullable } from './rules.js'

const ID = is.number({ integer: true })
const NAME = nullable(is.STRING)
const LAYER = is.record({
  uid: ID,
  intGridValues: nullable(is.listOf(is.record({ value: nullable(ID), identifier: NAME, groupUid: nullable(ID) }))),
  intGridValuesGroups: nullable(is.listOf(is.record({ uid: ID, identifier: NAME }))),
})
const TAG = is.record({ enumValueId: is.STRING, tileIds: longListOf<number>('tile ids', isWholeNumber) })
const TILESET = is.record({ uid: ID, enumTags: nullable(is.listOf(TAG)) })
const DEFINITIONS = nullable(is.record({ layers: nullable(is.listOf(LAYER)), tilesets: nullable(is.listOf(TILESET)) }))

type Materials = ReadonlyMap<number, Material>

/** The names that a project gives to IntGrid values and to tiles. */
export class Definitions {
  /** By the uid of a layer's definition: each value's name and its group's. */
  readonly values: Map<number | undefined, Materials> = new Map()
  /** By the uid of a tileset: each tile's enum tags. */
  readonly tiles: Map<number | undefined, Materials> = new Map()

  constructor(data: unknown, file: LevelFile) {
    const { layers = [], tilesets = [] } = file.check(DEFINITIONS, data, 'defs') ?? {}
    for (const { uid, intGridValues = [], intGridValuesGroups = [] } of layers) {
      const groups = new Map<number | undefined, string | undefined>()
      for (const group of intGridValuesGroups) groups.set(group.uid, group.identifier)
      const materials = new Map<number, Material>()
      for (const [i, { value = i + 1, identifier, groupUid }] of intGridValues.entries()) {
        materials.set(value, { names: [identifier, groups.get(groupUid)].filter((name) => name !== undefined) })
      }
      this.values.set(uid, materials)
    }
    for (const { uid, enumTags = [] } of tilesets) {
      const materials = new Map<number, { names: string[] }>()
      for (const { enumValueId, tileIds } of enumTags) {
        for (const id of tileIds) {
          if (!materials.has(id)) materials.set(id, { names: [] })
          materials.get(id)!.names.push(enumValueId)
        }
      }
      this.tiles.set(uid, materials)
    }
  }
}
