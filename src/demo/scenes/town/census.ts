import { nearestFirst, type Place } from './layout.js'
import { FIRST_HOUR, type Person, SPEED, STATE } from './person.js'

/** One in so many belongs to the watch. */
const WATCH_SHARE = 60
/** Hours by which habits run ahead of the town's clock, or behind it. */
const HABITS = 2.2

export type Traits = Pick<
  Person,
  | 'position'
  | 'home'
  | 'work'
  | 'market'
  | 'tavern'
  | 'isWatch'
  | 'hour'
  | 'pace'
  | 'sprint'
  | 'state'
  | 'appetite'
  | 'fatigue'
  | 'poverty'
  | 'hunger'
  | 'thirst'
>

/** Makes up people. They differ in habits, pace and needs, so that no hour sets them all off at once. */
export function createCensus(places: readonly Place[], random: () => number): (index: number) => Traits {
  const between = (low: number, high: number): number => low + random() * (high - low)
  /** Most choose one of the nearest. */
  const favourite = (choices: number[], among: number): number => choices[Math.floor(random() * random() * among)]!
  const quarters = places.flatMap((place, home) => {
    const [works, markets, taverns] = (['work', 'market', 'tavern'] as const).map((use) =>
      nearestFirst(places, use, place),
    )
    return place.use === 'home' ? [{ home, yard: place.yard, works: works!, markets: markets!, taverns: taverns! }] : []
  })
  return (index) => {
    const { home, yard, works, markets, taverns } = quarters[Math.floor(random() * quarters.length)]!
    const isWatch = index % WATCH_SHARE === 1
    return {
      position: { x: yard.x + between(8, yard.width - 8), y: yard.y + between(8, yard.height - 8) },
      home,
      work: favourite(works, 5),
      market: favourite(markets, 3),
      tavern: favourite(taverns, 3),
      isWatch,
      state: isWatch ? STATE.Patrol : STATE.Home,
      hour: FIRST_HOUR + HABITS * (random() - random()),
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
