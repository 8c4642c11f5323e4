/** The side of a cell in world units. */
export const CELL = 32

/** The character that stands for each kind of cell, in plans and in saved scenes. */
export const GROUND = {
  grass: '.',
  road: '=',
  bridge: 'H',
  mud: '%',
  openDoor: '/',
  shutDoor: '+',
  wall: '#',
  water: '~',
  tree: 'T',
} as const

export type Ground = (typeof GROUND)[keyof typeof GROUND]

export const GROUNDS: readonly string[] = Object.values(GROUND)

export function isSolid(ground: Ground): boolean {
  return ground === GROUND.wall || ground === GROUND.shutDoor || ground === GROUND.water || ground === GROUND.tree
}

export function isDoor(ground: Ground | undefined): boolean {
  return ground === GROUND.openDoor || ground === GROUND.shutDoor
}

/** A unit's speed is divided by this too, so the cheapest path is also the quickest. */
export function costOf(ground: Ground | undefined): number {
  if (ground === GROUND.mud) return 3
  return ground === GROUND.road || ground === GROUND.bridge ? 0.75 : 1
}
