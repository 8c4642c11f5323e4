import { type AnyNode, createNode, type NodeType } from '../../../core/node.js'
import { kindOf } from '../../model/capture.js'
import type { NodeInfo, TreeInfo } from '../../model/timeline.js'
import { captionOf } from './choices.js'
import { type Item, isTreePath, nameOf, type Path, paramsOf } from './item.js'
import type { TypeOf } from './placement.js'

interface DiagramNode extends NodeInfo {
  readonly path: Path
  readonly item: Item
}

/** A file as the graph draws it. Its tree, each subtree and each leaf is a root, labelled with its name. */
export class Diagram implements TreeInfo {
  readonly name: string
  readonly file: Item
  readonly nodes: DiagramNode[] = []
  readonly keys: TreeInfo['keys'] = []
  private readonly ids = new Map<string, number>()

  constructor(name: string, file: Item, typeOf: TypeOf) {
    this.name = name
    this.file = file
    const visit = (item: Item, path: Path, parent: number): AnyNode | undefined => {
      const id = this.nodes.length++
      const children = item.children.flatMap((child, index) => visit(child, [...path, index], id) ?? [])
      const type: NodeType | undefined = isTreePath(path) ? undefined : typeOf(item)
      const label = isTreePath(path) ? nameOf(item, name) : captionOf(item, type, children)
      const kind = type ? kindOf(type) : isTreePath(path) ? 'branch' : 'action'
      this.nodes[id] = { label, kind, parent, path, item }
      this.ids.set(path.join(), id)
      return type && createNode(type, paramsOf(item), children)
    }
    for (const [index, tree] of file.children.entries()) visit(tree, [index], -1)
  }

  idOf(path: Path): number | undefined {
    return this.ids.get(path.join())
  }
}
