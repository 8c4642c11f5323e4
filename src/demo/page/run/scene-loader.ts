import type { Host } from '../../scaffold/scene.js'
import { onClick } from '../dom.js'
import { showError } from '../notice.js'
import type { Run, SceneChoice } from './run.js'
import { Spawner } from './spawner.js'

/** With more agents than this, a scene that supports it spawns over several frames. */
const MAX_AT_ONCE = 10_000

function isSliced({ scene, setup, simulation }: SceneChoice): boolean {
  return !simulation && scene.spawn !== undefined && setup.agents > MAX_AT_ONCE
}

/** The choice itself if it loads at once, or else a small version to show while it spawns. */
export function placeholderFor(choice: SceneChoice): SceneChoice {
  const { scene, setup } = choice
  return isSliced(choice) ? { scene, setup: { ...setup, agents: scene.defaultAgents } } : choice
}

type Replace = (choice: SceneChoice) => void

/** Starts runs: a small one at once, and a large one when it has spawned. A later choice cancels an earlier. */
export class SceneLoader {
  private readonly app: { readonly run: Run; readonly host: Host }
  private readonly replace: Replace
  private readonly listeners: ((choice: SceneChoice) => void)[] = []
  private spawner: Spawner | undefined
  private onStart: ((run: Run) => void) | undefined

  constructor(app: SceneLoader['app'], replace: Replace) {
    this.app = app
    this.replace = replace
    onClick('spawn-cancel', () => this.stopSpawning())
  }

  /** What is being spawned, or else what is running. */
  get choice(): SceneChoice {
    const { scene, setup } = this.spawner?.choice ?? this.app.run
    return { scene, setup }
  }

  get isSpawning(): boolean {
    return this.spawner !== undefined
  }

  /** `onStart` is called before the new run's first tick, unless that is cancelled. */
  open(choice: SceneChoice, onStart?: (run: Run) => void): void {
    if (!isSliced(choice)) {
      this.replace(choice)
      this.stopSpawning()
      onStart?.(this.app.run)
      return
    }
    // Two huge worlds may not fit in memory, so the old one goes first.
    if (this.app.run.isHuge) this.replace(placeholderFor(choice))
    this.spawner = new Spawner(choice, choice.scene.spawn!(choice.setup, this.app.host))
    this.onStart = onStart
    this.notify()
  }

  /** Calls the listener with the current choice now, and with each later one. */
  onChoice(listener: (choice: SceneChoice) => void): void {
    this.listeners.push(listener)
    listener(this.choice)
  }

  /** Call it once a frame. */
  advance(): void {
    const { spawner, onStart } = this
    if (!spawner) return
    try {
      const simulation = spawner.advance()
      if (!simulation) return
      this.replace({ ...spawner.choice, simulation })
      onStart?.(this.app.run)
    } catch (error) {
      showError('The scene could not be spawned', error)
    }
    this.stopSpawning()
  }

  private stopSpawning(): void {
    this.spawner?.dispose()
    this.spawner = this.onStart = undefined
    this.notify()
  }

  private notify(): void {
    for (const listener of this.listeners) listener(this.choice)
  }
}
