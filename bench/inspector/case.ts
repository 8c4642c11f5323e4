import { createBehaviorSystem, key, shared } from 'picket-ai'
import { createRecorder, type Recorder } from 'picket-ai/inspector'
import { GUARD_STATES, guardTree } from '#scenes/guard'
import { type Case, DT, noAllocation, picketOn, type Subject, timeRatio } from '../harness/case.js'
import { createField, type Field } from '../lab/field.js'

/** The lab's guards. `inspect` is called when the last has been attached. */
function guards(name: string, inspect: (recorder: Recorder, first: number) => void): Subject<Field> {
  return {
    ...picketOn('compiled'),
    name,
    start({ world, agents, position, home, post, state, player, startsHomeward }) {
      const behavior = createBehaviorSystem(world, {
        blackboard: {
          position: { ...position },
          home: { ...home },
          post: { ...post },
          state,
          homeward: key.boolean(),
          player: shared(key.vec2()),
        },
      })
      const recorder = createRecorder(behavior)
      return {
        attach(entity) {
          behavior.attach(entity, guardTree, { homeward: startsHomeward[entity] === 1 })
          if (behavior.size === agents.length) inspect(recorder, agents[0]!)
        },
        sense() {
          behavior.shared.player = player
        },
        tick: () => behavior.tick(DT),
      }
    },
  }
}

export const inspector: Case<Field> = {
  name: 'inspector',
  summary: "the lab's guards with nothing watched, with one recorded, and with all counted",
  states: GUARD_STATES,
  sizes: [10_000],
  // Until the recording is full, and drops a frame for each that it adds.
  settlingTicks: 1800,
  subjects: [
    guards('picket', () => {}),
    guards('picket-watching', (recorder, first) => recorder.watch(first)),
    guards('picket-counting', (recorder) => recorder.setCounting(true)),
  ],
  createGame: createField,
  targets(find) {
    const idle = find('picket')
    return [
      {
        what: 'times the cost with one watched',
        value: timeRatio(find('picket-watching'), idle),
        is: 'at most',
        bound: 1.1,
      },
      { what: 'times the cost with all counted', value: timeRatio(find('picket-counting'), idle) },
      noAllocation(idle),
    ]
  },
}
