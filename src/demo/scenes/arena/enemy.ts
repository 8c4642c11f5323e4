import {
  type Agent,
  action,
  defineTree,
  effect,
  forceSuccess,
  fromKey,
  isSet,
  repeat,
  Status,
  selector,
  sequence,
  simpleParallel,
  type Tree,
  timeLimit,
  type Vec2,
  wait,
  when,
  wrapper,
} from 'picket-ai'
import { commitToken, releaseToken, withToken } from 'picket-ai/director'
import { face, findRandomPoint, isAtLocation, moveTo } from 'picket-ai/navigation'
import type { Pool } from './rules.js'

export const ARENA_STATES = ['Wander', 'Wait', 'Attack'] as const
export const STATE = { Wander: 0, Wait: 1, Attack: 2 } as const
export const ENEMY = { radius: 9, health: 3, roam: 70, reach: 34, range: 280 } as const
export const SPEED = { wander: 32, circle: 175, creep: 55, lunge: 520 } as const
const WIND_UP_SECONDS = 0.5

export interface Enemy extends Agent {
  state: number
  /** From 0 to 1 before an attack, and 0 at other times. */
  windUp: number
  /** Written by the director: the player while this enemy is aggressive, and otherwise null. */
  readonly target: number | null
  /** The point in the player's view where it waits for its turn to attack. */
  readonly post: Vec2
  /** How fast it closes in, which each wave raises. */
  readonly pace: number
  spot: Vec2
}

export interface Weapons {
  strike(enemy: number): void
  shoot(enemy: number): void
}

/** Sets `state` while its branch runs, and back to Wait when the branch ends. */
function withState(name: keyof typeof STATE) {
  return wrapper(name, {
    enter(bb: Enemy) {
      bb.state = STATE[name]
    },
    exit(bb: Enemy) {
      bb.state = STATE.Wait
      bb.windUp = 0
    },
  })
}

const windUp = action('WindUp', (bb: Enemy) => {
  bb.windUp = Math.min(1, bb.windUp + bb.dt / WIND_UP_SECONDS)
  return bb.windUp < 1 ? Status.Running : Status.Success
})

/** One tree for each pool. They differ only in the attack. */
export function createEnemyTrees({ strike, shoot }: Weapons): Record<Pool, Tree<Enemy>> {
  const [target, post, spot, pace] = [fromKey('target'), fromKey('post'), fromKey('spot'), fromKey('pace')]
  const watchTarget = repeat(face({ target }))
  const toArmsLength = (speed: number) => moveTo({ target, acceptance: 2 * ENEMY.radius + 4, speed })

  const melee = sequence(
    moveTo({ target, acceptance: ENEMY.reach + 8, speed: pace }),
    simpleParallel(windUp(), toArmsLength(SPEED.creep)),
    commitToken(),
    forceSuccess(timeLimit({ seconds: 0.15 }, toArmsLength(SPEED.lunge))),
    when(isAtLocation({ target, acceptance: ENEMY.reach }), effect('Strike', (bb) => strike(bb.entity))()),
  )
  const ranged = sequence(
    moveTo({ target, acceptance: ENEMY.range, speed: pace }),
    simpleParallel(windUp(), watchTarget),
    commitToken(),
    // The aim is fixed now, which is the player's moment to step aside.
    wait({ seconds: 0.12 }),
    effect('Shoot', (bb) => shoot(bb.entity))(),
  )

  const keepPost = withState('Wait')(
    simpleParallel(repeat(forceSuccess(moveTo({ target: post, acceptance: 5, speed: SPEED.circle }))), watchTarget),
  )
  // Without this, the enemy who has just struck would be the best placed for the next token too.
  const fallBack = simpleParallel(wait({ seconds: 0.8, deviation: 0.2 }), keepPost)

  const wander = withState('Wander')(
    repeat(
      forceSuccess(
        sequence(
          wait({ seconds: 1, deviation: 0.9 }),
          findRandomPoint({ into: 'spot', radius: ENEMY.roam }),
          timeLimit({ seconds: 4 }, moveTo({ target: spot })),
        ),
      ),
    ),
  )

  const treeFor = (pool: Pool, attack: typeof melee | typeof ranged): Tree<Enemy> =>
    defineTree(
      `${pool} enemy`,
      selector(
        when(
          { aborts: 'both' },
          isSet({ key: 'target' }),
          selector(
            // A refused request stays pending while the enemy keeps its post, and a grant starts the attack.
            withToken({ pool }, sequence(withState('Attack')(forceSuccess(attack)), releaseToken(), fallBack)),
            keepPost,
          ),
        ),
        wander,
      ),
    )
  return { melee: treeFor('melee', melee), ranged: treeFor('ranged', ranged) }
}
