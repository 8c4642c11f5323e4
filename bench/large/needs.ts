// Leaves for eating, resting and trading.
import { distance, Status } from 'picket-ai'
import { EAT, REST, type Settler, TRADE, toil, walk } from './settler.js'

export function isHungry(bb: Settler): boolean {
  return bb.hunger > 0.8
}

export function isLarderNear(bb: Settler): boolean {
  return distance(bb.position, bb.home) < 55
}

export function walkToLarder(bb: Settler): Status {
  bb.state = EAT
  return walk(bb, bb.home.x - bb.position.x, bb.home.y - bb.position.y, 150, 8)
}

export function cook(bb: Settler): Status {
  bb.state = EAT
  return toil(bb, 0.15 + 0.2 * bb.hunger)
}

export function dine(bb: Settler): Status {
  bb.state = EAT
  bb.hunger -= 3 * bb.dt
  bb.health = Math.min(1, bb.health + 0.2 * bb.dt)
  return bb.hunger > 0.05 ? Status.Running : Status.Success
}

export function spotBerries(bb: Settler): void {
  bb.goal.x = bb.position.x + (bb.site.y - bb.home.y) * 0.4
  bb.goal.y = bb.position.y - (bb.site.x - bb.home.x) * 0.4
}

export function walkToBerries(bb: Settler): Status {
  bb.state = EAT
  return walk(bb, bb.goal.x - bb.position.x, bb.goal.y - bb.position.y, 130, 5)
}

export function nibble(bb: Settler): Status {
  bb.state = EAT
  bb.hunger -= (1 + bb.hunger) * bb.dt
  return bb.hunger > 0.3 ? Status.Running : Status.Success
}

export function isTired(bb: Settler): boolean {
  return bb.stamina < 0.15 + 0.1 * bb.hunger
}

export function trudgeToBed(bb: Settler): Status {
  bb.state = REST
  return walk(bb, bb.home.x - bb.position.x, bb.home.y - bb.position.y, 140 - 40 * bb.load, 10)
}

export function recover(bb: Settler): void {
  bb.state = REST
  bb.stamina = Math.min(1, bb.stamina + 0.3 - 0.1 * bb.hunger)
}

export function isLoaded(bb: Settler): boolean {
  return bb.load > 0.6 + 0.3 * bb.stamina
}

export function findMarket(bb: Settler): void {
  bb.goal.x = Math.round(bb.home.x / 100) * 100
  bb.goal.y = Math.round(bb.home.y / 100) * 100
}

export function haulToMarket(bb: Settler): Status {
  bb.state = TRADE
  bb.stamina -= 0.1 * bb.load * bb.dt
  return walk(bb, bb.goal.x - bb.position.x, bb.goal.y - bb.position.y, 170, 10)
}

export function sell(bb: Settler): Status {
  bb.state = TRADE
  const sold = Math.min(bb.load, 4 * bb.dt)
  bb.load -= sold
  bb.coins += sold
  return bb.load > 0.01 ? Status.Running : Status.Success
}

export function needsArrows(bb: Settler): boolean {
  return bb.arrows < 2 && bb.coins > 0.3
}

export function buyArrows(bb: Settler): void {
  bb.coins -= 0.1 * (3 - bb.arrows)
  bb.arrows = 3
}

export function takeNextJob(bb: Settler): void {
  bb.job = (bb.job + 1 + (bb.coins > 1 ? 1 : 0)) % 3
}
