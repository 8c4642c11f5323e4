import { Status, type Vec2 } from 'picket-ai'

export const ACTIVITIES: readonly string[] = ['Flee', 'Fight', 'Heal', 'Eat', 'Rest', 'Trade', 'Mine', 'Farm', 'Scout']
export const FLEE = 0
export const FIGHT = 1
export const HEAL = 2
export const EAT = 3
export const REST = 4
export const TRADE = 5
export const MINE = 6
export const FARM = 7
export const SCOUT = 8

/** What the leaves see. */
export interface Settler {
  readonly dt: number
  readonly position: Vec2
  readonly home: Readonly<Vec2>
  readonly site: Readonly<Vec2>
  readonly fire: Readonly<Vec2>
  readonly raider: Readonly<Vec2>
  /** A point of its own choosing. Unlike the rest, the AI stores this and `progress`. */
  readonly goal: Vec2
  progress: number
  state: number
  health: number
  hunger: number
  stamina: number
  load: number
  tool: number
  coins: number
  arrows: number
  job: number
}

/** Steps along the offset to a target, and succeeds once that is within `reach`. A negative speed backs away. */
export function walk(bb: Settler, dx: number, dy: number, speed: number, reach: number): Status {
  const length = Math.sqrt(dx * dx + dy * dy)
  if (length <= reach) return Status.Success
  const stride = (speed * bb.dt) / length
  bb.position.x += dx * stride
  bb.position.y += dy * stride
  return Status.Running
}

/** Succeeds after `seconds` of effort. */
export function toil(bb: Settler, seconds: number): Status {
  bb.progress += bb.dt / seconds
  if (bb.progress < 1) return Status.Running
  bb.progress = 0
  return Status.Success
}
