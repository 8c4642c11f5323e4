import type { Tree } from '../../core/node.js'
import type { Runtime } from '../../runtime/runtime.js'

/** The trees that edits and hot reloads have replaced. A rewind brings the old ones back, and this replaces them again. */
export class TreeEdits {
  private readonly successors = new WeakMap<Tree<never>, Tree<never>>()

  add(tree: Tree<never>, next: Tree<never>): void {
    this.successors.set(tree, next)
    // Undo leads back to a tree that had a successor.
    this.successors.delete(next)
  }

  apply(runtime: Runtime): void {
    for (const old of [...runtime.agents.groups]) {
      let latest = old.tree
      while (this.successors.has(latest)) latest = this.successors.get(latest)!
      if (latest !== old.tree) runtime.replaceGroup(old, runtime.groupFor(latest))
    }
  }
}
