import { IMMOVABLE, MEMBER, type Members } from './members.js'

const Member = MEMBER

/** Easing slows as the velocity nears the wanted one. So that it ends, the gap counts as at least this share of top speed. */
const MIN_CHANGE = 0.02

/** Eases each velocity toward the preferred one with its sidestep, and brakes for the goal. */
export function accelerate(members: Members): void {
  const { awake } = members
  for (let i = 0; i < awake.count; i++) ease(members, awake.rows[i]! * Member.width)
}

function ease(members: Members, at: number): void {
  const { data } = members.table
  if (data[at + Member.kind] === IMMOVABLE) return
  const topSpeed = data[at + Member.topSpeed]!
  let wantedX = data[at + Member.preferredX]!
  let wantedY = data[at + Member.preferredY]!
  if (data[at + Member.sidestepX] !== 0 || data[at + Member.sidestepY] !== 0) {
    const preferred = wantedX * wantedX + wantedY * wantedY
    // It fades out near the goal, which the walker would otherwise circle.
    const fade = Math.min(1, data[at + Member.stopDistance]! / (2 * data[at + Member.radius]!))
    const isBraking = data[at + Member.speedLimit]! < Infinity && data[at + Member.yielding]! < Infinity
    wantedX += data[at + Member.sidestepX]! * (isBraking ? fade * fade : 1)
    wantedY += data[at + Member.sidestepY]! * (isBraking ? fade * fade : 1)
    const wanted = wantedX * wantedX + wantedY * wantedY
    const scale = wanted > preferred ? Math.sqrt(preferred / wanted) : 1
    wantedX *= scale
    wantedY *= scale
  }
  let vx = data[at + Member.vx]!
  let vy = data[at + Member.vy]!
  data[at + Member.lastVx] = vx
  data[at + Member.lastVy] = vy
  if (vx !== wantedX || vy !== wantedY) {
    const change = Math.sqrt((wantedX - vx) * (wantedX - vx) + (wantedY - vy) * (wantedY - vy)) / topSpeed
    const share = (members.dt * Math.max(MIN_CHANGE, Math.min(1, change))) / (data[at + Member.easeTime]! * change)
    vx = share < 1 ? vx + (wantedX - vx) * share : wantedX
    vy = share < 1 ? vy + (wantedY - vy) * share : wantedY
  }
  const limit = data[at + Member.speedLimit]!
  const brake = vx * vx + vy * vy > limit * limit ? limit / Math.sqrt(vx * vx + vy * vy) : 1
  data[at + Member.vx] = vx * brake
  data[at + Member.vy] = vy * brake
}
