import type { Agent } from 'picket-ai'
import { nearestFirst, type TownPlace } from './layout.js'
import { FIRST_HOUR, type Person, SPEED, STATE } from './person.js'

/** One person in this many is a member of the watch, the town's guards. */
const PEOPLE_PER_GUARD = 60
/** The most hours by which a person's daily schedule is ahead of the town's clock, or behind it. */
const MAX_SCHEDULE_SHIFT = 2.2

/** The keys that a person starts with. The others keep their defaults. */
export type Traits = Omit<Person, keyof Agent | 'hasArrived' | 'isUp' | 'isSummoned' | 'beat' | 'spot' | 'threat'>

/** Generates people with different schedules, speeds and needs, so that they do not all set off at once. */
export function createTraitGenerator(places: readonly TownPlace[], random: () => number): (index: number) => Traits {
  const between = (low: number, high: number): number => low + random() * (high - low)
  /** Picks one of the first `among` choices, with a bias toward the nearest. */
  const favourite = (choices: number[], among: number): number => choices[Math.floor(random() * random() * among)]!
  const homes = places.flatMap((place, home) => {
    const [works, markets, taverns] = (['work', 'market', 'tavern'] as const).map((use) =>
      nearestFirst(places, use, place),
    )
    return place.use === 'home' ? [{ home, yard: place.yard, works: works!, markets: markets!, taverns: taverns! }] : []
  })
  return (index) => {
    const { home, yard, works, markets, taverns } = homes[Math.floor(random() * homes.length)]!
    const isWatch = index % PEOPLE_PER_GUARD === 1
    return {
      position: { x: yard.x + between(8, yard.width - 8), y: yard.y + between(8, yard.height - 8) },
      home,
      work: favourite(works, 5),
      market: favourite(markets, 3),
      tavern: favourite(taverns, 3),
      isWatch,
      state: isWatch ? STATE.Patrol : STATE.Home,
      hour: FIRST_HOUR + MAX_SCHEDULE_SHIFT * (random() - random()),
      pace: Math.round(SPEED.walk * between(0.8, 1.2)),
      sprint: Math.round(SPEED.run * between(0.7, 1.2)),
      appetite: between(0.6, 1.4),
      fatigue: between(0, 0.2),
      poverty: between(0.5, 1),
      hunger: between(0.15, 0.7),
      thirst: between(0, 0.45),
    }
  }
}
