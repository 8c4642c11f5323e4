// Finds layers, levels and objects by the names that people typed.
import { describe, PicketError, unknownName } from '../core/errors.js'
import { refuseSetting } from '../core/settings.js'
import { oneLine } from '../formats/source.js'
import type { Level } from './api.js'
import type { LevelFile } from './level-file.js'
import type { ContentLayer, Layer } from './model.js'

const MAX_LISTED = 50

/** An accented letter can be saved as one code point or as two. */
export function isSameName(a: string, b: string): boolean {
  return a === b || a.normalize() === b.normalize()
}

export function listNames(names: Iterable<string>): string {
  const all = [...new Set(names)]
  const more = all.length > MAX_LISTED ? ` and ${all.length - MAX_LISTED} more` : ''
  return all.slice(0, MAX_LISTED).map(describe).join(', ') + more
}

/** `unknown layer "wals"; did you mean "walls"? The layers are "floor", "walls"` */
export function missingName(what: string, name: string, known: readonly string[]): string {
  const start = unknownName(what, name, known).replace(/"$/, '".')
  return `${start} ${known.length > 0 ? `The ${what}s are ${listNames(known)}` : `There are no named ${what}s`}`
}

/** What has this path, or else this name. A name that fits several paths is refused. */
export function findByPath<T extends { readonly name: string; readonly path: string }>(
  what: string,
  wanted: string,
  all: readonly T[],
  file: LevelFile,
): T[] {
  const exact = all.filter(({ path }) => isSameName(path, wanted))
  const found = exact.length > 0 ? exact : all.filter(({ name }) => isSameName(name, wanted))
  const pathsOf = (some: readonly T[]): string[] => [...new Set(some.map(({ path }) => path))]
  if (found.length === 0) file.refuse(missingName(what, wanted, pathsOf(all)))
  if (pathsOf(found).length > 1) {
    file.refuse(`several ${what}s are named ${describe(wanted)}; give one of ${listNames(pathsOf(found))}`)
  }
  return found
}

/** The layers of tiles or shapes that a name in the options stands for. */
export function findLayers(name: string, layers: readonly Layer[], file: LevelFile): ContentLayer[] {
  const found = contentOf(findByPath('layer', name, flatten(layers), file))
  if (found.length > 0) return found
  const usable = listNames(contentOf(layers).map(({ path }) => path)) || 'none'
  return file.refuse(`the layer ${describe(name)} is an image or an empty group. Layers of tiles or shapes: ${usable}`)
}

/** The layers of tiles or shapes among these and in their groups, from the bottom up. */
export function contentOf(layers: readonly Layer[]): ContentLayer[] {
  return flatten(layers).filter((layer) => layer.kind !== 'group' && layer.kind !== 'image')
}

function flatten(layers: readonly Layer[], into: Layer[] = []): Layer[] {
  for (const layer of layers) {
    into.push(layer)
    if (layer.kind === 'group') flatten(layer.layers, into)
  }
  return into
}

type Objects = Pick<Level, 'spawns' | 'routes'>
type ObjectKind = 'spawn' | 'route'

/** The one spawn or route that has a name. */
export function findObject<K extends ObjectKind>(
  what: K,
  wanted: string,
  objects: Objects,
  path: string,
): Objects[`${K}s`][number] {
  if (typeof wanted !== 'string') refuseSetting(`the name of a ${what}`, 'a string', wanted)
  const found = objects[`${what}s`].filter(({ name }) => isSameName(name, wanted))
  if (found.length === 1) return found[0]!
  const cause =
    found.length > 1
      ? `${found.length} ${what}s are named ${describe(wanted)}; filter level.${what}s to get them all`
      : missingObject(what, wanted, objects)
  throw new PicketError(oneLine(`${path}: ${cause}`))
}

function missingObject(what: ObjectKind, wanted: string, objects: Objects): string {
  const other = what === 'spawn' ? 'route' : 'spawn'
  const quoted = describe(wanted)
  const all = objects[`${what}s`]
  if (objects[`${other}s`].some(({ name }) => isSameName(name, wanted)))
    return `unknown ${what} ${quoted}; that is a ${other}, so call level.${other}(${quoted})`
  if (wanted !== '' && all.some(({ type }) => isSameName(type, wanted)))
    return `unknown ${what} ${quoted}; that is a class, so use level.${what}s.filter(({ type }) => type === ${quoted})`
  return missingName(what, wanted, all.map(({ name }) => name).filter(Boolean))
}
