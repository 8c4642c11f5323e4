import type uPlot from 'uplot'
import { themeColor } from '../panel/plot.js'

/** The index at which each run of equal labels starts. */
export function stretchesOf(labels: readonly string[]): number[] {
  return [...labels.keys()].filter((index) => labels[index] && labels[index] !== labels[index - 1])
}

/** Draws a line wherever the points' label changes, and names the stretches that have room. The latest is always named. */
export function drawSwitches(plot: uPlot, labels: readonly string[]): void {
  const starts = stretchesOf(labels)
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
    const widthOf = (text: string): number => ctx.measureText(text).width
    // The first stretch may lend its name to the empty part on its left, and so may the latest, which has just begun.
    const edge = start === starts[0] || start === starts.at(-1) ? bbox.left : xOf(start) + gap
    const full = labels[start]!
    const label = [full, full.replace(/^(\w{4})\w+/, '$1.')].find((text) => widthOf(text) <= right - edge)
    const left = label ? Math.min(xOf(start) + gap, right - widthOf(label)) : right
    if (label) {
      ctx.strokeText(label, left, 0)
      ctx.fillText(label, left, 0)
    }
    right = Math.min(left, xOf(start)) - gap
  }
  ctx.restore()
}
