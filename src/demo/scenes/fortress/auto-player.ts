import { distance, type Vec2 } from 'picket-ai'
import { distanceToPath } from '../../scaffold/paths.js'
import { HEARING, SIGHT, WOUNDED } from './guard.js'
import { type Intruder, type IntruderContext, STONE, STRIKE } from './intruder.js'

/** Seconds between throws, and seconds that the player waits after one for a guard to turn away. */
const [STONE_INTERVAL, WAIT_AFTER_THROW] = [3, 1]
/** A stone must land this far from the player's path, or it would only bring the guard there. */
const MIN_DETOUR = 70
/** The spacing of the grid of points that it tries as targets for a stone. */
const AIM_SPACING = 48

interface Move {
  readonly point: Vec2
  readonly actions: readonly string[]
}

/** Makes for the treasure, and draws guards out of its way with stones. It keeps no state, so snapshots need none. */
export function decideMove(player: Intruder, context: IntruderContext): Move {
  const { sinceStrike, sinceThrow, sinceHurt } = player.stats
  const onward = { point: player.treasure, actions: [] }
  const guard = player.nearestGuard(SIGHT.loseRadius, WOUNDED)
  if (guard === undefined) return onward

  // If seen, it runs, and strikes only after being hit. If unseen, it strikes any guard in reach.
  const isSeen = context.perception.canSee(guard, player.entity)
  const wouldStrike = sinceStrike > STRIKE.pause && (!isSeen || sinceHurt < 2)
  if (wouldStrike && player.victim() !== undefined) return { ...onward, actions: ['strike'] }
  if (isSeen) return onward
  if (sinceThrow < WAIT_AFTER_THROW && facesPlayer(guard, player, context)) return { point: player.pos, actions: [] }
  const lure = sinceThrow > STONE_INTERVAL ? lureFor(player.positionOf(guard), player, context) : undefined
  return lure ? { point: lure, actions: ['throw'] } : onward
}

function facesPlayer(guard: number, player: Intruder, { facing }: IntruderContext): boolean {
  const [own, other] = [player.pos, player.positionOf(guard)]
  return facing.x[guard]! * (own.x - other.x) + facing.y[guard]! * (own.y - other.y) > 0
}

/** The point furthest from the player's path that a stone can reach and the guard will hear. */
function lureFor(guard: Vec2, { pos, treasure }: Intruder, { navigation, layout }: IntruderContext): Vec2 | undefined {
  const path = navigation.findPath(pos, treasure)
  if (!path || distanceToPath(guard, path) > SIGHT.radius) return undefined
  let [lure, furthest]: [Vec2 | undefined, number] = [undefined, MIN_DETOUR]
  for (let y = pos.y - STONE.reach; y <= pos.y + STONE.reach; y += AIM_SPACING) {
    for (let x = pos.x - STONE.reach; x <= pos.x + STONE.reach; x += AIM_SPACING) {
      const aim = { x, y }
      const isInRange = distance(aim, pos) <= STONE.reach && distance(aim, guard) < HEARING.range
      if (!(isInRange && layout.walls.lineOfSight(pos, aim))) continue
      // Nor should the guard pass the player on its way there.
      const detour = Math.min(distanceToPath(aim, path), distanceToPath(pos, [guard, aim]))
      if (detour > furthest) [lure, furthest] = [aim, detour]
    }
  }
  return lure
}
