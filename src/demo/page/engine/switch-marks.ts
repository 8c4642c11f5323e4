import type uPlot from 'uplot'
import { themeColor } from '../panel/plot.js'

/** Draws a line wherever the points' label changes, and names the stretches that have room. The latest is always named. */
export function drawSwitches(plot: uPlot, labels: readonly string[]): void {
  const starts = [...labels.keys()].filter((index) => labels[index] && labels[index] !== labels[index - 1])
  if (starts.length < 2) return
  const { ctx, bbox } = plot
  const unit = devicePixelRatio
  const gap = 3 * unit
  ctx.save()
  ctx.font = `${10 * unit}px ${getComputedStyle(document.body).fontFamily}`
  ctx.textAlign = 'left'
  ctx.textBaseline = 'top'
  ctx.lineWidth = gap
  ctx.lineJoin = 'round'
  ctx.setLineDash([])
  ctx.strokeStyle = themeColor('panel')
  const xOf = (index: number): number => Math.round(plot.valToPos(index - 0.5, 'x', true))
  ctx.fillStyle = themeColor('muted')
  for (const start of starts.slice(1)) ctx.fillRect(xOf(start), bbox.top, unit, bbox.height)
  ctx.fillStyle = themeColor('text')
  let right = bbox.left + bbox.width
  for (const start of starts.toReversed()) {
    const label = labels[start]!
    const left = Math.min(xOf(start) + gap, right - ctx.measureText(label).width)
    // The first and the last stretch may lend their names to the left, where there is no other to confuse them with.
    const fits = left === xOf(start) + gap || start === starts.at(-1) || (start === starts[0] && left >= bbox.left)
    if (fits) {
      ctx.strokeText(label, left, 0)
      ctx.fillText(label, left, 0)
    }
    right = Math.min(fits ? left : right, xOf(start)) - gap
  }
  ctx.restore()
}
