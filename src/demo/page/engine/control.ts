import { restoreSnapshot, takeSnapshot } from 'picket-ai'
import type { Setup } from '../../scaffold/scene.js'
import { formatCount } from '../../scaffold/view-format.js'
import { type CrowdSimulation, crowd } from '../../scenes/crowd/simulation.js'
import type { App } from '../app.js'
import { showError } from '../notice.js'
import { HUGE, type Run, type SceneChoice } from '../run/run.js'
import { NEEDS_EXPRESSIONS } from './address.js'
import { CrowdThreads } from './crowd-threads.js'
import {
  defaultEngine,
  ENGINE_LABELS,
  type EngineName,
  engineOf,
  SIMD_VARIANT,
  type Support,
  threadRefusal,
} from './engines.js'
import { EngineRow } from './row.js'
import type { EngineSelection } from './selection.js'

/** With fewer guards, handing out the work costs about what threads save. */
const THREADS_PAY_FROM = 10_000

/** Switches the crowd's engine and threads while it plays. */
export class EngineControl {
  readonly support: Support
  private readonly app: App
  private readonly selection: EngineSelection
  private readonly row: EngineRow
  private pool: CrowdThreads | undefined
  /** The setup that a change of engine has opened, until its run has started. */
  private switching: Setup | undefined
  /** The setup that the selection's note is about. */
  private notedSetup: Setup

  /** Make it before the record control, which would otherwise end a recording that a switch can carry on. */
  constructor(app: App, selection: EngineSelection) {
    this.app = app
    this.selection = selection
    this.support = selection.support
    this.notedSetup = app.loader.choice.setup
    this.row = new EngineRow(this.support, {
      onEngine: (engine) => this.chooseEngine(engine),
      onThreads: (threads) => this.chooseThreads(threads),
    })
    app.onRunEnd((run) => this.handOver(run))
    app.loader.onChoice((choice) => this.follow(choice))
    app.onFrame(() => this.update())
  }

  get engine(): EngineName {
    return this.selection.choice.engine ?? defaultEngine(this.support)
  }

  /** How many were chosen. */
  get threads(): number {
    return this.selection.choice.threads ?? 1
  }

  /** How many the running scene has, or undefined while they start. */
  get runningThreads(): number | undefined {
    return this.pool?.isStarting ? undefined : (this.pool?.count ?? 1)
  }

  private chooseThreads(threads: number): void {
    const { selection } = this
    selection.note = threadRefusal(this.support, threads) ?? ''
    if (!selection.note) selection.choice.threads = threads
    selection.writeAddress()
    this.update()
  }

  /** A behavior system keeps its back end for life, so this opens a new one, which `handOver` then fills. */
  private chooseEngine(engine: EngineName): void {
    const { app, selection } = this
    const { setup } = app.loader.choice
    selection.note = this.support.refusals[engine] ?? ''
    if (!selection.note) {
      const variant = engine === 'simd' ? SIMD_VARIANT : setup.variant
      if (variant !== setup.variant) selection.note = 'Switched to Expressions, which SIMD needs.'
      else if (setup.agents > HUGE) selection.note = `Above ${formatCount(HUGE)} guards, a switch restarts the scene.`
      selection.choice.engine = engine
      this.switching = this.notedSetup = { ...setup, ...(variant && { variant }) }
      app.chart.keepsHistory = true
      try {
        app.loader.open({ scene: crowd, setup: this.switching })
      } catch (error) {
        showError('The engine was not changed', error)
        this.follow(app.loader.choice)
      }
    }
    this.update()
  }

  private handOver(previous: Run): void {
    const { run } = this.app
    this.pool?.use(1)
    this.pool = undefined
    if (run.setup !== this.switching || run.isHuge || !this.hasSameCrowd(previous)) return
    try {
      // An edited tree is not the new run's own. The editor applies it again in a moment.
      restoreSnapshot(run.simulation.behavior, takeSnapshot(previous.simulation.behavior), { migrate: true })
    } catch (error) {
      showError('The scene was restarted, since its state could not be kept', error)
      return
    }
    run.progress.ticks = previous.ticks
    run.revision = previous.revision
    run.recording = previous.recording
    previous.recording = undefined
  }

  private hasSameCrowd({ scene, setup }: Run): boolean {
    const { agents, seed, variant } = this.switching!
    return scene === crowd && setup.agents === agents && setup.seed === seed && setup.variant === variant
  }

  /** Keeps the choice true to whatever has been opened, loaded or cancelled. */
  private follow({ scene, setup }: SceneChoice): void {
    const { app, selection, switching } = this
    const { isSpawning } = app.loader
    if (switching && !(isSpawning && setup === switching)) {
      this.switching = undefined
      app.chart.keepsHistory = false
      if (setup !== switching) app.chart.clear()
    }
    if (setup !== this.notedSetup) selection.note = ''
    this.notedSetup = setup
    if (scene !== crowd) selection.choice = {}
    else if (this.engine === 'simd' && setup.variant !== SIMD_VARIANT) {
      selection.choice.engine = undefined
      selection.note = NEEDS_EXPRESSIONS
    }
    if (scene === crowd && !isSpawning && engineOf(app.run.simulation) !== this.engine)
      selection.choice.engine = engineOf(app.run.simulation)
    selection.writeAddress()
  }

  private update(): void {
    const { run, loader, chart } = this.app
    if (run.scene === crowd && !loader.isSpawning) {
      // Back or Forward has led to the same setup with another engine.
      if (engineOf(run.simulation) !== this.engine) {
        this.chooseEngine(this.engine)
        return
      }
      this.pool ??= new CrowdThreads(run.simulation as CrowdSimulation)
      // Workers have only the scene's own trees, while SIMD sends them whichever it can run.
      this.pool.use(run.isEdited && this.engine !== 'simd' ? 1 : this.threads)
      const threads = this.runningThreads
      if (threads) chart.label = `${ENGINE_LABELS[this.engine]}${threads > 1 ? ` ×${threads}` : ''}`
    }
    this.row.showRunning(this.runningThreads)
    if (loader.choice.scene !== crowd) this.row.hide()
    else this.row.show(this.engine, this.threads, this.shortfall() ?? (this.selection.note || this.advice()))
  }

  /** Why the crowd is not running as chosen at present, if it is not. */
  private shortfall(): string | undefined {
    const { pool, app } = this
    if (!pool || app.loader.isSpawning) return undefined
    const { simd, behavior, tree } = pool.simulation
    const withoutVectors = simd?.reasonFor(behavior, tree())
    if (withoutVectors) return `Running without SIMD: ${withoutVectors}.`
    if (this.threads === 1) return undefined
    if (pool.reason) return `Running on one thread: ${pool.reason}.`
    if (simd) return undefined
    if (app.run.isEdited) return 'Running on one thread: workers cannot run an edited tree.'
    return app.inspector.isOpen ? 'Running on one thread while the inspector watches a guard.' : undefined
  }

  private advice(): string {
    const isSmall = this.threads > 1 && this.app.loader.choice.setup.agents < THREADS_PAY_FROM
    return isSmall ? 'Threads pay from some tens of thousands of guards.' : ''
  }
}
