// Finds a level in an LDtk project.
import { isRecord } from '../../core/data.js'
import { describe } from '../../core/errors.js'
import * as is from '../../core/validate.js'
import { type LevelFile, needsReadFile } from '../level-file.js'
import type { LevelModel } from '../model.js'
import { findByPath, listNames } from '../names.js'
import { Definitions } from './definitions.js'
import { readLayers } from './layers.js'
import { nullable } from './rules.js'

const LAYERS: is.Rule<unknown[]> = is.LIST
const LEVEL = is.record({
  identifier: is.STRING,
  iid: nullable(is.STRING),
  externalRelPath: nullable(is.STRING),
  layerInstances: nullable(LAYERS),
})
const PROJECT = is.record({
  defs: is.ANYTHING,
  levels: nullable(is.listOf(LEVEL)),
  worlds: nullable(is.listOf(is.record({ identifier: is.STRING, levels: is.listOf(LEVEL) }))),
})
const LEVEL_FILE = is.record({ layerInstances: LAYERS })

/** Reads a project, or a level that is saved separately. That has no definitions, so its values have no names. */
export function readLdtk(file: LevelFile, wanted: string | number | undefined): LevelModel {
  const isLevel = isRecord(file.json) && 'layerInstances' in file.json
  const { defs, levels, worlds } = file.check(PROJECT, isLevel ? { levels: [file.json] } : file.json, 'project')
  const all = [{ identifier: '', levels: levels ?? [] }, ...(worlds ?? [])].flatMap((world) => {
    const prefix = world.identifier && `${world.identifier}/`
    return world.levels.map((level) => ({ ...level, name: level.identifier, path: prefix + level.identifier }))
  })
  const { layerInstances, externalRelPath, path } = chooseLevel(all, wanted, file)
  const definitions = new Definitions(defs, file)
  const paths = all.map((level) => level.path)
  if (layerInstances) return { ...readLayers(layerInstances, definitions, file), levels: paths }
  if (!externalRelPath) return file.refuse(`the level ${describe(path)} has no layers`)
  const linked =
    file.openLinked(externalRelPath) ?? file.refuse(`${needsReadFile('level', externalRelPath)}, or load that file`)
  const layers = linked.check(LEVEL_FILE, linked.json, 'level').layerInstances
  return { ...readLayers(layers, definitions, linked), levels: paths }
}

function chooseLevel<T extends { readonly name: string; readonly path: string; readonly iid?: string }>(
  all: readonly T[],
  wanted: string | number | undefined,
  file: LevelFile,
): T {
  if (all.length === 0) file.refuse('the project has no levels')
  if (typeof wanted === 'string')
    return all.find(({ iid }) => iid === wanted) ?? findByPath('level', wanted, all, file)[0]!
  const names = listNames(all.map(({ path }) => path))
  if (wanted === undefined && all.length > 1) file.warn(`the first level is read; choose with level among ${names}`)
  return all[wanted ?? 0] ?? file.refuse(`there is no level ${wanted}, counting from 0. The levels are ${names}`)
}
