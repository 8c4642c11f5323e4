// Leaves for fleeing, fighting and healing.
import { distance, Status } from 'picket-ai'
import { FIGHT, FLEE, HEAL, type Settler, toil, walk } from './settler.js'

export function isFireNear(bb: Settler): boolean {
  return distance(bb.position, bb.fire) < 90
}

export function isBurning(bb: Settler): boolean {
  return distance(bb.position, bb.fire) < 30
}

export function isHomeSafe(bb: Settler): boolean {
  return distance(bb.home, bb.fire) > 130
}

export function breatheSmoke(bb: Settler): void {
  bb.health = Math.max(0, bb.health - 3 / (30 + distance(bb.position, bb.fire)))
}

export function rollOnGround(bb: Settler): Status {
  bb.state = FLEE
  bb.load *= 0.98
  return toil(bb, 0.2)
}

export function runHome(bb: Settler): Status {
  bb.state = FLEE
  return walk(bb, bb.home.x - bb.position.x, bb.home.y - bb.position.y, 260, 6)
}

export function runFromFire(bb: Settler): Status {
  bb.state = FLEE
  bb.stamina -= 0.2 * bb.dt
  return walk(bb, bb.fire.x - bb.position.x, bb.fire.y - bb.position.y, -240, 0.01)
}

export function isRaiderNear(bb: Settler): boolean {
  return distance(bb.position, bb.raider) < 130
}

export function isRaiderInReach(bb: Settler): boolean {
  return distance(bb.position, bb.raider) < 35
}

export function canShoot(bb: Settler): boolean {
  return bb.arrows > 0 && distance(bb.position, bb.raider) > 60
}

export function isBold(bb: Settler): boolean {
  return bb.health + bb.stamina > 0.9 + bb.load * 0.3
}

export function takeBlows(bb: Settler): void {
  bb.health = Math.max(0, bb.health - 8 / (20 + distance(bb.position, bb.raider)))
}

export function strike(bb: Settler): Status {
  bb.state = FIGHT
  bb.tool -= 0.5 * bb.dt
  return toil(bb, 0.15)
}

export function aim(bb: Settler): Status {
  bb.state = FIGHT
  return toil(bb, 0.1 + distance(bb.position, bb.raider) / 600)
}

export function shoot(bb: Settler): void {
  bb.arrows -= 1
  bb.coins += 10 / (20 + distance(bb.position, bb.raider))
}

export function charge(bb: Settler): Status {
  bb.state = FIGHT
  return walk(bb, bb.raider.x - bb.position.x, bb.raider.y - bb.position.y, 230, 30)
}

export function backAway(bb: Settler): Status {
  bb.state = FIGHT
  return walk(bb, bb.raider.x - bb.position.x, bb.raider.y - bb.position.y, -120, 0.01)
}

export function isHurt(bb: Settler): boolean {
  return bb.health < 0.4
}

export function canBuySalve(bb: Settler): boolean {
  return bb.coins > 0.8 + bb.health
}

export function applySalve(bb: Settler): Status {
  bb.state = HEAL
  bb.coins -= 1.2 * bb.dt
  bb.health += 2 * bb.dt
  return bb.health < 1 ? Status.Running : Status.Success
}

export function limpHome(bb: Settler): Status {
  bb.state = HEAL
  return walk(bb, bb.home.x - bb.position.x, bb.home.y - bb.position.y, 90 + 100 * bb.health, 12)
}

export function bandage(bb: Settler): Status {
  bb.state = HEAL
  bb.health += (0.6 + 0.5 * bb.stamina) * bb.dt
  return bb.health < 0.9 ? Status.Running : Status.Success
}
