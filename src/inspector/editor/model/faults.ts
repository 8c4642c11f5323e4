import { messageOf } from '../../../core/errors.js'
import type { Place, Tree } from '../../../core/node.js'
import { pathOf } from '../../../core/place.js'
import { paramAtFault } from '../../../formats/hints.js'
import { FileError } from '../../../formats/source.js'
import { type Item, itemAt, type Path, paramsOf, subtreeIndex } from './item.js'
import type { ItemRef, Parsed } from './parse.js'
import type { Version } from './version.js'

/** Why a version cannot run, with its offset in the text and its node, where those are known. */
export interface Fault extends Partial<ItemRef> {
  readonly cause: string
  readonly offset?: number
  /** For a fault in an expression, its offset in that code. */
  readonly codeOffset?: number
}

/** A cause without the node's name at its start, for showing beside that node. */
export function causeAt({ id, fields }: Item, cause: string): string {
  return cause.replace(`${id ?? fields.type}: `, '')
}

/** Converts an error from the loader to faults. */
export function loadFaults(thrown: unknown, { file, text }: Version, parsed: Parsed | undefined): Fault[] {
  if (!(thrown instanceof FileError)) return [{ cause: messageOf(thrown) }]
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)]
  return thrown.faults.map(({ line, column, cause, ...fault }) => {
    if (fault.file !== file) return { cause: `${fault.file}:${line}:${column}: ${cause}` }
    const offset = Math.min((lineStarts[line - 1] ?? text.length) + column - 1, text.length)
    return { cause, offset, ...(parsed?.owners.get(offset) ?? placeInCode(offset, text, parsed)) }
  })
}

/** For an offset inside a JSON string: whose code that is, and where in it, with each escape as one character. */
function placeInCode(offset: number, text: string, parsed: Parsed | undefined): Omit<Fault, 'cause'> | undefined {
  const line = parsed?.codeLines.findLast(({ quote }) => quote < offset)
  if (!line) return undefined
  const { length } = text.slice(line.quote + 1, offset).replace(/\\(u....|.)/g, '_')
  return length <= line.length ? { path: line.path, param: line.param, codeOffset: line.start + length } : undefined
}

/** Converts an error from `behavior.replace` to a fault. */
export function attachFault(thrown: unknown, tree: Tree<never>, version: Version, parsed: Parsed | undefined): Fault {
  const atNode = faultAtNode(thrown, tree, parsed)
  const [located] = loadFaults(thrown, version, parsed)
  // The code may be written far from the node that runs it: in a leaf's definition, or in a subtree's argument.
  return located?.codeOffset === undefined ? atNode : { ...located, cause: atNode.cause }
}

/** The message starts with the failing node's path. */
function faultAtNode(thrown: unknown, tree: Tree<never>, parsed: Parsed | undefined): Fault {
  const message = thrown instanceof FileError ? thrown.faults[0]!.cause : messageOf(thrown)
  const search = (place: Place, path: Path): Fault | undefined => {
    const { type, children } = place.node
    const prefix = pathOf(place)
    const item = itemAt(parsed!.file, path)
    if (!item || !message.startsWith(prefix)) return undefined
    if (message.startsWith(`${prefix}: `)) {
      const cause = message.slice(prefix.length + 2)
      const param = paramAtFault(cause, paramsOf(item))
      return { cause: `${type.name}: ${cause}`, path, param, offset: offsetOf(parsed!, { path, param }) }
    }
    if (type.body) {
      const treeIndex = subtreeIndex(parsed!.file, item.fields.tree)
      const inner = search({ node: type.body.root, above: place, index: 0 }, [treeIndex, 0])
      return inner ?? (treeIndex < 0 ? { cause: message, path, offset: offsetOf(parsed!, { path }) } : undefined)
    }
    return children.map((node, index) => search({ node, above: place, index }, [...path, index])).find(Boolean)
  }
  return (parsed && search({ node: tree.root, above: tree.name, index: 0 }, [0, 0])) ?? { cause: message }
}

/** Where a node, or a parameter's value, starts. */
function offsetOf({ owners }: Parsed, { path, param }: ItemRef): number | undefined {
  const wanted = path.join()
  return [...owners].find(([, owner]) => owner.param === param && owner.path.join() === wanted)?.[0]
}
