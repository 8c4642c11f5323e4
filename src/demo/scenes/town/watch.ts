import {
  defineTree,
  forceSuccess,
  fromKey,
  isSet,
  repeat,
  selector,
  sequence,
  setKey,
  type Tree,
  timeLimit,
  wait,
  when,
} from 'picket-ai'
import { findRandomPoint, moveTo } from 'picket-ai/navigation'
import { YARD_REACH } from './layout.js'
import { type Person, SPEED, withState } from './person.js'
import type { PlaceNodes } from './place-nodes.js'

/** A guard's behavior tree: walk from place to place, and when summoned, run to the alarm and search round it. */
export function createWatchTree({ pickBeat, locate, pickSpot }: PlaceNodes): Tree<Person> {
  const [threat, spot] = [fromKey('threat'), fromKey('spot')]

  const lookAbout = sequence(
    findRandomPoint({ into: 'spot', radius: 130, around: threat }),
    timeLimit({ seconds: 1.5 }, moveTo({ target: spot, speed: SPEED.patrol })),
    wait({ seconds: 0.5, deviation: 0.4 }),
  )
  const answer = sequence(
    withState('Answer', 'on the way')(forceSuccess(moveTo({ target: threat, acceptance: 40, speed: SPEED.run }))),
    withState('Answer', 'there')(repeat({ times: 3 }, forceSuccess(lookAbout))),
    setKey({ key: 'isSummoned', to: false }),
  )
  const walkBeat = sequence(
    pickBeat({ into: 'beat' }),
    locate({ place: 'beat', into: 'spot' }),
    moveTo({ target: spot, acceptance: YARD_REACH, speed: SPEED.patrol }),
    pickSpot({ place: 'beat', into: 'spot' }),
    moveTo({ target: spot }),
    wait({ seconds: 1, deviation: 0.8 }),
  )

  const isSummoned = sequence(isSet({ key: 'isSummoned' }), isSet({ key: 'threat' }))
  return defineTree(
    'watch',
    selector(
      when({ aborts: 'both', restartOnChange: true }, isSummoned, answer),
      withState('Patrol', 'on the way')(walkBeat),
    ),
  )
}
