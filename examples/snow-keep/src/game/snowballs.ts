import { removeEntity } from 'bitecs'
import type { Vec3 } from 'picket-ai'
import type { Game } from './game'
import { above, distance, headingOf, minus, plus, read, times, write } from './vectors'
import { bodies, guardsOf, placeOf, SIZES, STEP, sizeOf, spawn } from './world'

const SPEED = 17
const GRAVITY = 12
const RANGE = 12
const HAND_HEIGHT = 1.1

/** Throws in an arc that passes through `target`, or falls short of one that is out of range. */
export function throwSnowball({ world, player }: Game, target: Vec3): void {
  const { Velocity, Facing } = world.components
  const hand = above(placeOf(world, player), HAND_HEIGHT)
  const length = Math.max(0.5, distance(hand, target))
  const seconds = Math.min(length, RANGE) / SPEED
  const velocity = above(times(minus(target, hand), SPEED / length), (GRAVITY * seconds) / 2)
  write(Velocity, spawn(world, 'snowball', hand), velocity)
  write(Facing, player, headingOf(velocity))
}

/** Where to throw without a pointer: at the nearest guard in plain view, allowing for its pace, or else ahead. */
export function autoTarget({ world, player, physics }: Game): Vec3 {
  const { Velocity, Facing } = world.components
  const feet = placeOf(world, player)
  const hand = above(feet, HAND_HEIGHT)
  const [nearest] = guardsOf(world)
    .map((guard) => ({ guard, chest: above(placeOf(world, guard), 0.6 * sizeOf(world, guard).height) }))
    .filter(({ chest }) => distance(hand, chest) < RANGE && physics.lineOfSight(hand, chest))
    .sort((a, b) => distance(hand, a.chest) - distance(hand, b.chest))
  if (!nearest) return plus(feet, times(read(Facing, player), 7))
  return plus(nearest.chest, times(read(Velocity, nearest.guard), distance(hand, nearest.chest) / SPEED))
}

/** A guard that is hit knows who threw. A miss makes a noise. */
export function flySnowballs({ world, player, physics, perception }: Game): void {
  const { Position, Velocity, Guard } = world.components
  for (const ball of bodies(world, 'snowball')) {
    Velocity.y[ball] -= GRAVITY * STEP
    const [from, flight] = [placeOf(world, ball), times(read(Velocity, ball), STEP)]
    const share = physics.clearShare(from, plus(from, flight))
    const at = plus(from, times(flight, share))
    write(Position, ball, at)

    const victim = guardsOf(world).find((guard) => {
      const { x, y, z } = minus(at, placeOf(world, guard))
      const { radius, height } = sizeOf(world, guard)
      return y > 0 && y < height && Math.hypot(x, z) < radius + 2 * SIZES.snowball.radius
    })
    if (victim !== undefined) {
      Guard.hits[victim]++
      perception.damage(victim, { source: player })
    } else if (share < 1) perception.noise({ position: at })
    else if (at.y > -1) continue
    world.happenings.push({ kind: 'splat', at })
    removeEntity(world, ball)
  }
}
