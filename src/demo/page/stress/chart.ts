import type uPlot from 'uplot'
import { formatCompact } from '../../scaffold/view-format.js'
import { axisStyle, dashes, fillWithPlot, themeColor } from '../panel/plot.js'
import type { StressResult } from './result.js'

/** Room to each side of the points, as a factor. */
const MARGIN = 1.25

/** Cost against guards, with the budget as a line. */
export function plotResult(element: HTMLElement, { steps, budgetMs }: StressResult): uPlot {
  const axis = { ...axisStyle(element, 11), labelSize: 16 }
  const line = (name: string): uPlot.Series => {
    const color = themeColor(name)
    return { stroke: color, width: 1.5, points: { show: true, size: 6, fill: color } }
  }
  const [min, max] = [steps[0]!.guards / MARGIN, steps.at(-1)!.guards * MARGIN]
  const marks = roundCounts(min, max)
  const rows = [{ guards: min }, ...steps, { guards: max }] as readonly Partial<StressResult['steps'][number]>[]
  const column = (name: 'tickMs' | 'renderMs' | 'frameMs'): (number | null)[] => rows.map((row) => row[name] ?? null)

  const counts = rows.map((row) => row.guards!)
  const data: uPlot.AlignedData = [
    counts,
    rows.map(() => budgetMs),
    column('frameMs'),
    column('renderMs'),
    column('tickMs'),
  ]
  return fillWithPlot(element, data, {
    padding: [8, 12, 0, 0],
    scales: {
      x: { time: false, distr: 3, range: () => [min, max] },
      y: { range: (_plot, _lowest, highest) => [0, highest * 1.1] },
    },
    axes: [
      {
        ...axis,
        label: 'Guards',
        size: 24,
        splits: () => marks,
        filter: () => marks,
        values: () => marks.map(formatCompact),
      },
      { ...axis, label: 'ms a frame', size: 34 },
    ],
    series: [
      {},
      { stroke: themeColor('alarm'), width: 1, dash: dashes(), points: { show: false } },
      line('text'),
      { ...line('render'), dash: dashes() },
      line('tick'),
    ],
  })
}

function roundCounts(min: number, max: number): number[] {
  const digits = max / min > 300 ? [1] : [1, 2, 5]
  return [1, 10, 100, 1e3, 1e4, 1e5, 1e6]
    .flatMap((power) => digits.map((digit) => digit * power))
    .filter((count) => count >= min && count <= max)
}
