import type uPlot from 'uplot'
import { countGuards } from '../../scaffold/view-format.js'
import { crowd } from '../../scenes/crowd/simulation.js'
import type { App } from '../app.js'
import { byId, downloadJson, onClick, setText } from '../dom.js'
import { clearNotice, isShowingError } from '../notice.js'
import type { SceneChoice } from '../run/run.js'
import { plotResult } from './chart.js'
import { describeDevice } from './device.js'
import { causeOf, resultOf, verdictOf } from './result.js'
import { type Costs, largestHeld, type Measurement, nextCount } from './search.js'
import { Trial } from './trial.js'

/** The scene to return to after the test, and the measurements so far. */
interface TestState {
  readonly choice: SceneChoice
  readonly resume: () => void
  readonly steps: Measurement[]
}

/** Plays ever larger crowds under a modal dialog, which keeps the controls out of the measurement. */
export class StressTest {
  private readonly app: App
  private readonly dialog = byId<HTMLDialogElement>('stress-dialog')
  private test: TestState | undefined
  private trial = new Trial()
  private plot: uPlot | undefined
  private json = ''

  constructor(app: App) {
    this.app = app
    onClick('stress', () => this.start())
    onClick('stress-stop', () => this.finish())
    onClick('stress-close', () => this.dialog.close())
    onClick('stress-download', () => downloadJson('picket-stress.json', this.json))
    // Escape stops the test and keeps the dialog open, although a browser may close it regardless.
    this.dialog.addEventListener('cancel', (event) => {
      if (this.test) event.preventDefault()
      this.finish()
    })
    // The page's shortcuts would pause the scene or open the inspector.
    this.dialog.addEventListener('keydown', (event) => event.stopPropagation())
    app.loader.onChoice(({ scene }) => {
      byId('stress').hidden = scene !== crowd
    })
    app.onFrame((costs) => this.observe(costs))
    // A hidden tab gets few frames or none, so the first frame after it returns would look very slow.
    document.addEventListener('visibilitychange', () => {
      this.trial = new Trial()
    })
  }

  private start(): void {
    clearNotice()
    this.test = { choice: this.app.loader.choice, resume: this.app.prepareForStressTest(), steps: [] }
    this.showRunning(true)
    this.dialog.showModal()
    this.advance(this.test)
  }

  private advance({ choice, steps }: TestState): void {
    const guards = nextCount(steps, crowd.maxAgents)
    if (guards === undefined) {
      this.finish()
      return
    }
    const held = largestHeld(steps)
    setText(byId('stress-title'), `Trying ${countGuards(guards)}`)
    setText(byId('stress-note'), held > 0 ? `60 Hz held with ${countGuards(held)}.` : 'Keep this tab in view.')
    this.trial = new Trial()
    this.app.loader.open({ scene: crowd, setup: { ...choice.setup, agents: guards } })
  }

  private observe(frame: Costs | undefined): void {
    if (!this.test) return
    // A tick or a spawn has failed, and the page shows the error.
    if (isShowingError()) {
      this.finish()
      return
    }
    if (!frame || document.hidden) {
      this.trial = new Trial()
      return
    }
    const costs = this.trial.add(frame)
    if (!costs) return
    this.test.steps.push({ guards: this.app.run.setup.agents, ...costs })
    this.advance(this.test)
  }

  private finish(): void {
    if (!this.test) return
    const { choice, resume, steps } = this.test
    this.test = undefined
    const result = resultOf(steps, crowd.maxAgents)
    const device = describeDevice(this.app.renderer)
    const { backend } = this.app.run.simulation.behavior
    const date = new Date().toISOString()
    const { seed, variant } = choice.setup
    this.json = JSON.stringify({ ...result, date, seed, variant, backend, device }, undefined, 2)
    resume()
    this.app.loader.open(choice)
    if (steps.length === 0) {
      this.dialog.close()
      return
    }
    setText(byId('stress-title'), verdictOf(result))
    setText(byId('stress-note'), causeOf(result))
    const { width, height, pixelRatio } = device.canvas
    const facts = [device.gpu ?? 'No WebGL', `${width} × ${height} at ${pixelRatio}×`, `${backend} back end`]
    setText(byId('stress-device'), [...facts, ...(variant ? [`${variant} variant`] : [])].join(' · '))
    this.showRunning(false)
    this.plot = plotResult(byId('stress-chart'), result)
    byId('stress-close').focus()
  }

  private showRunning(isRunning: boolean): void {
    this.plot?.destroy()
    this.plot = undefined
    this.dialog.classList.toggle('running', isRunning)
    byId('stress-stop').hidden = !isRunning
    byId('stress-result').hidden = isRunning
  }
}
