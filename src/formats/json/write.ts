import { isRecord, mapValues } from '../../core/data.js'
import type { AnyNode, NodeType, Tree } from '../../core/node.js'
import { outlineOf } from '../../core/outline.js'
import { assertTree } from '../../core/tree.js'
import { escaped } from '../source.js'
import { VERSION, writeParam } from './declarations.js'

const LINE_WIDTH = 100
/** Nodes times depth. Past this, indentation alone could make a file too large to load. */
const MAX_INDENTED = 200_000

/** A tree in Picket's JSON, with its subtrees. `loadTree` gives it back, given the same nodes. */
export function writeTree(tree: Tree<never>): string {
  assertTree(tree)
  const ids = new Map<Tree<never>, string>()
  const taken = new Set<string>()
  const idOf = (subtree: Tree<never>): string => {
    if (!ids.has(subtree)) {
      let id = subtree.name
      for (let n = ids.size + 1; taken.has(id); n++) id = `${subtree.name}#${n}`
      ids.set(subtree, id)
      taken.add(id)
    }
    return ids.get(subtree)!
  }
  const leaves = new Map<string, object>()
  const nameOf = leafNamer(tree, leaves)
  const node = ({ type, params, children }: AnyNode): object => ({
    type: type.code ? nameOf(type) : type.name,
    tree: type.body && idOf(type.body),
    params: unlessEmpty(params),
    children: unlessEmpty(children.map(node)),
  })
  const body = ({ name, params, keys, root }: Tree<never>, id?: string): object => ({
    name: name === id ? undefined : name,
    params: unlessEmpty(mapValues(params, writeParam)),
    keys,
    root: node(root),
  })

  const main = body(tree)
  const subtrees: [string, object][] = []
  // `ids` grows during the loop, as nested subtrees are found.
  for (const [subtree, id] of ids) subtrees.push([id, body(subtree, id)])
  const data = {
    version: VERSION,
    ...main,
    subtrees: unlessEmpty(Object.fromEntries(subtrees)),
    leaves: unlessEmpty(Object.fromEntries(leaves)),
  }
  const text = `${tree.size * tree.depth > MAX_INDENTED ? JSON.stringify(data) : print(data, '')}\n`
  // Loading normalizes Unicode, so text that this would change is escaped.
  return text === text.normalize() ? text : text.replace(/[^\n -~]/g, escaped)
}

/** Adds the leaves that files defined to `written`. One gets a number if another node has its name. */
function leafNamer(tree: Tree<never>, written: Map<string, object>): (type: NodeType) => string {
  const others = new Set(outlineOf(tree).flatMap(({ node: { type } }) => (type.code ? [] : type.name)))
  return ({ name, params, code }) => {
    const leaf = { params: unlessEmpty(mapValues(params, writeParam)), ...code }
    const isTaken = (id: string): boolean =>
      others.has(id) || JSON.stringify(written.get(id) ?? leaf) !== JSON.stringify(leaf)
    let id = name
    for (let n = 2; isTaken(id); n++) id = `${name}#${n}`
    written.set(id, leaf)
    return id
  }
}

function unlessEmpty<T extends object>(content: T): T | undefined {
  return Object.keys(content).length > 0 ? content : undefined
}

/** Indented JSON in which whatever fits takes one line. */
function print(data: unknown, indent: string): string {
  if (typeof data !== 'object' || data === null) return JSON.stringify(data)
  const inner = `${indent}  `
  const parts = Object.entries(data)
    .filter(([, part]) => part !== undefined)
    .map(([name, part]) => (isRecord(data) ? `${JSON.stringify(name)}: ` : '') + print(part, inner))
  const [open, close, space] = isRecord(data) ? ['{', '}', ' '] : ['[', ']', '']
  if (parts.length === 0) return open + close
  const fits = parts.reduce((width, part) => width + part.length + 2, indent.length) <= LINE_WIDTH
  return fits
    ? open + space + parts.join(', ') + space + close
    : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`
}
