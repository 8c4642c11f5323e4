import { isRecord } from '../../../core/data.js'

/**
 * An element of the document being edited: the file, a tree or a node. The file's children are its trees, the main one
 * first, and a tree's only child is its root. It need not be valid, since a half-built branch is a normal state.
 */
export interface Item {
  /** A subtree's name in its file. */
  readonly id?: string
  /** Its JSON fields, except those that hold its children. */
  readonly fields: Readonly<Record<string, unknown>>
  readonly children: readonly Item[]
  readonly comments: readonly string[]
}

/** Child indices from the file down: `[0]` is the main tree, and `[0, 0]` its root. */
export type Path = readonly number[]

export function createItem(fields: Item['fields'], children: readonly Item[] = []): Item {
  return { fields, children, comments: [] }
}

export function itemAt(file: Item, path: Path): Item | undefined {
  return path.reduce<Item | undefined>((item, index) => item?.children[index], file)
}

export const isTreePath = (path: Path): boolean => path.length === 1
export const parentOf = (path: Path): Path => path.slice(0, -1)
export const nextTo = (path: Path, step: number): Path => [...parentOf(path), path.at(-1)! + step]
export const isWithin = (path: Path, outer: Path): boolean => outer.every((index, depth) => path[depth] === index)
export const isSamePath = (a: Path, b: Path): boolean => a.length === b.length && isWithin(a, b)

export function paramsOf({ fields }: Item): Readonly<Record<string, unknown>> {
  return isRecord(fields.params) ? fields.params : {}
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
