/** A point or a direction in the plane. */
export interface Vec2 {
  x: number
  y: number
}

/** A point or a direction in space. */
export interface Vec3 extends Vec2 {
  z: number
}

/** The distance between two points, by their `x` and `y`. */
export function distance(a: Readonly<Vec2>, b: Readonly<Vec2>): number {
  const dx = a.x - b.x
  const dy = a.y - b.y
  return Math.sqrt(dx * dx + dy * dy)
}

/** `Math.sin` to within 1e-11, with the same bits in every JavaScript engine. */
export function sin(angle: number): number {
  const halfTurns = Math.round(angle / Math.PI)
  const x = angle - halfTurns * Math.PI
  const xx = x * x
  let series = 1
  for (let n = 17; n > 1; n -= 2) series = 1 - (series * xx) / (n * (n - 1))
  return halfTurns % 2 === 0 ? x * series : -x * series
}

/** `Math.cos` to within 1e-11, with the same bits in every JavaScript engine. */
export function cos(angle: number): number {
  return sin(angle + Math.PI / 2)
}

/** Taken off every deadline. Sums of `dt` drift, and sixty ticks of 1/60 s should still end a wait of one second. */
export const CLOCK_SLACK = 1e-7
