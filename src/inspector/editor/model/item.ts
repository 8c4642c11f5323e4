import { isRecord } from '../../../core/data.js'
import type { SourcePosition } from '../../../formats/source.js'

/**
 * An element of the document being edited: the file, a tree, a leaf's definition or a node. The file's children are its
 * main tree, its subtrees and then its leaves, and a tree's only child is its root. It need not be valid, since a
 * half-built branch is a normal state.
 */
export interface Item {
  /** A subtree's or a leaf's name in its file. */
  readonly id?: string
  /** It is an entry of the file's `leaves`. */
  readonly definesLeaf?: boolean
  /** Its JSON fields, except those that hold its children. */
  readonly fields: Readonly<Record<string, unknown>>
  readonly children: readonly Item[]
  readonly comments: readonly string[]
}

/** Child indices from the file down: `[0]` is the main tree, and `[0, 0]` its root. */
export type Path = readonly number[]

/** Where items stand in a text whose layout is to be kept. The key is `comments`, which an item's edited copies share. */
export const origins: WeakMap<Item['comments'], SourcePosition> = new WeakMap()

export function createItem(fields: Item['fields'], children: readonly Item[] = []): Item {
  return { fields, children, comments: [] }
}

export function itemAt(file: Item, path: Path): Item | undefined {
  return path.reduce<Item | undefined>((item, index) => item?.children[index], file)
}

/** True of a leaf's definition too. */
export const isTreePath = (path: Path): boolean => path.length === 1
export const parentOf = (path: Path): Path => path.slice(0, -1)
export const nextTo = (path: Path, step: number): Path => [...parentOf(path), path.at(-1)! + step]
export const isWithin = (path: Path, outer: Path): boolean => outer.every((index, depth) => path[depth] === index)
export const isSamePath = (a: Path, b: Path): boolean => a.length === b.length && isWithin(a, b)

export function paramsOf({ fields }: Item): Readonly<Record<string, unknown>> {
  return isRecord(fields.params) ? fields.params : {}
}

/** The name of a tree or of a leaf's definition. `treeName` serves where the file gives none. */
export function nameOf({ id, fields }: Item, treeName: string): string {
  return String(id ?? fields.name ?? treeName)
}

/** The index among the file's children of the subtree with this name, or -1. */
export function subtreeIndex(file: Item, name: unknown): number {
  return file.children.findIndex(({ id, definesLeaf }) => id !== undefined && id === name && !definesLeaf)
}

/** The index among the file's children of the leaf with this name, or -1. */
export function leafIndex(file: Item, name: unknown): number {
  return file.children.findIndex(({ id, definesLeaf }) => id === name && definesLeaf)
}

/** The field that holds the code of a leaf's definition. */
export function codeFieldOf({ fields }: Item): 'check' | 'act' {
  return 'act' in fields ? 'act' : 'check'
}

/** Every path below an item, in reading order. */
export function pathsIn(item: Item, path: Path = []): Path[] {
  return item.children.flatMap((child, index) => [[...path, index], ...pathsIn(child, [...path, index])])
}

/** The path itself if it exists, or else the closest that does. */
export function nearestPath(file: Item, path: Path): Path {
  if (itemAt(file, path)) return path
  return path.at(-1)! > 0 && itemAt(file, parentOf(path))
    ? nearestPath(file, nextTo(path, -1))
    : nearestPath(file, parentOf(path))
}
