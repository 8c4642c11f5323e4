import { type Agent, condition, effect, type KeyName, type Leaf, param, type Vec2 } from 'picket-ai'
import type { TownPlace } from './layout.js'
import { type Person, STATE } from './person.js'
import { isInRing, type ShelterFinder } from './shelters.js'

/** A member of the watch picks its next stop within this distance. */
const PATROL_RANGE = 560

/** The leaf nodes that use the town's places. A key holds a place as its index. */
export interface PlaceNodes {
  readonly isIn: Leaf<{ place: KeyName<number> }, Person>
  readonly locate: Leaf<{ place: KeyName<number>; into: KeyName<Vec2> }, Agent>
  readonly pickSpot: Leaf<{ place: KeyName<number>; into: KeyName<Vec2> }, Person>
  readonly pickShelter: Leaf<{ into: KeyName<number> }, Person>
  readonly pickBeat: PlaceNodes['pickShelter']
}

export function createPlaceNodes(places: readonly TownPlace[], findShelter: ShelterFinder): PlaceNodes {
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
      run(bb: Person, { place, into }) {
        const { x, y, width, height } = places[place]!.yard
        into.x = x + 8 + bb.random() * (width - 16)
        into.y = y + 8 + bb.random() * (height - 16)
        if (bb.state !== STATE.Flee || !isInRing(into, bb.threat)) return
        // A shelter's middle is outside the ring, so the opposite spot is too.
        into.x = 2 * x + width - into.x
        into.y = 2 * y + height - into.y
      },
    }),

    pickShelter: effect('PickShelter', {
      params: { into: place },
      run(bb: Person, params) {
        params.into = findShelter(bb)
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
