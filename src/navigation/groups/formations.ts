import { cos, sin, type Vec2 } from '../../core/math.js'

/** A size band: walkers of about one radius. `pitch` is the distance between the centres of two that stand side by side. */
interface Band {
  readonly count: number
  readonly pitch: number
}

/** Gives the slots of each band, with x ahead of the formation's centre and y to its side. Bands come largest first. */
type Formation = (bands: readonly Band[]) => Vec2[][]

export const FORMATIONS: ReadonlyMap<string, Formation> = new Map<string, Formation>([
  [
    'box',
    (bands) => inRows(bands, Math.sqrt(bands.reduce((area, { count, pitch }) => area + count * pitch * pitch, 0))),
  ],
  ['line', inLine],
  ['ring', inRings],
])

/** The largest stand at the back, where the one short row of each band is too. */
function inRows(bands: readonly Band[], width: number): Vec2[][] {
  let depth = 0
  const slots = bands.map(({ count, pitch }) => {
    // The slack keeps a square number of walkers square.
    const perRow = Math.min(count, Math.ceil(width / pitch - 1e-9))
    const own: Vec2[] = []
    for (let length = count % perRow || perRow; own.length < count; length = perRow, depth += pitch) {
      for (let i = 0; i < length; i++) own.push({ x: depth + pitch / 2, y: (i - (length - 1) / 2) * pitch })
    }
    return own
  })
  return slots.map((own) => own.map(({ x, y }) => ({ x: x - depth / 2, y })))
}

/** One row. The largest stand in the middle, and each of the others joins the shorter wing. */
function inLine([middle, ...others]: readonly Band[]): Vec2[][] {
  const { count, pitch } = middle!
  const wings = [(count * pitch) / 2, (count * pitch) / 2]
  const joinWing = (width: number): Vec2 => {
    const side = wings[0]! <= wings[1]! ? 0 : 1
    wings[side]! += width
    return { x: 0, y: (2 * side - 1) * (wings[side]! - width / 2) }
  }
  const outer = others.map((band) => Array.from({ length: band.count }, () => joinWing(band.pitch)))
  const offCentre = (wings[1]! - wings[0]!) / 2
  return [...inRows([middle!], Infinity), ...outer].map((own) => own.map(({ x, y }) => ({ x, y: y - offCentre })))
}

/** Each band has a ring, with the largest innermost. */
function inRings(bands: readonly Band[]): Vec2[][] {
  let edge = -Infinity
  return bands.map(({ count, pitch }) => {
    const radius = Math.max(edge + pitch / 2, count === 1 ? 0 : pitch / 2 / sin(Math.PI / count))
    edge = radius + pitch / 2
    return Array.from({ length: count }, (_, i) => {
      const angle = (2 * Math.PI * i) / count
      return { x: radius * cos(angle), y: radius * sin(angle) }
    })
  })
}
