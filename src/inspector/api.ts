import type { BlackboardSchema } from '../core/keys.js'
import type { EditorOptions } from './editor/index.js'
import type { Mapping } from './field/projection.js'
import type { GivenOverlays, OverlayName } from './model/overlays.js'
import type { Recorder, RecorderOptions } from './model/recorder.js'
import type { Playback } from './model/session.js'
import type { Tab } from './panel/toolbar.js'

export interface InspectorOptions extends RecorderOptions, Playback, Omit<EditorOptions<BlackboardSchema>, 'behavior'> {
  /** The game's canvas, for clicks on agents and for overlays. */
  readonly canvas?: HTMLCanvasElement
  /** From the world to CSS pixels from the canvas's corner. By default a world unit is a pixel of its bitmap. */
  readonly toScreen?: Mapping
  /** The reverse, which lets overlays leave out what is not in view. */
  readonly toWorld?: Mapping
  /** The game's own shapes for an overlay, in place of its system's. */
  readonly overlays?: GivenOverlays
  /** Overlays cover at most so many world units each way from the middle of the view. Default: all of it. */
  readonly overlayReach?: number
  /** The game's own 0xRRGGBB for a state, a branch or an action, on the timeline and in labels. */
  colorOf?(activity: string): number | undefined
  /** Whether a press may select an agent. Default: always. */
  canPick?(event: PointerEvent): boolean
  /** The panel is appended to this. By default it floats over the foot of the window. */
  readonly container?: HTMLElement
  /** False leaves the apostrophe and the digits to the game. */
  readonly shortcuts?: boolean
}

export interface Inspector extends Pick<Recorder, 'watch' | 'unwatch' | 'isWatched' | 'log'> {
  readonly isOpen: boolean
  /** The tab in view, while the panel is open. */
  readonly tab: Tab | undefined
  /** The agent that the panel shows, while it is one. */
  readonly selected: number | undefined
  readonly overlays: readonly OverlayName[]
  /** Opens the panel on the agent nearest to the middle of the view. */
  open(tab?: Tab): void
  /** Stops watching the agents that were selected, and stops counting. */
  close(): void
  /** Opens the panel on this agent. */
  select(entity: number): void
  setOverlay(name: OverlayName, isOn: boolean): void
  /** Runs one of the game's systems, and times it while the Crowd tab is open. */
  measure<T>(system: string, run: () => T): T
  /** Removes the panel, the overlays and every listener. Edits to trees stay in force. */
  dispose(): void
}
