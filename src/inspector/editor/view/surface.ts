import type { AgentState } from '../../panel/node-state.js'
import type { Path } from '../model/item.js'
import type { EditCommand } from '../model/node-editor.js'
import type { Dragged } from '../model/placement.js'
import type { DragTarget } from './drag.js'

/** What the nodes are shown and edited on: the graph or the list. */
export interface Surface {
  readonly element: HTMLElement
  render(): void
  /** Called on every frame. */
  showAgent(agent: AgentState | undefined): void
  markSelected(): void
  /** Focuses the selected node. */
  focus(): void
  /** Brings the selected node into view. */
  reveal(): void
  dropTarget(commandAt: (to: Path) => EditCommand, dragged: Dragged): DragTarget
}
