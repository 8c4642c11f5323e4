import type { Vec2 } from '../core/math.js'
import type { NodeType, Tree } from '../core/node.js'
import type { Nodes } from '../formats/library.js'
import type { LiveTree } from '../formats/live.js'
import type { LoadTreeOptions } from '../formats/load.js'
import type { CheckpointOptions } from '../snapshot/checkpoints/ring.js'
import type { Up } from '../spatial/axes.js'
import type { Columns } from '../spatial/plane.js'
import type { Shape, ShapeFilter } from '../spatial/shapes.js'

/** A tab of the panel. */
export type InspectorTab = 'agent' | 'events' | 'crowd' | 'editor'

/** A drawing that the inspector can lay over the game. That of a game's own system has the system's name. */
export type OverlayName = 'navigation' | 'behavior' | 'queries' | 'perception' | 'director' | (string & {})

/** How the inspector plays a game's frames again. `columns` and `onRewind` are as in `createCheckpoints`. */
export interface ReplayOptions<Input = unknown> extends Pick<CheckpointOptions, 'columns' | 'onRewind'> {
  /** Runs one frame of the game. In a replay, leave out sounds and whatever else the columns do not hold. */
  update(input: Input, isReplay: boolean): void
  /** How much of a selected agent's past is filled in. Default 10. */
  readonly seconds?: number
  /** The most memory that checkpoints may take. Default 100. */
  readonly megabytes?: number
}

/** The options of `mountInspector`. All are optional. */
export interface InspectorOptions<Input = unknown> {
  /** The game's canvas, for clicks on agents and for overlays. */
  readonly canvas?: HTMLCanvasElement
  /** Where agents are. Default: the blackboard's key `position`, if it has one. */
  readonly position?: Columns
  /** World position to CSS pixels from the canvas's corner. By default a world unit is one pixel of its bitmap. */
  readonly toScreen?: (x: number, y: number) => Readonly<Vec2>
  /** The inverse of `toScreen`, which lets overlays skip what is not in view. */
  readonly toWorld?: (x: number, y: number) => Readonly<Vec2>
  /** For a 3D game: the axis that points up. Positions then have three axes. */
  readonly up?: Up
  /**
   * A 3D camera, in place of `toScreen` and `toWorld`. It returns the matrix from the world to clip space as it is now:
   * 16 numbers, column by column. It needs `up`.
   */
  readonly viewProjection?: () => ArrayLike<number>
  /** With `viewProjection`: how far an agent reaches above its position, for clicks and labels. Default 1.8. */
  readonly agentHeight?: number
  /** Whether a press may select an agent. Default: always. */
  readonly canPick?: (event: PointerEvent) => boolean
  /** True keeps a click that selects an agent from the game. By default the game gets it too. */
  readonly consumePicks?: boolean

  /** Stops the game's loop. Without this and `resume`, the inspector cannot pause the game. */
  readonly pause?: () => void
  readonly resume?: () => void
  /** Runs one tick while paused. */
  readonly step?: () => void
  /** Whether the game is paused. Give it if something other than the inspector can pause the game. */
  readonly isPaused?: () => boolean
  /** Lets the inspector fill in an agent's past, and rewind the game. The game's loop then calls `play`. */
  readonly replay?: ReplayOptions<Input>

  /** The panel is appended to this. By default it floats over the bottom of the window. */
  readonly container?: HTMLElement
  /** False turns off the keyboard shortcuts: the apostrophe and the digits. */
  readonly shortcuts?: boolean
  /** How many ticks of each agent are kept. Default 1,800. */
  readonly ticks?: number
  /** The game's own 0xRRGGBB for a state, a branch or an action, on the timeline and in labels. */
  readonly colorOf?: (activity: string) => number | undefined
  /** The game's own shapes for an overlay, in place of its system's. */
  readonly overlays?: { readonly [Name in OverlayName]?: (filter: ShapeFilter) => readonly Shape[] }
  /** Overlays cover at most this many world units each way from the middle of the view, or from a 3D camera. Default: no limit. */
  readonly overlayReach?: number

  /** Nodes for the editor to offer besides the stock ones and those in use: a module, or a list of nodes and modules. */
  readonly nodes?: Nodes | readonly (Nodes | { readonly type: NodeType })[]
  /** Trees that came from text, for the editor to edit as that text. It finds a `liveTree` of JSON or MDSL by itself. */
  readonly files?: readonly EditorFile[]
  /** Where in `localStorage` the editor keeps work in progress. By default, a key made of the page's path. */
  readonly storageKey?: string
  /** True applies the editor's stored work at every start, under a mark with Revert. By default it waits for the Editor tab. */
  readonly resumeEdits?: boolean
  /** Called after the editor has moved the agents of one tree to another. */
  readonly onReplace?: (previous: Tree<never>, next: Tree) => void
}

/** The file that a tree came from, with the options that loaded it. */
export interface EditorFile extends LoadTreeOptions {
  /** The file's name. Its extension tells JSON, MDSL and scripts apart. */
  readonly file: string
  /** The file's text. Give a function if hot reload can change it. */
  readonly text: string | (() => string)
  /** The tree that the game loaded from it. */
  readonly tree: Tree<never> | LiveTree
  /** The globals that a script was loaded with. */
  readonly globals?: Readonly<Record<string, unknown>>
}

/** A game's handle on its inspector. */
export interface Inspector<Input = unknown> {
  readonly isOpen: boolean
  /** The tab in view, while the panel is open. */
  readonly tab: InspectorTab | undefined
  /** The agent that the panel shows, or null if there is none or it has despawned. */
  readonly selected: number | null
  /** The overlays that are switched on. */
  readonly overlays: readonly OverlayName[]
  /** The names of the trees that an edit has replaced. A replay or a snapshot knows nothing of such edits. */
  readonly editedTrees: readonly string[]
  /** Opens the panel on the agent that it last showed, or else the one nearest to the middle of the view. */
  open(tab?: InspectorTab): void
  /** Closes the panel, stops recording the agents that were selected, and stops counting agents per node. */
  close(): void
  /** Opens the panel on this agent. */
  select(entity: number): void
  /** An overlay whose system the game lacks stays off. */
  setOverlay(name: OverlayName, isOn: boolean): void
  /** Records an agent even while the panel is closed. */
  watch(entity: number): void
  unwatch(entity: number): void
  isWatched(entity: number): boolean
  /** Adds a message, shapes or both to the agent's next frame. For an agent that is not watched it does nothing. */
  log(entity: number, message: string | undefined, shapes?: readonly Shape[]): void
  /** Runs one frame through `replay.update`, and keeps its input, which must not change afterwards. */
  play(input: Input): void
  /** Runs one of the game's systems, and times it while the Crowd tab is open. */
  measure<T>(system: string, run: () => T): T
  /** Removes the panel, the overlays and every listener. Edits to trees stay in force. */
  dispose(): void
}
