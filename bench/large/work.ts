// Leaves for mining, farming and scouting.
import { distance, Status } from 'picket-ai'
import { FARM, MINE, SCOUT, type Settler, toil, walk } from './settler.js'

export function tire(bb: Settler): void {
  bb.stamina -= 0.03 + 0.03 * bb.load
  bb.hunger += 0.05
}

export function isMiner(bb: Settler): boolean {
  return bb.job === 0
}

export function isToolWorn(bb: Settler): boolean {
  return bb.tool < 0.2 + 0.1 * bb.load
}

export function sharpen(bb: Settler): Status {
  bb.state = MINE
  bb.tool += (2 + bb.stamina) * bb.dt
  return bb.tool < 0.95 ? Status.Running : Status.Success
}

export function walkToSeam(bb: Settler): Status {
  bb.state = MINE
  return walk(bb, bb.site.x - bb.position.x, bb.site.y - bb.position.y, 180, 6)
}

export function dig(bb: Settler): Status {
  bb.state = MINE
  bb.load += (0.5 + bb.tool) * bb.dt
  bb.tool -= 0.6 * bb.dt
  return toil(bb, 0.4)
}

export function isFarmer(bb: Settler): boolean {
  return bb.job === 1
}

export function isAtField(bb: Settler): boolean {
  return distance(bb.position, bb.site) < 25
}

export function walkToField(bb: Settler): Status {
  bb.state = FARM
  return walk(bb, bb.site.x - bb.position.x, bb.site.y - bb.position.y, 160, 20)
}

export function plough(bb: Settler): Status {
  bb.state = FARM
  bb.position.x += 20 * bb.dt
  return toil(bb, 0.25)
}

export function reap(bb: Settler): Status {
  bb.state = FARM
  bb.position.x -= 20 * bb.dt
  bb.load += 1.6 * bb.dt
  return toil(bb, 0.25)
}

export function pickLookout(bb: Settler): void {
  bb.goal.x = bb.home.x + (bb.site.y - bb.position.y) * 0.6
  bb.goal.y = bb.home.y + (bb.position.x - bb.site.x) * 0.6
}

export function walkToLookout(bb: Settler): Status {
  bb.state = SCOUT
  return walk(bb, bb.goal.x - bb.position.x, bb.goal.y - bb.position.y, 190, 6)
}

export function report(bb: Settler): void {
  bb.load += 0.2 + 20 / (60 + distance(bb.position, bb.raider))
}
