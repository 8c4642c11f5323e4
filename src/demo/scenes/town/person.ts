import { type Agent, type Decorator, effect, type Leaf, type Vec2, wrapper } from 'picket-ai'
import { indexByName } from '../../scaffold/field.js'

export const TOWN_STATES = ['Home', 'Work', 'Market', 'Tavern', 'Flee', 'Patrol', 'Answer'] as const
export type StateName = (typeof TOWN_STATES)[number]
export const STATE: Readonly<Record<StateName, number>> = indexByName(TOWN_STATES)
const { Home, Work, Market, Tavern } = STATE

export const SPEED = { amble: 40, patrol: 70, walk: 135, run: 260 } as const
/** Townsfolk flee within `panic` of an alarm, and the watch comes from within `summons`. It rings for `seconds`. */
export const ALARM = { panic: 260, summons: 800, seconds: 4 } as const
export const DAY_SECONDS = 120
export const FIRST_HOUR = 6.5
const HOURS_PER_SECOND = 24 / DAY_SECONDS

export interface Person extends Agent {
  readonly position: Vec2
  state: number
  /** 1 once it has arrived at its state's destination, and 0 on the way. */
  hasArrived: number
  /** The needs, each from 0 to 1. */
  fatigue: number
  poverty: number
  hunger: number
  thirst: number
  /** The hour on its personal clock. An early riser's is ahead of the town's. */
  hour: number
  /** Multiplies how fast hunger and thirst grow. */
  readonly appetite: number
  /** Its speeds of walking and running. */
  readonly pace: number
  readonly sprint: number
  isUp: boolean
  /** Indices of places. */
  readonly home: number
  readonly work: number
  readonly market: number
  readonly tavern: number
  readonly isWatch: boolean
  isSummoned: boolean
  /** For the watch: the index of the place that it patrols to next, and the point that it walks to. */
  beat: number
  readonly spot: Vec2
  /** Where the last alarm that it heard was raised. */
  readonly threat: Vec2
}

export function hourAt(seconds: number): number {
  return (FIRST_HOUR + seconds * HOURS_PER_SECOND) % 24
}

/** Each need grows, except at the place that meets it. It uses `bb.dt`, so it is right at any level of detail. */
export const passTime: Leaf<unknown, Person> = effect('PassTime', (bb: Person) => {
  const hours = bb.dt * HOURS_PER_SECOND
  const at = bb.hasArrived === 1 ? bb.state : -1
  const hour = bb.hour + hours
  bb.hour = hour < 24 ? hour : hour - 24
  bb.fatigue = Math.max(0, Math.min(1, bb.fatigue + hours * (at === Home ? -0.13 : 0.045)))
  bb.poverty = Math.max(0, Math.min(1, bb.poverty + hours * (at === Work ? -0.17 : 0.04)))
  bb.hunger = Math.max(0, Math.min(1, bb.hunger + hours * (at === Market ? -0.55 : 0.04 * bb.appetite)))
  bb.thirst = Math.max(0, Math.min(1, bb.thirst + hours * (at === Tavern ? -0.3 : 0.035 * bb.appetite)))
})

/** Two wrappers per state: on the way, and there. Made once, since a tree file needs one node type per name. */
const STATE_WRAPPERS = Object.entries(STATE).map(([name, state]) =>
  [`To${name}`, `At${name}`].map((label, hasArrived) =>
    wrapper(label, {
      enter(bb: Person) {
        bb.state = state
        bb.hasArrived = hasArrived
      },
    }),
  ),
)

/** Sets `state` and `hasArrived` when its child starts. */
export function withState(name: StateName, stage: 'on the way' | 'there'): Decorator<unknown, Person> {
  return STATE_WRAPPERS[STATE[name]]![Number(stage === 'there')]!
}
