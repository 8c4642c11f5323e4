import uPlot from 'uplot'
import type { Size } from '../../scaffold/field.js'

export const LINE: uPlot.Series = { width: 1.5, points: { show: false } }

export function dashes(): number[] {
  return [4 * devicePixelRatio, 3 * devicePixelRatio]
}

/** One of the style sheet's colours. */
export function themeColor(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`)
}

interface PlotOptions {
  readonly series: uPlot.Series[]
  /** The evenly spaced values of each series. To change them, edit them in place and set the data again. */
  readonly lines: (number | null)[][]
  /** The top of the scale, given the highest value. */
  top(highest: number): number
  readonly axis?: uPlot.Axis
}

/** A bare chart over time. */
export function createPlot(element: HTMLElement, { series, lines, top, axis }: PlotOptions): uPlot {
  return fillWithPlot(element, [[...lines[0]!.keys()], ...lines], {
    padding: [6, 0, 6, 0],
    scales: { x: { time: false }, y: { range: (_plot, _lowest, highest) => [0, top(highest ?? 0)] } },
    axes: [{ show: false }, { ...axisStyle(element, 10), size: 32, space: 20, ...axis }],
    series: [{}, ...series],
  })
}

export function axisStyle(element: HTMLElement, fontSize: number): uPlot.Axis {
  const font = `${fontSize}px ${getComputedStyle(element).fontFamily}`
  return {
    font,
    labelFont: font,
    stroke: themeColor('muted'),
    ticks: { show: false },
    grid: { stroke: themeColor('line'), width: 1 },
  }
}

/** A plot with no legend or cursor, which keeps its element's size. */
export function fillWithPlot(
  element: HTMLElement,
  data: uPlot.AlignedData,
  options: Omit<uPlot.Options, 'width' | 'height'>,
): uPlot {
  const size = (): Size => ({ width: element.clientWidth, height: element.clientHeight })
  const observer = new ResizeObserver(() => plot.setSize(size()))
  const bare = { legend: { show: false }, cursor: { show: false }, hooks: { destroy: [() => observer.disconnect()] } }
  const plot: uPlot = new uPlot({ ...size(), ...bare, ...options }, data, element)
  observer.observe(element)
  return plot
}
