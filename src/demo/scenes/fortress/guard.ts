import {
  type Agent,
  compare,
  condition,
  cooldown,
  type Decorator,
  defineTree,
  effect,
  forceSuccess,
  fromKey,
  invert,
  isSet,
  repeat,
  retry,
  selector,
  sequence,
  service,
  simpleParallel,
  type Tree,
  timeLimit,
  type Vec2,
  wait,
  when,
  wrapper,
} from 'picket-ai'
import { coverQuery, flankQuery, type Query, runQuery } from 'picket-ai/eqs'
import { face, findNearest, findRandomPoint, isAtLocation, moveTo, patrol } from 'picket-ai/navigation'
import { forgetTarget, type PerceptionProfile } from 'picket-ai/perception'
import { indexByName } from '../../scaffold/field.js'

export const FORTRESS_STATES = ['Patrol', 'Investigate', 'Search', 'Chase', 'Flank', 'Attack', 'Flee', 'Down'] as const
export type StateName = (typeof FORTRESS_STATES)[number]
export const STATE: Readonly<Record<StateName, number>> = indexByName(FORTRESS_STATES)
export const FULL_HEALTH = 100
export const WOUNDED = 30
export const SPEED = { walk: 48, hurry: 85, run: 135 } as const
export const SIGHT = { radius: 170, loseRadius: 240, halfAngle: 0.7, maxAge: 12 } as const
const AWARENESS = { seconds: 1.2, nearSeconds: 0.15, fadeSeconds: 4 } as const
/** The share of a noise that gets through walls. */
export const MUFFLED = 0.55
export const HEARING = { range: 260, maxAge: 7 } as const
const ARMS_LENGTH = 22
/** Within this of the player, the steps between two blows are part of the attack. */
export const MELEE_RANGE: number = 2.5 * ARMS_LENGTH
/** Seconds for which a fight goes on out of sight, so that a pillar does not break it off. */
export const LOST_SIGHT_SECONDS = 0.4

export const SENSES: PerceptionProfile = {
  sight: { ...SIGHT, awareness: AWARENESS },
  hearing: HEARING,
  damage: { maxAge: 8 },
  dominant: 'sight',
  targetPolicy: 'threat',
}

export const QUERIES: Readonly<Record<'cover' | 'flank', Query>> = {
  cover: coverQuery({ from: { key: 'lastKnown' }, radius: 220 }),
  flank: flankQuery({ target: { key: 'target' }, radius: 70 }),
}

export interface Guard extends Agent {
  state: number
  health: number
  readonly isFlanker: boolean
  readonly route: readonly Vec2[]
  /** The middle of its room, which it watches when it stands. */
  readonly ward: Vec2
  /** Where it last shouted. */
  readonly shout: Vec2
  /** The nearest intruder, seen or not. The tree's service writes it. */
  target: number | null
  /** Perception writes these four. */
  readonly suspect: number | null
  readonly lastKnown: Vec2
  readonly canSee: boolean
  readonly noise: Vec2
  /** Where it means to go. */
  spot: Vec2
}

/** Sets `state` when its branch starts. */
function withState(name: StateName): Decorator<unknown, Guard> {
  const state = STATE[name]
  return wrapper(name, {
    enter(bb: Guard) {
      bb.state = state
    },
  })
}

/** After a blow it stays in Attack, until `showChases` finds that the player has got away. */
const closingIn = wrapper('Chase', {
  enter(bb: Guard) {
    if (bb.state !== STATE.Attack) bb.state = STATE.Chase
  },
})

const isFlanker = condition('IsFlanker', (bb: Guard) => bb.isFlanker)
const recover = effect('Recover', (bb: Guard) => {
  bb.health = FULL_HEALTH
})

interface GuardCallbacks {
  /** Lands a guard's blow. */
  strike(guard: number): void
  /** Removes a downed guard from navigation until it next walks, so that others do not avoid or push it. */
  fall(guard: number): void
}

export function createGuardTree({ strike, fall }: GuardCallbacks): Tree<Guard> {
  const [target, lastKnown, noise, spot] = [fromKey('target'), fromKey('lastKnown'), fromKey('noise'), fromKey('spot')]
  const watchTarget = repeat(face({ target }))

  const lieStunned = withState('Down')(
    sequence(effect('Fall', (bb) => fall(bb.entity))(), wait({ seconds: 20 }), recover()),
  )

  const runForCover = sequence(
    selector(runQuery({ query: 'cover', into: 'spot', mode: 'best' }), findRandomPoint({ into: 'spot', radius: 260 })),
    moveTo({ target: spot, speed: SPEED.run }),
    forceSuccess(face({ target: lastKnown })),
  )
  const hide = when({ aborts: 'self' }, invert(isSet({ key: 'canSee' })), sequence(wait({ seconds: 6 }), recover()))
  const flee = withState('Flee')(repeat(forceSuccess(sequence(runForCover, hide))))

  const flank = when(
    sequence(isFlanker(), invert(isAtLocation({ target, acceptance: 60 }))),
    cooldown(
      { seconds: 5 },
      sequence(
        runQuery({ query: 'flank', into: 'spot', mode: 'best' }),
        withState('Flank')(
          timeLimit({ seconds: 3 }, simpleParallel(moveTo({ target: spot, speed: SPEED.run }), watchTarget)),
        ),
      ),
    ),
  )
  const chase = closingIn(moveTo({ target, acceptance: ARMS_LENGTH, speed: SPEED.run }))
  const attack = withState('Attack')(
    sequence(
      simpleParallel(wait({ seconds: 0.45 }), watchTarget),
      when(isAtLocation({ target, acceptance: ARMS_LENGTH * 1.5 }), effect('Strike', (bb) => strike(bb.entity))()),
      wait({ seconds: 0.35 }),
    ),
  )
  const loseSight = retry(
    when({ aborts: 'self' }, invert(isSet({ key: 'canSee' })), wait({ seconds: LOST_SIGHT_SECONDS })),
  )
  const fight = simpleParallel(loseSight, sequence(forceSuccess(flank), chase, forceSuccess(attack)))

  const lookAbout = <Name extends 'lastKnown' | 'noise'>(around: { readonly key: Name }) =>
    forceSuccess(
      sequence(
        wait({ seconds: 0.7, deviation: 0.3 }),
        findRandomPoint({ into: 'spot', radius: 90, around }),
        timeLimit({ seconds: 3 }, moveTo({ target: spot })),
      ),
    )
  const search = withState('Search')(
    sequence(
      forceSuccess(moveTo({ target: lastKnown, acceptance: 16, speed: SPEED.run })),
      repeat({ times: 3 }, lookAbout(lastKnown)),
      forgetTarget(),
    ),
  )
  const hearsAnother = sequence(isSet({ key: 'noise' }), compare({ key: 'noise', is: '!=', to: fromKey('shout') }))
  const investigate = withState('Investigate')(
    sequence(
      face({ target: noise }),
      wait({ seconds: 0.4, deviation: 0.2 }),
      moveTo({ target: noise, acceptance: 30, speed: SPEED.hurry }),
      repeat(lookAbout(noise)),
    ),
  )

  return defineTree(
    'fortress guard',
    service(
      { interval: 0.5, deviation: 0.1, stagger: true },
      findNearest({ set: 'intruders', into: 'target', radius: SIGHT.loseRadius + 160 }),
      selector(
        when({ aborts: 'both' }, compare({ key: 'health', is: '<=', to: 0 }), lieStunned),
        when({ aborts: 'both' }, compare({ key: 'health', is: '<=', to: WOUNDED }), flee),
        when({ aborts: 'lowerPriority' }, sequence(isSet({ key: 'canSee' }), isSet({ key: 'target' })), fight),
        when({ aborts: 'both' }, isSet({ key: 'suspect' }), search),
        when({ aborts: 'both', restartOnChange: true }, hearsAnother, investigate),
        withState('Patrol')(patrol({ route: fromKey('route'), pause: 1.2, deviation: 0.8, lookAt: fromKey('ward') })),
      ),
    ),
  )
}
