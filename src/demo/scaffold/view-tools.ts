import type { Vec2 } from 'picket-ai'
import type { Simulation } from './scene.js'

export interface Hint {
  readonly mouse: string
  readonly touch: string
}

/** A press on the field, in world units. */
export interface Gesture {
  readonly from: Vec2
  readonly to: Vec2
  /** Whether it is made with the right mouse button. */
  readonly isSecondary: boolean
  readonly hasShift: boolean
  /** How far the pointer may miss what it aims at. */
  readonly reach: number
}

/** What goes into one frame. */
export interface ToolUse {
  readonly point: Vec2
  readonly actions: readonly string[]
  /** It ends the automatic player's play. */
  readonly takesOver?: boolean
}

/** Turns gestures into frames. It has a button on the field, and a key. */
export interface Tool<S extends Simulation = Simulation> {
  readonly name: string
  readonly label: string
  /** The key, as an `event.code`. */
  readonly code: string
  /** SVG path data within 1 of the origin, and its colour. */
  readonly icon: { readonly shape: string; readonly color: number }
  readonly hint: Hint
  onTap(simulation: S, gesture: Gesture): ToolUse[]
  /** Called on each move of a drag. */
  onDrag?(gesture: Gesture, isFirst: boolean): ToolUse[]
  onDragEnd?(gesture: Gesture): ToolUse[]
}

/** What a drawing needs to show the tool. */
export interface ToolState {
  readonly name: string
  /** The drag that is under way. */
  readonly drag: Gesture | undefined
  /** The tap that a click would make, while a mouse is over the field. */
  readonly hover: Gesture | undefined
}
