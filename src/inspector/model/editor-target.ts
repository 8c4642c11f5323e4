import type { Tree } from '../../core/node.js'
import type { InspectorSession } from './session.js'

/** Decides which tree the editor shows. While it is in use, it stays on its tree even if the agent dies or gets another. */
export class EditorTarget {
  private track: InspectorSession['track']
  private tree: Tree<never> | undefined

  choose({ track }: InspectorSession, tree: Tree<never>): void {
    this.track = track
    this.tree = tree
  }

  /** Call it on every frame, so that it knows the tree of an agent that dies before the editor is shown. */
  follow({ entity, track, tree }: InspectorSession, isEditing: boolean): Tree<never> | undefined {
    // A tree of the same name is the game's new version of the open one.
    const follows = !isEditing || track !== this.track || tree?.name === this.tree?.name
    if (!this.tree || (entity !== undefined && follows)) this.tree = tree
    this.track = track
    return this.tree
  }
}
