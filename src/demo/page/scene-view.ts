import type { Container, Renderer } from 'pixi.js'
import type { Vec2 } from '../../index.js'
import type { Camera, Look } from '../../pixi/index.js'
import type { Scene, Simulation } from '../scenes/scene.js'

/** What one frame shows besides the simulation. */
export interface Shot extends Camera {
  readonly player: Readonly<Vec2>
  /** The entity that the camera follows. */
  readonly followed: number | undefined
}

/** A simulation's display objects. It only reads the simulation. */
export interface Drawing {
  readonly root: Container
  update(shot: Shot): void
  /** Whether it wants another frame although no tick has run. */
  isMoving?(): boolean
  destroy(): void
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
  /** One for each of the scene's states. */
  readonly looks: readonly Look[]
  /** The canvas is cleared to this, which costs far less than a filled shape where there is no GPU. */
  readonly background: number
  /** Nobody reacts to the player, so an automatic one has nothing to do. */
  readonly ignoresPlayer?: boolean
  /** One agent on a field of a set size: no camera, and nothing to set up. */
  readonly fixed?: boolean
  /** Real seconds between ticks, for a scene that is meant to be read tick by tick. */
  readonly tickSeconds?: number
  /** The action that a click or a tap puts in the next frame. */
  readonly tap?: string
  /** An action with a button of its own. */
  readonly button?: { readonly action: string; label(simulation: S): string }
  /** Where the player stands until the pointer moves. */
  playerStart(simulation: S): Vec2
  readout(simulation: S): string
  /** Lines of text to lay over the field. */
  sheet?(simulation: S): string
  draw(simulation: S, renderer: Renderer): Drawing
}
