import type uPlot from 'uplot'
import { byId, setText } from '../dom.js'
import { drawSwitches, stretchesOf } from '../engine/switch-marks.js'
import type { Costs } from '../stress/search.js'
import { createPlot, dashes, LINE, themeColor } from './plot.js'

/** Browsers round their clocks to 0.1 ms or more, so each point is a mean over this many ms. */
const SAMPLE = 250
const POINTS = 80
/** The figure above the chart is the mean of this many points. */
const RECENT = 4

class Series {
  latest = 0
  readonly points: (number | null)[] = Array(POINTS).fill(null)
  private readonly label: HTMLElement
  private total = 0
  private count = 0

  constructor(label: HTMLElement) {
    this.label = label
  }

  measure(work: () => void): void {
    const start = performance.now()
    work()
    this.latest = performance.now() - start
    this.total += this.latest
    this.count++
  }

  sample(): void {
    const mean = this.count > 0 ? this.total / this.count : null
    this.points.shift()
    this.points.push(mean)
    const recent = measured(this.points.slice(-RECENT))
    if (recent.length > 0) setText(this.label, (recent.reduce((a, b) => a + b) / recent.length).toFixed(2))
    this.total = this.count = 0
  }

  /** The 90th percentile of the points. Scaling to this keeps one hitch from flattening the chart. A lasting rise counts at once. */
  ceiling(): number {
    const sorted = measured(this.points).sort((a, b) => a - b)
    const lasting = Math.min(...this.points.slice(-RECENT).map((point) => point ?? 0))
    return Math.max(lasting, sorted[Math.floor((sorted.length - 1) * 0.9)] ?? 0)
  }

  clear(): void {
    this.points.fill(null)
    this.total = this.count = 0
    setText(this.label, '–')
  }
}

function measured(points: readonly (number | null)[]): number[] {
  return points.filter((point) => point !== null)
}

/** Charts the main thread's time per tick and per render. */
export class CostChart {
  readonly tick: Series = new Series(byId('tick-cost'))
  readonly render: Series = new Series(byId('render-cost'))
  /** What is being measured. The chart marks where this changes. */
  label = ''
  /** While set, `clear` does nothing, so that a new run can be compared with the last. */
  keepsHistory = false
  /** The label of each point. */
  private readonly labels: string[] = Array(POINTS).fill('')
  private readonly plot: uPlot
  private frames = 0
  private elapsed = 0

  constructor() {
    this.plot = createPlot(byId('chart'), {
      lines: [this.tick.points, this.render.points],
      series: [
        { ...LINE, stroke: themeColor('tick'), fill: `${themeColor('tick')}30` },
        { ...LINE, stroke: themeColor('render'), dash: dashes() },
      ],
      // A slow render would flatten the tick just when engines are being compared.
      top: () =>
        1.5 * Math.max(0.1, this.tick.ceiling(), stretchesOf(this.labels).length > 1 ? 0 : this.render.ceiling()),
    })
    this.plot.hooks.draw = [...(this.plot.hooks.draw ?? []), (plot) => drawSwitches(plot, this.labels)]
  }

  latest(frameMs: number): Costs {
    return { tickMs: this.tick.latest, renderMs: this.render.latest, frameMs }
  }

  /** Call it once for each frame that plays. */
  advance(milliseconds: number): void {
    this.frames++
    this.elapsed += milliseconds
    if (this.elapsed < SAMPLE) return
    const rate = (this.frames * 1000) / this.elapsed
    setText(byId('fps'), `${rate.toFixed(rate < 1 ? 1 : 0)} fps`)
    this.frames = this.elapsed = 0
    this.tick.sample()
    this.render.sample()
    this.labels.shift()
    this.labels.push(this.label)
    this.plot.setData(this.plot.data)
  }

  clear(): void {
    if (this.keepsHistory) return
    this.label = ''
    this.labels.fill('')
    this.tick.clear()
    this.render.clear()
    this.plot.setData(this.plot.data)
  }
}
