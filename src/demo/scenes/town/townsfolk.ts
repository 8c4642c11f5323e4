import {
  compare,
  defineTree,
  fromKey,
  invert,
  isSet,
  repeat,
  sequence,
  setKey,
  subtree,
  type Tree,
  type TreeNode,
  wait,
} from 'picket-ai'
import { moveTo } from 'picket-ai/navigation'
import { anyOf, consider, enterIf, evaluator, prepare, state, stateTree, transition } from 'picket-ai/state-tree'
import { type TownPlace, YARD_REACH } from './layout.js'
import { type Person, passTime, withState } from './person.js'
import { createPlaceNodes } from './place-nodes.js'
import type { ShelterFinder } from './shelters.js'
import { createWatchTree } from './watch.js'

/** The utility of each place over the day, as [hour, score]. */
// biome-ignore format: one curve a line
const HOURS = {
  home: [[5, 1], [8, 0.12], [17, 0.12], [21, 0.45], [23, 1]],
  work: [[5.5, 0], [8, 1], [15, 1], [18, 0]],
  market: [[6.5, 0], [9, 0.7], [12, 1], [17, 1], [20, 0]],
  tavern: [[11, 0], [13, 0.3], [16, 0.35], [18.5, 1], [21, 1], [23, 0]],
} as const

const need = (name: 'poverty' | 'hunger' | 'thirst', curve: 'squareRoot' | 'smooth') =>
  consider({ value: fromKey(name), curve })
const hours = (place: keyof typeof HOURS) => consider({ value: fromKey('hour'), curve: HOURS[place] })
const leaveWhenMet = (name: 'hunger' | 'thirst') =>
  transition({ on: 'tick', to: 'Day' }, compare({ key: name, is: '<=', to: 0 }))

export function createTownTree(places: readonly TownPlace[], findShelter: ShelterFinder): Tree<Person> {
  const placeNodes = createPlaceNodes(places, findShelter)
  const { isIn, locate, pickSpot, pickShelter } = placeNodes
  const goal = fromKey('goal')

  /** Walks to a place's middle by its shared flow field, then to `stays` random spots there, and then reselects. */
  const visit = (
    name: 'Home' | 'Work' | 'Market' | 'Tavern',
    place: keyof typeof HOURS,
    stays: number,
    seconds: number,
  ): TreeNode<Person>[] => [
    state(
      { name: `To${name}`, bindings: { goal: 'vector' } },
      enterIf(invert(isIn({ place }))),
      prepare(locate({ place, into: 'goal' })),
      withState(name, 'on the way')(moveTo({ target: goal, acceptance: YARD_REACH, speed: fromKey('pace') })),
      transition({ on: 'succeeded', to: 'next' }),
    ),
    state(
      { name: `At${name}`, bindings: { goal: 'vector' } },
      withState(
        name,
        'there',
      )(
        repeat(
          { times: stays },
          sequence(
            pickSpot({ place, into: 'goal' }),
            moveTo({ target: goal }),
            wait({ seconds, deviation: seconds * 0.8 }),
          ),
        ),
      ),
    ),
  ]

  // A random delay, or everyone who is due at work when the scene starts would leave at once.
  const waking = state(
    { name: 'Waking' },
    enterIf(invert(isSet({ key: 'isUp' }))),
    withState('Home', 'there')(sequence(wait({ seconds: 1.5, deviation: 1.5 }), setKey({ key: 'isUp', to: true }))),
  )

  const day = state(
    { name: 'Day', select: 'highestUtility' },
    state(
      { name: 'Home' },
      anyOf(hours('home'), consider({ value: fromKey('fatigue'), from: 0.5, curve: 'square' })),
      ...visit('Home', 'home', 1, 3),
    ),
    state({ name: 'Work', weight: 0.8 }, hours('work'), need('poverty', 'squareRoot'), ...visit('Work', 'work', 1, 2)),
    state(
      { name: 'Market' },
      hours('market'),
      need('hunger', 'smooth'),
      leaveWhenMet('hunger'),
      ...visit('Market', 'market', 3, 0.8),
    ),
    state(
      { name: 'Tavern' },
      hours('tavern'),
      need('thirst', 'smooth'),
      leaveWhenMet('thirst'),
      ...visit('Tavern', 'tavern', 2, 2.5),
    ),
  )

  const flee = state(
    { name: 'Flee', bindings: { shelter: 'number', goal: 'vector' } },
    prepare(pickShelter({ into: 'shelter' })),
    withState(
      'Flee',
      'on the way',
    )(
      sequence(
        locate({ place: 'shelter', into: 'goal' }),
        moveTo({ target: goal, acceptance: YARD_REACH, speed: fromKey('sprint') }),
        pickSpot({ place: 'shelter', into: 'goal' }),
        moveTo({ target: goal, speed: fromKey('pace') }),
        wait({ seconds: 2.5, deviation: 2 }),
      ),
    ),
  )

  return defineTree(
    'townsfolk',
    stateTree(
      evaluator(passTime()),
      state({ name: 'Watch' }, enterIf(isSet({ key: 'isWatch' })), subtree(createWatchTree(placeNodes))),
      state({ name: 'Folk' }, waking, day, flee, transition({ event: 'alarm', to: 'Flee' })),
    ),
  )
}
