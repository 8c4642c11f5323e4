import { type Offsets, offsetsOf } from '../system/index.js'
/** Those that every tick reads come first. */
export const WALKER = {
  phase: { max: 3 },
  speed: 'number',
  acceptance: 'number',
  /** The entity that it follows. */
  target: 'entity',
  goalX: 'number',
  goalY: 'number',
  /** The goal as it was when the path was planned. */
  plannedX: 'number',
  plannedY: 'number',
  /** The way that it last walked, of length 1. */
  headingX: 'number',
  headingY: 'number',
  /** It waits for a search, and meanwhile uses up the corners that it has. */
  waiting: 'number',
  /** The last corner is the goal, or as near to it as one can stand. */
  whole: 'number',
  /** `LOOK_ONCE` or `LOOK_HELD` while it turns toward `lookX`, `lookY`, whichever way it walks. */
  looking: 'number',
  /** Where its last step left it, before the columns rounded that. */
  lastX: 'number',
  lastY: 'number',
  /** What is known of the line to the next corner, for as long as nothing else moves it. */
  leg: 'number',
  cornerCount: { max: 6 },
  /** The next corner is first. */
  corners: { repeat: 6, of: { x: 'number', y: 'number' } },
  lookX: 'number',
  lookY: 'number',
  /** Which order it is on, so that a node can tell when another has taken over. */
  ticket: 'number',
} as const

export const Walker: Offsets<typeof WALKER> = offsetsOf(WALKER)
/** A longer path is searched for again when these run out. */
export const MAX_CORNERS: number = WALKER.corners.repeat

export const UNTESTED = 0
export const CLEAR = 1
export const OBSTRUCTED = 2
/** The next corner has changed since the last step. */
export const NEW = 3

/** The first ends when the turn does, and the second when a node ends it. */
export const LOOK_ONCE = 1
export const LOOK_HELD = 2

export const PHASES = ['idle', 'moving', 'arrived', 'failed'] as const
export const IDLE = 0
export const MOVING = 1
export const ARRIVED = 2
export const FAILED = 3
