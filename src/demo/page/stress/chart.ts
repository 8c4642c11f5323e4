import type uPlot from 'uplot'
import { capitalise, formatCompact } from '../../scaffold/view-format.js'
import { axisStyle, dashes, fillWithPlot, themeColor } from '../panel/plot.js'
import type { Line } from './lines.js'
import { BUDGET } from './search.js'

/** Room around the points, as a factor. */
const MARGIN = 1.4
/** Costs under this many ms are drawn on the bottom edge. */
const FLOOR = 0.005

/** Cost against count, with the budget as a line. Both axes are logarithmic, since engines differ tenfold. */
export function plotLines(element: HTMLElement, lines: readonly Line[], noun: string): uPlot {
  const counts = [...new Set(lines.flatMap(({ points }) => [...points.keys()]))].sort((a, b) => a - b)
  const costs = [BUDGET, ...lines.flatMap(({ points }) => [...points.values()])]
  const across: [number, number] = [counts[0]! / MARGIN, counts.at(-1)! * MARGIN]
  const up: [number, number] = [Math.max(FLOOR, Math.min(...costs) / MARGIN), Math.max(...costs) * MARGIN ** 2]
  const xs = [across[0], ...counts, across[1]]
  const columns = lines.map(({ points }) => xs.map((x) => (points.has(x) ? Math.max(up[0], points.get(x)!) : null)))
  const axis = (range: [number, number], format: (value: number) => string): uPlot.Axis => {
    const marks = roundNumbers(...range)
    const style = { ...axisStyle(element, 11), labelSize: 16 }
    return { ...style, splits: () => marks, filter: () => marks, values: () => marks.map(format) }
  }
  const plot = fillWithPlot(element, [xs, xs.map(() => BUDGET), ...columns], {
    padding: [8, 12, 0, 0],
    scales: { x: { time: false, distr: 3, range: () => across }, y: { distr: 3, range: () => up } },
    axes: [
      { ...axis(across, formatCompact), label: capitalise(noun), size: 24 },
      { ...axis(up, String), label: 'ms', size: 38 },
    ],
    series: [
      {},
      { stroke: themeColor('alarm'), width: 1, dash: dashes(), points: { show: false } },
      ...lines.map(({ color, isDashed }) => ({
        stroke: color,
        width: 1.5,
        spanGaps: true,
        dash: isDashed ? dashes() : undefined,
        points: { show: true, size: 5, fill: color },
      })),
    ],
  })
  plot.hooks.draw = [labelBudget]
  return plot
}

function labelBudget(plot: uPlot): void {
  const { ctx, bbox } = plot
  ctx.save()
  ctx.font = `${11 * devicePixelRatio}px ${getComputedStyle(document.body).fontFamily}`
  ctx.textAlign = 'left'
  ctx.textBaseline = 'top'
  ctx.fillStyle = themeColor('alarm')
  ctx.fillText('A frame at 60 Hz', bbox.left + 4, plot.valToPos(BUDGET, 'y', true) + 3 * devicePixelRatio)
  ctx.restore()
}

function roundNumbers(min: number, max: number): number[] {
  const digits = max / min > 100 ? [1] : [1, 2, 5]
  return [0.01, 0.1, 1, 10, 100, 1e3, 1e4, 1e5, 1e6]
    .flatMap((power) => digits.map((digit) => digit * power))
    .filter((number) => number >= min && number <= max)
}
