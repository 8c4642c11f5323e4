// Keeps each member's `stall`, after its step.
import { MEMBER, type Members, WALKING } from './members.js'

const Member = MEMBER

/** A walker slower than this share of its preferred speed has stalled. Each radius gained makes up for so many seconds. */
const STALLED = 0.08
const RECOVERY = 0.5
const MAX_STALL = 2
/** An idler that has stayed within so many radii of one place for so many seconds is at rest. */
const REST_RADII = 0.15
const REST_SECONDS = 0.4
/** Idlers packed between walls could nudge each other for ever, so after this long `REST_RADII` starts to grow. */
export const WEDGED_SECONDS = 5
/** In radii a second. */
const REST_GROWTH = 0.4
/** How long after its first step as an idler a walker can still go on at its old speed. */
const RESUME_SECONDS = 0.04
/** A slot's holder waits for walkers within this many times their two radii. */
const PASSING = 1.75

export function trackWalking({ table: { data }, dt }: Members, at: number): void {
  const preferredX = data[at + Member.preferredX]!
  const preferredY = data[at + Member.preferredY]!
  const speed = Math.sqrt(preferredX * preferredX + preferredY * preferredY)
  const headway = (data[at + Member.vx]! * preferredX + data[at + Member.vy]! * preferredY) / speed
  const stall = data[at + Member.stall]!
  if (headway < STALLED * Math.min(speed, data[at + Member.speedLimit]!)) {
    data[at + Member.stall] = Math.min(MAX_STALL, stall + dt)
  } else if (stall !== 0) {
    const recovery = speed > 0 ? (RECOVERY * headway) / data[at + Member.radius]! : 1
    data[at + Member.stall] = Math.max(0, stall - recovery * dt)
  }
}

export function trackStanding({ table: { data }, dt }: Members, at: number): void {
  const dx = data[at + Member.x]! - data[at + Member.anchorX]!
  const dy = data[at + Member.y]! - data[at + Member.anchorY]!
  data[at + Member.stall]! += dt
  data[at + Member.stuck]! += dt
  const isOver = data[at + Member.stuck]! > RESUME_SECONDS + dt
  if (isOver) data[at + Member.resumeVx] = data[at + Member.resumeVy] = 0
  const limit =
    (REST_RADII + REST_GROWTH * Math.max(0, data[at + Member.stuck]! - WEDGED_SECONDS)) * data[at + Member.radius]!
  if (!(Math.abs(dx) + Math.abs(dy) > limit)) return
  data[at + Member.anchorX] = data[at + Member.x]!
  data[at + Member.anchorY] = data[at + Member.y]!
  data[at + Member.stall] = 0
}

export function mayRest({ table: { data } }: Members, at: number): boolean {
  return data[at + Member.stall]! >= REST_SECONDS && data[at + Member.stuck]! >= REST_SECONDS
}

/** Whether no walker has pushed an idler for a while. */
export function isLeftAlone({ table: { data } }: Members, at: number): boolean {
  return data[at + Member.stuck]! >= REST_SECONDS
}

/** For a slot's holder, who would get in the way again if it went back now. */
export function waitForPassers({ table: { data, count } }: Members, at: number): void {
  for (let i = 0; i < data[at + Member.neighbourCount]!; i++) {
    const other = (data[at + Member.neighbours + i]! | 0) * Member.width
    if (other >= count * Member.width || data[other + Member.kind] !== WALKING) continue
    const dx = data[other + Member.x]! - data[at + Member.x]!
    const dy = data[other + Member.y]! - data[at + Member.y]!
    const reach = PASSING * (data[at + Member.radius]! + data[other + Member.radius]!)
    if (dx * dx + dy * dy < reach * reach) data[at + Member.stuck] = 0
  }
}
