import type { Simulation, Spawning } from '../../scaffold/scene.js'
import { formatCount } from '../../scaffold/view-format.js'
import { viewOf } from '../../scenes/views.js'
import { byId, setText } from '../dom.js'
import type { SceneChoice } from './run.js'

/** The time spent spawning in a frame matches the time between frames, clamped to this range in ms. Nothing plays meanwhile. */
const SLICE = { min: 50, max: 100 }

/** Builds a large simulation over many frames, behind a progress bar. */
export class Spawner {
  readonly choice: SceneChoice
  private readonly spawning: Spawning
  private readonly bar = byId<HTMLProgressElement>('spawn-bar')
  private lastSliceEnd = performance.now()

  constructor(choice: SceneChoice, spawning: Spawning) {
    this.choice = choice
    this.spawning = spawning
    this.bar.max = choice.setup.agents
    this.show(0)
    byId('spawn').hidden = false
  }

  /** Spawns one frame's share. Returns the simulation once every agent has spawned. */
  advance(): Simulation | undefined {
    const start = performance.now()
    const deadline = start + Math.min(SLICE.max, Math.max(SLICE.min, start - this.lastSliceEnd))
    let slice = this.spawning.next()
    while (!slice.done && performance.now() < deadline) slice = this.spawning.next()
    if (slice.done) return slice.value
    this.show(slice.value)
    this.lastSliceEnd = performance.now()
    return undefined
  }

  dispose(): void {
    byId('spawn').hidden = true
  }

  private show(count: number): void {
    const { scene, setup } = this.choice
    this.bar.value = count
    setText(byId('spawn-text'), `Spawning ${formatCount(count)} of ${formatCount(setup.agents)} ${viewOf(scene).noun}`)
  }
}
