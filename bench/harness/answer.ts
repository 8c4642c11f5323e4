import { CASES } from '../cases.js'
import type { Heap } from './meters.js'
import type { Seat } from './platform.js'
import { startTrial, type Trial } from './trial.js'

/** The far end of a seat. */
export function answerRequests(heap: Heap): Seat['ask'] {
  let trial: Trial
  return async (request) => {
    if (request.do === 'start') {
      const bench = CASES.find(({ name }) => name === request.case)!
      const subject = bench.subjects[request.subject]!
      await subject.load?.()
      trial = startTrial({ ...request, bench, subject, heap })
    }
    if (request.do === 'attach') trial.attach()
    if (request.do === 'settle') await trial.settle()
    if (request.do === 'turn') trial.takeTurn()
    return request.do === 'finish' ? trial.finish() : undefined
  }
}
