import { Color } from 'pixi.js'

const SVG = 'http://www.w3.org/2000/svg'

/** `shape` is SVG path data with a radius near 1. */
export function icon({ shape, color }: { readonly shape: string; readonly color: number }): SVGElement {
  const svg = document.createElementNS(SVG, 'svg')
  const path = svg.appendChild(document.createElementNS(SVG, 'path'))
  svg.setAttribute('viewBox', '-1.3 -1.3 2.6 2.6')
  svg.setAttribute('aria-hidden', 'true')
  path.setAttribute('d', shape)
  path.setAttribute('fill', new Color(color).toHex())
  return svg
}
