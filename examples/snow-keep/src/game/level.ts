// The keep, in metres. x runs east, y up and z south, toward the camera.
import type { Vec3 } from 'picket-ai'
import { vec } from './vectors'

export interface Block {
  kind: 'ground' | 'wall' | 'floor' | 'ramp' | 'ice'
  min: Vec3
  max: Vec3
  /** It stands between the camera and the hall. */
  hidesHall?: boolean
}

type Span = [from: number, to: number]

/** The height of the terrace, which is the roof of the hall. */
export const UPSTAIRS = 3.2
const CEILING = UPSTAIRS - 0.3
const PARAPET = UPSTAIRS + 0.7

const box = (x: Span, y: Span, z: Span) => ({ min: vec(x[0], y[0], z[0]), max: vec(x[1], y[1], z[1]) })
const block = (kind: Block['kind'], x: Span, y: Span, z: Span): Block => ({ kind, ...box(x, y, z) })
const front = (x: Span, y: Span): Block => ({ ...block('wall', x, y, [-2.6, -2]), hidesHall: true })

export const HALL = box([-14, 4], [-1, 2], [-10, -1.7])
export const GATE = box([-2.6, 0.6], [0, CEILING], [-2.5, -2.1])
/** Too narrow for a large guard. */
export const DOOR = box([-11.7, -10.3], [0, 2.6], [-2.5, -2.1])
/** Through the gap in the parapet, down into the yard. */
export const LEDGE = { from: vec(-7, UPSTAIRS, -2.8), to: vec(-7, 0, -0.6) }

export const BLOCKS: Block[] = [
  block('ground', [-14.6, 14.6], [-1, 0], [-10.6, 10.6]),
  // Round the yard.
  block('wall', [-14.6, 14.6], [0, 1], [10, 10.6]),
  block('wall', [-14.6, -14], [0, 1], [-2, 10]),
  block('wall', [14, 14.6], [0, 1], [-10, 10]),
  block('wall', [8.2, 14.6], [0, 1], [-10.6, -10]),
  // The hall.
  block('wall', [-14.6, 8.2], [0, PARAPET], [-10.6, -10]),
  block('wall', [-14.6, -14], [0, PARAPET], [-10, -2]),
  front([-14, DOOR.min.x], [0, CEILING]),
  front([DOOR.min.x, DOOR.max.x], [DOOR.max.y, CEILING]),
  front([DOOR.max.x, GATE.min.x], [0, CEILING]),
  front([GATE.max.x, 4], [0, CEILING]),
  block('ice', [-8.4, -7], [0, 2.6], [-7.2, -5.6]),
  block('ice', [-3.4, -2], [0, 2.6], [-7.2, -5.6]),
  // The terrace, and the way up.
  { ...block('floor', [-14, 4], [CEILING, UPSTAIRS], [-10, -2]), hidesHall: true },
  front([-14, -8.2], [UPSTAIRS, PARAPET]),
  front([-5.8, 4], [UPSTAIRS, PARAPET]),
  { ...block('wall', [3.6, 4], [UPSTAIRS, PARAPET], [-5.6, -2.6]), hidesHall: true },
  { ...block('ice', [-10, -8.4], [UPSTAIRS, UPSTAIRS + 2], [-7.4, -5.8]), hidesHall: true },
  { ...block('ice', [-3.4, -1.8], [UPSTAIRS, UPSTAIRS + 2], [-7.2, -5.6]), hidesHall: true },
  block('floor', [4, 7.6], [0, UPSTAIRS], [-10, -6]),
  block('wall', [7.6, 8.2], [0, PARAPET], [-10, -6]),
  block('ramp', [4, 8.2], [0, UPSTAIRS], [-6, 2]),
  // Cover in the yard.
  block('ice', [-9.4, -7.8], [0, 2], [4.4, 7.4]),
  block('ice', [-3.6, -0.4], [0, 2.6], [3.6, 5]),
  block('ice', [3.4, 5], [0, 2], [5.6, 7.2]),
  block('ice', [10.2, 11.8], [0, 2], [2.4, 4]),
]

export const SLED = vec(-12, 0, 8)
export const PRESENTS = [vec(2.2, 0, -8.2), vec(-12.2, UPSTAIRS, -8.2), vec(11.2, 0, -8)]

export const GUARDS: { size: 'small' | 'large'; route: Vec3[] }[] = [
  { size: 'small', route: [vec(7.5, 0, 8.4), vec(-4.5, 0, 7.8), vec(-5.5, 0, 1), vec(2, 0, 2.6)] },
  {
    size: 'small',
    route: [vec(-11, UPSTAIRS, -4.5), vec(2, UPSTAIRS, -4.2), vec(2, UPSTAIRS, -8.6), vec(-9.5, UPSTAIRS, -8.6)],
  },
  { size: 'small', route: [vec(-11.5, 0, -8.5), vec(0, 0, -8.6), vec(-5.2, 0, -4)] },
  { size: 'large', route: [vec(1.5, 0, -5), vec(-1, 0, 0.8)] },
  { size: 'large', route: [vec(11.1, 0, -5.5), vec(11.1, 0, 0), vec(7.6, 0, 5)] },
]

export const contains = ({ min, max }: Pick<Block, 'min' | 'max'>, { x, y, z }: Vec3, margin = 0): boolean =>
  x >= min.x - margin &&
  x <= max.x + margin &&
  y >= min.y - margin &&
  y <= max.y + margin &&
  z >= min.z - margin &&
  z <= max.z + margin
