import type { TreeInfo } from './timeline.js'

/** Nodes to break on. Each is identified by the labels from the root down, so most survive a reload of the tree. */
export class Breakpoints {
  private readonly chosen = new Set<string>()
  private readonly paths = new WeakMap<TreeInfo, string[]>()

  has(tree: TreeInfo, node: number): boolean {
    return this.chosen.size > 0 && this.chosen.has(this.pathsOf(tree)[node]!)
  }

  toggle(tree: TreeInfo, node: number): void {
    const path = this.pathsOf(tree)[node]!
    if (!this.chosen.delete(path)) this.chosen.add(path)
  }

  private pathsOf(tree: TreeInfo): string[] {
    const known = this.paths.get(tree)
    if (known) return known
    const paths: string[] = []
    const occurrences = new Map<string, number>()
    for (const { label, parent } of tree.nodes) {
      const path = `${paths[parent] ?? tree.name}\n${label}`
      occurrences.set(path, (occurrences.get(path) ?? 0) + 1)
      paths.push(`${path}\n${occurrences.get(path)}`)
    }
    this.paths.set(tree, paths)
    return paths
  }
}
