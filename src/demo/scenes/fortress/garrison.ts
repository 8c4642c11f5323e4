import { distance, type Vec2 } from 'picket-ai'
import type { Navigation } from 'picket-ai/navigation'
import type { Perception } from 'picket-ai/perception'
import { type Points, pointAt, putAt } from '../../scaffold/field.js'
import { FULL_HEALTH, HEARING, MELEE_RANGE, SIGHT, STATE } from './guard.js'
import { centreOf, type FortressLayout } from './layout.js'

/** A fleeing guard hears the player this near even behind a pillar. Nobody in the next room can be so near. */
const FOOTSTEPS_RANGE = 60
/** A memory of this age may be gone before a guard has stopped and turned round. */
const FADING_AGE = HEARING.maxAge - 1

export interface GarrisonContext {
  readonly layout: FortressLayout
  readonly navigation: Navigation
  readonly perception: Pick<Perception, 'tick' | 'report' | 'forget' | 'memoriesOf'>
  readonly behavior: { reset(guard: number): void; get(guard: number, key: 'route'): readonly Vec2[] }
  readonly guards: readonly number[]
  readonly position: Points
  readonly state: Uint8Array
  readonly health: Float32Array
}

/** For a fresh start: all forget the player, and those who are off their patrol or near the first room go back to it. */
export function recallGuards(context: GarrisonContext): void {
  const { layout, perception, behavior, guards, position, state, health } = context
  const start = centreOf(layout.rooms[0]!)
  for (const guard of guards) {
    if (state[guard] === STATE.Patrol && distance(pointAt(position, guard), start) > SIGHT.loseRadius) continue
    behavior.reset(guard)
    putAt(position, guard, behavior.get(guard, 'route')[0]!)
    state[guard] = STATE.Patrol
    health[guard] = FULL_HEALTH
  }
  // Takes in the last shouts and blows, so that they are forgotten too.
  perception.tick(0)
  for (const guard of guards) perception.forget(guard)
}

/** A fleeing guard keeps track of a player who follows, whichever way it faces, and leaves cover that is none. */
export function flushFromCover(context: GarrisonContext, player: number): void {
  const { layout, navigation, perception, behavior, guards, position, state } = context
  const threat = pointAt(position, player)
  for (let i = 0; i < guards.length; i++) {
    const guard = guards[i]!
    if (state[guard] !== STATE.Flee) continue
    const pos = pointAt(position, guard)
    const away = distance(pos, threat)
    if (away > SIGHT.loseRadius || (away > FOOTSTEPS_RANGE && !layout.walls.lineOfSight(pos, threat))) continue
    perception.report('hearing', guard, { position: threat, source: player, tag: 'footsteps' })
    if (navigation.statusOf(guard) !== 'arrived') continue
    // No longer `arrived`, so that it is not reset again while it looks for other cover.
    navigation.stop(guard)
    behavior.reset(guard)
  }
}

/** A guard does not forget what it runs from. Otherwise `lastKnown` would empty, and in cover it would face the origin. */
export function keepThreatInMind({ navigation, perception, guards, state }: GarrisonContext, player: number): void {
  for (let i = 0; i < guards.length; i++) {
    const guard = guards[i]!
    if (state[guard] !== STATE.Flee || navigation.statusOf(guard) !== 'moving') continue
    const memories = perception.memoriesOf(guard).filter(({ source }) => source === player)
    const [latest] = memories.sort((a, b) => a.age - b.age)
    if (latest && latest.age >= FADING_AGE)
      perception.report('hearing', guard, { position: latest.position, source: player, tag: 'footsteps' })
  }
}

/** A guard stays in Attack while it steps after the player between blows. Once left behind, it is chasing. */
export function showChases({ navigation, guards, position, state }: GarrisonContext, player: number): void {
  for (let i = 0; i < guards.length; i++) {
    const guard = guards[i]!
    if (state[guard] !== STATE.Attack || navigation.statusOf(guard) !== 'moving') continue
    if (distance(pointAt(position, guard), pointAt(position, player)) > MELEE_RANGE) state[guard] = STATE.Chase
  }
}
