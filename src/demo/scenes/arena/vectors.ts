import { cos, distance, sin, type Vec2 } from 'picket-ai'

/** The unit vector from one point to another, or zero if they coincide. */
export function directionTo(from: Vec2, to: Vec2): Vec2 {
  const length = distance(from, to) || 1
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length }
}

export function along(from: Vec2, dir: Vec2, length: number): Vec2 {
  return { x: from.x + dir.x * length, y: from.y + dir.y * length }
}

export function dot(a: Vec2, b: Vec2): number {
  return a.x * b.x + a.y * b.y
}

export function rotated({ x, y }: Vec2, angle: number): Vec2 {
  const [cosine, sine] = [cos(angle), sin(angle)]
  return { x: x * cosine - y * sine, y: x * sine + y * cosine }
}

/** A pseudo-angle from `ahead`, from -2 to 2, that sorts like the real one. `Math.atan2` differs by engine. */
function pseudoAngle(ahead: Vec2, dir: Vec2): number {
  return (ahead.x * dir.y < ahead.y * dir.x ? -1 : 1) * (1 - dot(ahead, dir))
}

/** The angle from one unit vector to another, from -π to π, and the same in every engine. */
export function angleFrom(ahead: Vec2, dir: Vec2): number {
  // The guess is at most 0.21 off, and each step cubes the error.
  let angle = (pseudoAngle(ahead, dir) * Math.PI) / 2
  for (let i = 0; i < 2; i++) {
    const guess = rotated(ahead, angle)
    angle += guess.x * dir.y - guess.y * dir.x
  }
  return angle
}

/** Turns one unit vector toward another, by `max` radians at most. */
export function turnToward(from: Vec2, to: Vec2, max: number): Vec2 {
  return dot(from, to) >= cos(max) ? to : rotated(from, Math.sign(pseudoAngle(from, to)) * max)
}
