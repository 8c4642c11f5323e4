import type { Vec2 } from 'picket-ai'

/** Rounds to hundredths, to keep recordings short. Adding 0 turns -0, which JSON cannot hold, into 0. */
export function rounded({ x, y }: Vec2): Vec2 {
  return { x: Math.round(x * 100) / 100 + 0, y: Math.round(y * 100) / 100 + 0 }
}
