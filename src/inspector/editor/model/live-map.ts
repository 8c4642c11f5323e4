import { matchNodes } from '../../model/match-nodes.js'
import type { NodeInfo } from '../../model/timeline.js'
import type { Diagram } from './diagram.js'
import { subtreeIndex } from './item.js'

const isSubtreeUse = ({ kind, label }: NodeInfo): boolean => kind === 'branch' && label.startsWith('subtree(')

/** One tree's own nodes, numbered from 0, and the id that each has among all `nodes`. Subtrees' bodies are left out. */
function branchAt(nodes: readonly NodeInfo[], root: number): { ids: number[]; nodes: NodeInfo[] } {
  const indexOf = new Map([[root, 0]])
  for (let id = root + 1; id < nodes.length && nodes[id]!.parent >= root; id++) {
    const { parent } = nodes[id]!
    if (indexOf.has(parent) && !isSubtreeUse(nodes[parent]!)) indexOf.set(id, indexOf.size)
  }
  const ids = [...indexOf.keys()]
  return { ids, nodes: ids.map((id) => ({ ...nodes[id]!, parent: indexOf.get(nodes[id]!.parent) ?? -1 })) }
}

/**
 * For each node of a draft, the nodes of a running tree that it stands for: none if it is new, and one for each use if
 * it is in a subtree. A heading stands for its root. The running tree may be an earlier version than the draft.
 */
export function mapToRunning(diagram: Diagram, running: readonly NodeInfo[]): number[][] {
  const sources = diagram.nodes.map((): number[] => [])
  const mapTree = (tree: number, runningRoot: number): void => {
    const root = diagram.idOf([tree, 0])
    if (root === undefined) return
    const [live, draft] = [branchAt(running, runningRoot), branchAt(diagram.nodes, root)]
    sources[diagram.idOf([tree])!]!.push(runningRoot)
    for (const [index, origin] of matchNodes(live.nodes, draft.nodes).entries()) {
      const [id, source] = [draft.ids[index]!, live.ids[origin]]
      if (source === undefined) continue
      sources[id]!.push(source)
      if (isSubtreeUse(running[source]!) && running[source + 1]?.parent === source) {
        mapTree(subtreeIndex(diagram.file, diagram.nodes[id]!.item.fields.tree), source + 1)
      }
    }
  }
  mapTree(0, 0)
  return sources
}
