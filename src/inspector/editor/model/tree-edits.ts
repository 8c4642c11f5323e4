import { isRecord } from '../../../core/data.js'
import type { KeyKind } from '../../../core/keys.js'
import {
  codeFieldOf,
  createItem,
  type Item,
  isWithin,
  itemAt,
  nearestPath,
  type Path,
  paramsOf,
  parentOf,
} from './item.js'

/** The file after an edit, and the new path of the item that was edited. */
export interface Edit {
  readonly file: Item
  readonly path: Path
}

function update(item: Item, [index, ...rest]: Path, change: (item: Item) => Item): Item {
  if (index === undefined) return change(item)
  return { ...item, children: item.children.with(index, update(item.children[index]!, rest, change)) }
}

function splice(file: Item, path: Path, count: number, ...items: Item[]): Item {
  return update(file, parentOf(path), (parent) => ({
    ...parent,
    children: parent.children.toSpliced(path.at(-1)!, count, ...items),
  }))
}

function withFields(item: Item, fields: Item['fields']): Item {
  return { ...item, fields: { ...item.fields, ...fields } }
}

export function insert(file: Item, path: Path, item: Item): Edit {
  return { file: splice(file, path, 0, item), path }
}

export function remove(file: Item, path: Path): Edit {
  const rest = splice(file, path, 1)
  return { file: rest, path: nearestPath(rest, path) }
}

/** `to` is a path in the file before the move, and must not be inside the branch that moves. */
export function move(file: Item, from: Path, to: Path): Edit {
  const level = from.length - 1
  const shiftsBack = to.length > level && isWithin(to, parentOf(from)) && to[level]! > from[level]!
  return insert(splice(file, from, 1), shiftsBack ? to.with(level, to[level]! - 1) : to, itemAt(file, from)!)
}

export function wrap(file: Item, path: Path, wrapper: Item): Edit {
  return { file: update(file, path, (item) => ({ ...wrapper, children: [item] })), path }
}

/** Puts a node's last child, which is a decorator's body, in its place. */
export function unwrap(file: Item, path: Path): Edit {
  return { file: update(file, path, (item) => item.children.at(-1)!), path }
}

/** `undefined` leaves the parameter out. */
export function setParam(file: Item, path: Path, name: string, value: unknown): Edit {
  const change = (item: Item): Item => {
    const given = Object.entries({ ...paramsOf(item), [name]: value }).filter(([, one]) => one !== undefined)
    return withFields(item, { params: given.length > 0 ? Object.fromEntries(given) : undefined })
  }
  return { file: update(file, path, change), path }
}

/** Sets the code of a leaf's definition. */
export function setLeafCode(file: Item, path: Path, code: unknown): Edit {
  return { file: update(file, path, (leaf) => withFields(leaf, { [codeFieldOf(leaf)]: code })), path }
}

/** Adds keys to the tree's `keys` declaration, if it has one, since that must list every key in use. */
export function declareKeys({ file, path }: Edit, keys: Readonly<Record<string, KeyKind>>): Edit {
  const owner = [path[0]!, 0].find((tree) => isRecord(file.children[tree]!.fields.keys))
  if (owner === undefined) return { file, path }
  const declare = (tree: Item): Item => {
    const listed = tree.fields.keys as object
    return withFields(tree, { keys: { ...listed, ...keys, ...listed } })
  }
  return { file: update(file, [owner], declare), path }
}

/** Moves a branch into a new subtree, and leaves a reference to the subtree in its place. */
export function extract(file: Item, path: Path, taken: readonly string[]): Edit {
  let count = 1
  while (taken.includes(`subtree${count}`)) count++
  const id = `subtree${count}`
  const subtree = { ...createItem({}, [itemAt(file, path)!]), id }
  const trees = file.children.filter(({ definesLeaf }) => !definesLeaf)
  return insert(splice(file, path, 1, createItem({ type: 'subtree', tree: id })), [trees.length], subtree)
}

/** Moves the code of a `check` or an `act` into a new leaf of the file, and leaves a use of that in its place. */
export function extractLeaf(file: Item, path: Path, id: string, field: 'check' | 'act'): Edit {
  const { code = '' } = paramsOf(itemAt(file, path)!)
  const rest = update(file, path, (item) => ({ ...item, fields: { type: id } }))
  return insert(rest, [file.children.length], { ...createItem({ [field]: code }), id, definesLeaf: true })
}

/** Renames a subtree or a leaf, and every use of it. */
export function rename(file: Item, path: Path, id: string): Edit {
  const { id: old, definesLeaf } = itemAt(file, path)!
  const isUse = ({ fields, children }: Item): boolean =>
    definesLeaf ? fields.type === old && children.length === 0 : fields.type === 'subtree' && fields.tree === old
  const renameUses = (item: Item): Item => ({
    ...(isUse(item) ? withFields(item, { [definesLeaf ? 'type' : 'tree']: id }) : item),
    children: item.children.map(renameUses),
  })
  return { file: update(renameUses(file), path, (tree) => ({ ...tree, id })), path }
}
