// The fields of a walker's row. Those that every tick reads come first.

export const PHASE = 0
export const SPEED = 1
export const ACCEPTANCE = 2
/** The handle of the entity that it follows, or 0. */
export const TARGET = 3
export const GOAL_X = 4
export const GOAL_Y = 5
/** The goal as it was when the path was planned. */
export const PLANNED_X = 6
export const PLANNED_Y = 7
/** The way that it last walked, of length 1. */
export const HEADING_X = 8
export const HEADING_Y = 9
/** It waits for a search, and meanwhile uses up the corners that it has. */
export const WAITING = 10
/** The last corner is the goal, or as near to it as one can stand. */
export const WHOLE = 11
/** `GLANCE` or `STARE` while it turns toward `LOOK_X`, `LOOK_Y`, whichever way it walks. */
export const LOOKING = 12
/** Where its last step left it, before the columns rounded that. */
export const LAST_X = 13
export const LAST_Y = 14
/** What is known of the line to the next corner, for as long as nothing else moves it. */
export const LEG = 15
export const CORNER_COUNT = 16
/** x, y, x, y and so on, with the next corner first. */
export const CORNERS = 17
/** A longer path is searched for again when these run out. */
export const MOST_CORNERS = 6
export const LOOK_X: number = CORNERS + 2 * MOST_CORNERS
export const LOOK_Y: number = LOOK_X + 1
/** Which order it is on, so that a node can tell when another has taken over. */
export const TICKET: number = LOOK_X + 2
export const WIDTH: number = LOOK_X + 3

export const UNTESTED = 0
export const CLEAR = 1
export const OBSTRUCTED = 2
/** The next corner has changed since the last step. */
export const NEW = 3

/** A glance ends when the turn does, and a stare when a node ends it. */
export const GLANCE = 1
export const STARE = 2

export const PHASES = ['idle', 'moving', 'arrived', 'failed'] as const
export const IDLE = 0
export const MOVING = 1
export const ARRIVED = 2
export const FAILED = 3
