// Converts version 4, in which memories and stimuli did not hold an attitude. The names here must never change.
import type { Json } from '../core/data.js'
import type { SavedState, SavedSystem } from './format.js'
import { convertSystem, numbers, withZeros } from './migrating.js'

export function fromVersion4(state: SavedState, systems: ReadonlyMap<string, unknown>): SavedState {
  return convertSystem('perception', state, systems, perception)
}

/** An attitude of 0 is filled in by the next tick. */
function perception({ settings, state, parts }: SavedSystem): Json {
  const { perceivers, noises, reports, schedule } = state
  const attitudes = perceivers?.fields.flatMap((field) => field.match(/^memories\.\d+\.(?=tag$)/) ?? [])
  return {
    settings,
    state: {
      ...state,
      ...(perceivers && {
        perceivers: withZeros(
          perceivers,
          attitudes!.map((memory) => `${memory}attitude`),
        ),
      }),
      ...(noises && { noises: withZeros(noises, ['attitude']) }),
      ...(reports && { reports: withZeros(reports, ['attitude']) }),
      schedule: withZeros(schedule!, ['round']),
      hearing: numbers({ turn: 0 }),
    },
    parts,
  } satisfies SavedSystem
}
