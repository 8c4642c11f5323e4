import type uPlot from 'uplot'
import { byId, setText } from '../dom.js'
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

  /** The 90th percentile of the points. Scaling to this keeps one hitch from flattening the chart. */
  ceiling(): number {
    const sorted = measured(this.points).sort((a, b) => a - b)
    return sorted[Math.floor((sorted.length - 1) * 0.9)] ?? 0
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
      top: () => 1.5 * Math.max(0.1, this.tick.ceiling(), this.render.ceiling()),
    })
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
    this.plot.setData(this.plot.data)
  }

  clear(): void {
    this.tick.clear()
    this.render.clear()
    this.plot.setData(this.plot.data)
  }
}
