import { messageOf } from '../../../core/errors.js'
import type { Place, Tree } from '../../../core/node.js'
import { pathOf } from '../../../core/place.js'
import { paramAtFault } from '../../../formats/hints.js'
import { FileError } from '../../../formats/source.js'
import type { Version } from './drafts.js'
import { itemAt, type Path, paramsOf } from './item.js'
import type { ItemRef, Parsed } from './parse.js'

/** Why a version cannot run, with its offset in the text and its node, where those are known. */
export interface Fault extends Partial<ItemRef> {
  readonly cause: string
  readonly offset?: number
}

/** Converts an error from the loader to faults. */
export function loadFaults(thrown: unknown, { file, text }: Version, parsed: Parsed | undefined): Fault[] {
  if (!(thrown instanceof FileError)) return [{ cause: messageOf(thrown) }]
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)]
  return thrown.faults.map(({ line, column, cause, ...fault }) => {
    if (fault.file !== file) return { cause: `${fault.file}:${line}:${column}: ${cause}` }
    const offset = Math.min((lineStarts[line - 1] ?? text.length) + column - 1, text.length)
    return { cause, offset, ...parsed?.owners.get(offset) }
  })
}

/** Converts an error from `behavior.replace` to a fault. The message starts with the failing node's path. */
export function attachFault(thrown: unknown, tree: Tree<never>, parsed: Parsed | undefined): Fault {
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
      const treeIndex = parsed!.file.children.findIndex(({ id }) => id === item.fields.tree)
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
