import { handWrittenGuards } from '#demo/scenes/crowd/hand-written'
import { DT, type Subject } from '../harness/case.js'
import type { Field } from './field.js'

export const handWritten: Subject<Field> = {
  name: 'hand-written',
  start(field) {
    const homeward = new Uint8Array(field.state.length)
    return {
      attach(entity) {
        homeward[entity] = field.startsHomeward[entity]!
      },
      tick: handWrittenGuards({ ...field, homeward }, DT),
    }
  },
}
