import {
  type Agent,
  clearKey,
  compare,
  defineTree,
  forceSuccess,
  fromKey,
  isSet,
  selector,
  sequence,
  wait,
  when,
  wrapper,
} from 'picket-ai'
import { runQuery } from 'picket-ai/eqs'
import { face, moveTo, patrol } from 'picket-ai/navigation'
import { forgetTarget } from 'picket-ai/perception'
import type { Mood } from './world'

/** Names a branch for the inspector, and sets the mood that the view shows. */
const branch = (name: string, mood: Mood) =>
  wrapper(name, {
    enter(bb: Agent & { mood: Mood }) {
      bb.mood = mood
    },
  })

const TakeCover = branch('TakeCover', 'hiding')
const Chase = branch('Chase', 'chasing')
const Search = branch('Search', 'searching')
const Patrol = branch('Patrol', 'calm')

export interface Temper {
  /** How many snowballs send it to cover. */
  nerve: number
  walk: number
  run: number
}

/** The first branch that applies wins. `cover` names a query. */
export function guardTree(name: string, cover: string, { nerve, walk, run }: Temper) {
  const goTo = (key: string, speed: number, acceptance: number) =>
    forceSuccess(moveTo({ target: fromKey(key), speed, acceptance, partial: true }))

  return defineTree(
    name,
    selector(
      when(
        { aborts: 'lowerPriority' },
        compare({ key: 'hits', is: '>=', to: nerve }),
        TakeCover(
          sequence(
            forceSuccess(sequence(runQuery({ query: cover, into: 'cover' }), goTo('cover', 1.3 * run, 0.1))),
            wait({ seconds: 4 }),
            clearKey({ key: 'hits' }),
          ),
        ),
      ),
      when(
        { aborts: 'both' },
        isSet({ key: 'inSight' }),
        Chase(sequence(goTo('thief', run, 0.6), face({ target: fromKey('thief') }), wait({ seconds: 0.8 }))),
      ),
      when(
        { aborts: 'both' },
        isSet({ key: 'thief' }),
        Search(sequence(goTo('lastKnown', run, 0.4), wait({ seconds: 1.5 }), forgetTarget())),
      ),
      when(
        { aborts: 'both' },
        isSet({ key: 'heard' }),
        Search(sequence(goTo('noise', 1.5 * walk, 1), wait({ seconds: 2 }))),
      ),
      Patrol(patrol({ route: fromKey('route'), speed: walk, pause: 1.2 })),
    ),
  )
}
