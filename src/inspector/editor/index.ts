import type { Tree } from '../../core/node.js'
import type { BehaviorSystem } from '../../runtime/api.js'
import { styledShadowOf } from '../dom.js'
import { GRAPH_STYLES } from '../panel/graph-styles.js'
import type { AgentState } from '../panel/node-state.js'
import type { Drafts } from './model/drafts.js'
import type { EditSession } from './model/edit-session.js'
import { type EditorOptions, Workspace } from './model/workspace.js'
import { NODES_STYLES } from './view/nodes-styles.js'
import { SessionView } from './view/session-view.js'
import { EDITOR_STYLES } from './view/styles.js'

export interface Editor {
  /** Fills the height that it is given. */
  readonly element: HTMLElement
  readonly workspace: Workspace
  /** Shows a tree, with any draft of it. Passing an edited version opens its original's session. */
  open(tree: Tree<never>): void
  /** Lights the selected agent's path. Call it on every frame. */
  showAgent(agent: AgentState | undefined): void
  /** Removes the element. Agents stay on the trees that they run. */
  dispose(): void
}

/** How often the editor checks for agents that have spawned on a tree that it has replaced. */
const SYNC_MS = 100

/** An editor for the trees of one behavior system. Each valid edit replaces the tree of its running agents. */
export function createEditor(behavior: BehaviorSystem, options: EditorOptions, drafts: Drafts): Editor {
  const workspace = new Workspace(behavior, options, drafts)
  const element = document.createElement('div')
  const root = styledShadowOf(element, EDITOR_STYLES + GRAPH_STYLES + NODES_STYLES)

  let view: SessionView | undefined
  const show = (session: EditSession): void => {
    if (session === view?.session) return
    const previous = view
    view = new SessionView(workspace, session)
    previous?.close()
    root.append(view.element)
    if (previous) view.continueFrom(previous)
    view.update()
  }
  workspace.onChange = (session) => session === view?.session && view.update()
  workspace.onSupersede = (old, next) => old === view?.session && show(next)
  const timer = setInterval(() => {
    workspace.sync()
    view?.updateAgentCount()
  }, SYNC_MS)

  return {
    element,
    workspace,
    open: (tree) => show(workspace.open(tree)),
    showAgent: (agent) => view?.showAgent(agent),
    dispose() {
      clearInterval(timer)
      workspace.dispose()
      view?.close()
      view = undefined
      element.remove()
    },
  }
}
