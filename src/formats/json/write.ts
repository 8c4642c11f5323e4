import { isRecord, mapValues } from '../../core/data.js'
import type { AnyNode, Tree } from '../../core/node.js'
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
  const node = ({ type, params, children }: AnyNode): object => ({
    type: type.name,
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
  const data = { version: VERSION, ...main, subtrees: unlessEmpty(Object.fromEntries(subtrees)) }
  const text = `${tree.size * tree.depth > MAX_INDENTED ? JSON.stringify(data) : print(data, '')}\n`
  // Loading normalizes Unicode, so text that this would change is escaped.
  return text === text.normalize() ? text : text.replace(/[^\n -~]/g, escaped)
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
