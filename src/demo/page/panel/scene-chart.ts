import { Color } from 'pixi.js'
import type uPlot from 'uplot'
import { formatCompact, formatCount } from '../../scaffold/view-format.js'
import { byId, make, setText } from '../dom.js'
import type { Run } from '../run/run.js'
import { createPlot, dashes, LINE, themeColor } from './plot.js'

const POINTS = 160
const WHOLE_STEPS = [1, 10, 100, 1000, 10_000, 100_000].flatMap((power) => [power, 2 * power, 5 * power])

/** A scene's own counts, stacked, over the simulation's time. */
export class SceneChart {
  private plot: uPlot | undefined
  /** The top edge of each band, highest first so that the lower ones paint over it, and then the limit line. */
  private lines: (number | null)[][] = []
  private figures: HTMLElement[] = []
  private nextSample = 0
  private isStale = false

  setRun(run: Run): void {
    const { chart } = run.view
    this.plot?.destroy()
    this.plot = undefined
    byId('scene-chart-section').hidden = !chart
    if (!chart) return
    const bands = chart.series.map(({ label, color }) => ({ label, color: new Color(color).toHex() }))
    const keys = chart.limit ? [...bands, { label: 'Limit', color: undefined }] : bands
    setText(byId('scene-chart-title'), chart.title)
    byId('scene-chart-key').replaceChildren()
    this.figures = chart.hidesLegend ? [] : keys.map(({ label, color }) => addLegendEntry(label, color))
    this.lines = Array.from({ length: bands.length + 1 }, () => Array(POINTS).fill(null))
    this.plot = createPlot(byId('scene-chart'), {
      lines: this.lines,
      series: [
        ...bands.reverse().map(({ color }) => ({ ...LINE, width: 0, fill: color })),
        { ...LINE, stroke: themeColor('text'), dash: dashes() },
      ],
      top: (highest) => Math.max(1, highest * 1.15),
      axis: { size: 36, incrs: WHOLE_STEPS, values: (_, steps) => steps.map(formatCompact) },
    })
    this.nextSample = 0
    this.observe(run)
  }

  /** Call it after each tick. */
  observe({ view: { chart }, simulation }: Run): void {
    const { time } = simulation.behavior
    if (!chart) return
    const interval = chart.seconds / POINTS
    // After a rewind, the samples of what has been undone go.
    for (; this.nextSample > time + 2 * interval; this.nextSample -= interval) {
      for (const line of this.lines) line.copyWithin(1, 0)[0] = null
    }
    if (time < this.nextSample) return
    this.nextSample = (Math.floor(time / interval) + 1) * interval
    const counts = chart.sample(simulation)
    const limit = chart.limit?.(simulation) ?? null
    let total = 0
    const points = [...counts.map((count) => (total += count)).reverse(), limit]
    this.lines.forEach((line, index) => {
      line.shift()
      line.push(points[index] ?? null)
    })
    const texts = [...counts.map(formatCount), limit === null ? 'none' : formatCount(limit)]
    for (const [index, figure] of this.figures.entries()) setText(figure, texts[index]!)
    this.isStale = true
  }

  draw(): void {
    if (this.isStale) this.plot?.setData(this.plot.data)
    this.isStale = false
  }
}

/** Adds an entry to the legend, and returns the element that shows its count. */
function addLegendEntry(label: string, color: string | undefined): HTMLElement {
  const [swatch, figure] = [make('i', { class: color ? 'swatch' : 'swatch limit' }), make('b', {})]
  swatch.style.background = color ?? ''
  byId('scene-chart-key').append(make('li', { 'data-series': label }, swatch, label, figure))
  return figure
}
