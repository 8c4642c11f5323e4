import type { Vec2 } from 'picket-ai'
import type { InspectorOptions, OverlayName } from 'picket-ai/inspector'
import type { CrowdLook, CrowdRenderer, Viewpoint } from 'picket-ai/pixi'
import type { Bounds, Shape } from 'picket-ai/spatial'
import type { Container, Renderer } from 'pixi.js'
import type { LevelImporter } from './level-import.js'
import type { Scene, SceneLevel, Setup, Simulation } from './scene.js'
import type { Tool, ToolState } from './view-tools.js'

/** What drawing a frame needs besides the simulation: the camera, the player and the overlays. */
export interface ViewState extends Viewpoint {
  readonly player: Readonly<Vec2>
  /** Where a click or a tap has sent the avatar. */
  readonly destination: Readonly<Vec2> | undefined
  /** The entity that the camera follows. */
  readonly followed: number | undefined
  /** Only in a scene with tools. */
  readonly tool: ToolState | undefined
  /** The scene's button has been pressed, and no tick has taken its action yet. */
  readonly isButtonPending: boolean
  /** The overlays that are switched on: the inspector's, and the scene's own. */
  readonly overlays: readonly (OverlayName | 'scene')[]
}

/** A simulation's display objects. It only reads the simulation. */
export interface Drawing {
  readonly root: Container
  /** The ways that agents point, in a scene that has no column for it. */
  readonly headings?: CrowdRenderer['headings']
  update(view: ViewState): void
  /** Whether it is animating, and so needs another render although no tick has run. */
  isMoving?(): boolean
  destroy(): void
}

/** An action with a key, and a button on the field. */
export interface Command<S extends Simulation = Simulation> {
  readonly action: string
  readonly label: string
  /** The key, as an `event.code`. */
  readonly code: string
  /** The command aims at its frame's point. The first such command is also on the right mouse button. */
  readonly aimed?: boolean
  /** It is in every frame while its key or its button is held. */
  readonly repeats?: boolean
  /** Its button is dimmed while this is false. */
  isReady?(simulation: S): boolean
}

/** A player with a body, who walks to each frame's point, or straight toward it with the action `steer`. */
export interface Avatar<S extends Simulation = Simulation> {
  /** The camera starts by showing about this many world units of the screen's shorter side. */
  readonly span: number
  /** The lowest zoom to start at. A small screen then shows less than `span`. Default 0.8. */
  readonly minZoom?: number
  readonly commands: readonly Command<S>[]
  /**
   * The action of the mouse's button, for an avatar that the mouse aims. While a mouse is over the field, frames point
   * at it and carry `aim`, and the keys become the actions `left`, `right`, `up` and `down`.
   */
  readonly trigger?: string
  position(simulation: S): Vec2
  /** How often the avatar has respawned. When this changes, its destination is dropped. */
  respawns(simulation: S): number
  /** Turns a press on a wall into a place to walk to. */
  nearestFloor?(simulation: S, point: Vec2): Vec2
}

/** A switch, or a choice among a few. The simulation holds it, and a frame's action changes it. */
export interface Setting<S extends Simulation = Simulation> {
  readonly label: string
  /** A label for each action. */
  readonly choices: Readonly<Record<string, string>>
  /** The automatic player changes it too, so a press ends its play. */
  readonly stopsAutoPlayer?: boolean
  /** The action of the current choice. */
  chosen(simulation: S): string
}

/** Counts, stacked from the first up, over the last `seconds` of the simulation's time. */
export interface Chart<S extends Simulation = Simulation> {
  readonly title: string
  readonly seconds: number
  readonly series: readonly { readonly label: string; readonly color: number }[]
  /** Hides the legend, for series that the list of states already names and counts. */
  readonly hidesLegend?: boolean
  /** A count for each series. */
  sample(simulation: S): readonly number[]
  /** A dashed line, where there is a limit. */
  limit?(simulation: S): number | undefined
}

/** For a scene that takes a visitor's own level. */
export interface LevelSupport {
  readonly builtIn: SceneLevel
  /** Fetched at its first use, since the readers are large. */
  loadImporter(): Promise<LevelImporter>
  /** A small picture of the whole level. */
  preview(level: SceneLevel): HTMLCanvasElement
}

/** All that the page knows about a scene. */
export interface SceneView<S extends Simulation = Simulation> {
  readonly scene: Scene<S>
  readonly about: string
  /** Takes the place of `about` for these variants. */
  readonly aboutVariant?: Readonly<Record<string, string>>
  /** What its agents are called, in the plural. */
  readonly noun: string
  readonly hint: { readonly mouse: string; readonly touch: string }
  /** States after the scene's own, which only an edited tree reaches. Each is listed once an agent is in it. */
  readonly editorStates?: readonly string[]
  /** One for each state. */
  readonly looks: readonly CrowdLook[]
  /** The canvas is cleared to this, which costs far less than a filled shape where there is no GPU. */
  readonly background: number
  /** No agent reacts to the player, so the page hides the automatic player's switch. */
  readonly ignoresPlayer?: boolean
  /** One agent on a field of a set size: no camera, and nothing to set up. */
  readonly fixed?: boolean
  /** Real seconds between ticks, for a scene that is meant to be read tick by tick. */
  readonly tickSeconds?: number
  /** The action that a click or a tap puts in the next frame. */
  readonly tap?: string
  /** An action that toggles something, with a button of its own. While it waits for a tick, a second press undoes it. */
  readonly button?: { readonly action: string; label(simulation: S, isPending: boolean): string }
  readonly settings?: readonly Setting<S>[]
  readonly chart?: Chart<S>
  /** Without one, the pointer is the player. */
  readonly avatar?: Avatar<S>
  /** What a press or a drag on the field does. The first is chosen at the start. */
  readonly tools?: readonly Tool<S>[]
  /** Actions that have only a key, by `event.code`, in a scene with tools. */
  readonly shortcuts?: Readonly<Record<string, string>>
  readonly levels?: LevelSupport
  /** An overlay besides the inspector's. */
  readonly overlay?: { readonly label: string; shapes(simulation: S): readonly Shape[] }
  /** Options for the inspector that it cannot work out by itself. */
  inspect?(simulation: S, setup: Setup): Pick<InspectorOptions, 'nodes' | 'files' | 'overlays' | 'storageKey'>
  /** Where a player without an avatar stands until the pointer moves. */
  playerStart?(simulation: S): Vec2
  /** The part of the field that the camera starts on. Default all of it. */
  startArea?(simulation: S): Bounds | undefined
  readout(simulation: S): string
  /** From 0 to 1, for a bar beside the readout. */
  health?(simulation: S): number
  /** A few large words across the field, or none. */
  banner?(simulation: S): string
  /** Lines of text to lay over the field. */
  sheet?(simulation: S): string
  draw(simulation: S, renderer: Renderer): Drawing
}

/** The name of each value in the `state` column. */
export function statesOf({ scene, editorStates = [] }: SceneView): string[] {
  return [...scene.states, ...editorStates]
}
