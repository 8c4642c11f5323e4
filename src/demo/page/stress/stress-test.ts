import { crowd } from '../../scenes/crowd/simulation.js'
import { viewOf } from '../../scenes/views.js'
import type { App } from '../app.js'
import { byId, onClick } from '../dom.js'
import type { EngineControl } from '../engine/control.js'
import { clearNotice, isShowingError, showError } from '../notice.js'
import type { SceneChoice } from '../run/run.js'
import { describeDevice } from './device.js'
import { StressDialog } from './dialog.js'
import { measureFrames } from './draw-stage.js'
import { Pacer, Stopped } from './pacer.js'
import { type Findings, resultOf } from './result.js'
import type { Measurement } from './search.js'
import { crowdPlan, firstCount, MAX_STALL_MS, scenePlan } from './tick-plans.js'
import { emptyCurves, measureTicks, type TickPlan } from './tick-stage.js'
import { countOf, nameOf } from './wording.js'

/** When each stage should be over, in ms from the start. */
const [TICKS_END, FRAMES_END] = [25_000, 58_000]
/** The second stage gets this long, however late the first has ended. */
const LEAST_FOR_FRAMES = 18_000

interface Test extends Findings {
  /** The scene to test, and to return to. */
  readonly choice: SceneChoice
  readonly resume: () => void
  readonly pacer: Pacer
  readonly steps: Measurement[]
  /** The fewest threads that any drawn count ran on. */
  threads: number
  /** When the second stage began. */
  drawingSince?: number
}

/** Measures the running scene in two stages: ticks alone, and then whole frames on the page. */
export class StressTest {
  private readonly app: App
  private readonly engines: EngineControl
  private readonly dialog = new StressDialog(() => this.test && this.finish(this.test, 'stopped early'))
  private test: Test | undefined

  constructor(app: App, engines: EngineControl) {
    this.app = app
    this.engines = engines
    onClick('stress', () => void this.run())
    app.loader.onChoice(({ scene }) => {
      byId('stress').hidden = viewOf(scene).fixed ?? false
    })
    app.onFrame((costs) => {
      if (!this.test) return
      this.dialog.showProgress(progressOf(this.test))
      this.test.pacer.onFrame(costs)
    })
    document.addEventListener('visibilitychange', () => this.test?.pacer.setHidden(document.hidden))
  }

  private async run(): Promise<void> {
    const { app, engines } = this
    const { choice } = app.loader
    const { scene, setup } = choice
    const isCrowd = scene === crowd
    const plan = isCrowd
      ? crowdPlan(setup, engines.support, engines)
      : scenePlan(scene, setup, app.host, engines.engine)
    clearNotice()
    const test: Test = {
      choice,
      resume: app.prepareForStressTest(),
      pacer: new Pacer(() => performance.now()),
      curves: emptyCurves(plan),
      steps: [],
      range: { first: firstCount(scene), max: scene.maxAgents },
      mostTicked: isCrowd ? Infinity : scene.maxAgents,
      threads: engines.threads,
    }
    this.test = test
    test.pacer.setHidden(document.hidden)
    this.dialog.open()
    try {
      await this.tickAlone(test, plan)
      await this.tickAndDraw(test)
      this.finish(test)
    } catch (error) {
      if (error instanceof Stopped) return
      if (!isShowingError()) showError('The stress test failed', error)
      this.finish(test, 'cut short by an error')
    }
  }

  private async tickAlone(test: Test, plan: TickPlan): Promise<void> {
    const { choice, pacer, curves } = test
    const { noun } = viewOf(choice.scene)
    // A paused scene of one agent leaves the processor and the memory to the measurement.
    this.open(choice, 1)
    this.app.playback.setPaused(true)
    await measureTicks(plan, curves, {
      pacer,
      deadline: TICKS_END,
      onStep: (subject, guards) =>
        this.dialog.showStep(`1 of 2: ticking ${countOf(guards, noun)}`, `${nameOf(subject)}. Keep this tab in view.`),
    })
  }

  private tickAndDraw(test: Test): Promise<void> {
    const { choice, pacer, steps, range } = test
    const { noun } = viewOf(choice.scene)
    this.app.playback.setPaused(false)
    test.drawingSince = pacer.elapsed
    return measureFrames(steps, {
      ...range,
      pacer,
      deadline: endOfFrames(test.drawingSince),
      maxSpawnMs: choice.scene.spawn ? Infinity : MAX_STALL_MS,
      open: (guards) => {
        this.dialog.showStep(`2 of 2: drawing ${countOf(guards, noun)}`, 'Keep this tab in view.')
        this.open(choice, guards)
      },
      isReady: () => {
        if (isShowingError()) throw new Error('the scene has failed')
        const threads = this.engines.runningThreads
        if (threads && !this.app.loader.isSpawning) test.threads = Math.min(test.threads, threads)
        return threads !== undefined
      },
    })
  }

  private open({ scene, setup }: SceneChoice, agents: number): void {
    this.app.loader.open({ scene, setup: { ...setup, agents } })
  }

  private finish(test: Test, cutShort?: string): void {
    const { app } = this
    const { choice, pacer, threads } = test
    const { scene, setup } = choice
    this.test = undefined
    pacer.stop()
    const result = resultOf(test, {
      date: new Date().toISOString(),
      seconds: Math.round(pacer.elapsed / 1000),
      scene: scene.name,
      seed: setup.seed,
      variant: setup.variant,
      backend: app.run.simulation.behavior.backend,
      engine: this.engines.engine,
      threads,
      device: describeDevice(app.renderer),
    })
    test.resume()
    try {
      app.loader.open(choice)
    } catch (error) {
      showError('The scene could not be restarted', error)
    }
    if (result.ticked.length + result.steps.length === 0) this.dialog.close()
    else this.dialog.showResult(result, viewOf(scene).noun, test.mostTicked, cutShort)
  }
}

function endOfFrames(start: number): number {
  return Math.max(FRAMES_END, start + LEAST_FOR_FRAMES)
}

/** Each stage is half of the bar, and fills it as it uses its time. */
function progressOf({ pacer: { elapsed }, drawingSince }: Test): number {
  if (drawingSince === undefined) return Math.min(1, elapsed / TICKS_END) / 2
  return 0.5 + (elapsed - drawingSince) / (endOfFrames(drawingSince) - drawingSince) / 2
}
