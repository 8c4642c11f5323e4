import { type Agent, condition, effect, type KeyName, type Leaf, param, type Vec2 } from 'picket-ai'
import type { TownPlace } from './layout.js'
import type { Person } from './person.js'

/** A member of the watch picks its next stop within this distance. */
const PATROL_RANGE = 560
/** Someone who flees aims about `FLEE_DISTANCE` away, at a place at least `SAFE_DISTANCE` from the alarm. */
const [FLEE_DISTANCE, SAFE_DISTANCE] = [300, 400]
/** Random error in where each person thinks the alarm is, so that neighbours flee different ways. */
const THREAT_JITTER = 140

/** The leaf nodes that use the town's places. A key holds a place as its index. */
export interface PlaceNodes {
  readonly isIn: Leaf<{ place: KeyName<number> }, Person>
  readonly locate: Leaf<{ place: KeyName<number>; into: KeyName<Vec2> }, Agent>
  readonly pickSpot: PlaceNodes['locate']
  readonly pickShelter: Leaf<{ into: KeyName<number> }, Person>
  readonly pickBeat: PlaceNodes['pickShelter']
}

export function createPlaceNodes(places: readonly TownPlace[]): PlaceNodes {
  const [place, point] = [param.key('number'), param.key('vector')]
  return {
    isIn: condition('IsIn', {
      params: { place },
      check({ position }: Person, params) {
        const { x, y, width, height } = places[params.place]!.yard
        return position.x >= x && position.x <= x + width && position.y >= y && position.y <= y + height
      },
    }),

    locate: effect('Locate', {
      params: { place, into: point },
      run(_: Agent, { place, into }) {
        into.x = places[place]!.x
        into.y = places[place]!.y
      },
    }),

    /** A yard has nothing in the way, so the walk there needs no search. */
    pickSpot: effect('PickSpot', {
      params: { place, into: point },
      run(bb: Agent, { place, into }) {
        const { x, y, width, height } = places[place]!.yard
        into.x = x + 8 + bb.random() * (width - 16)
        into.y = y + 8 + bb.random() * (height - 16)
      },
    }),

    pickShelter: effect('PickShelter', {
      params: { into: place },
      run(bb: Person, params) {
        const { position, threat } = bb
        const dx = position.x - threat.x + (bb.random() - 0.5) * THREAT_JITTER
        const dy = position.y - threat.y + (bb.random() - 0.5) * THREAT_JITTER
        const stretch = FLEE_DISTANCE / Math.sqrt(dx * dx + dy * dy)
        const x = position.x + dx * stretch
        const y = position.y + dy * stretch
        let least = Infinity
        for (let i = 0; i < places.length; i++) {
          const other = places[i]!
          const miss = (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y)
          const gap = (other.x - threat.x) * (other.x - threat.x) + (other.y - threat.y) * (other.y - threat.y)
          if (miss >= least || gap < SAFE_DISTANCE * SAFE_DISTANCE) continue
          least = miss
          params.into = i
        }
      },
    }),

    pickBeat: effect('PickBeat', {
      params: { into: place },
      run(bb: Person, params) {
        const { position } = bb
        let seen = 0
        for (let i = 0; i < places.length; i++) {
          const isNear = Math.abs(places[i]!.x - position.x) + Math.abs(places[i]!.y - position.y) < PATROL_RANGE
          if (isNear && bb.random() * ++seen < 1) params.into = i
        }
      },
    }),
  }
}
