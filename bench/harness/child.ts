// The process of one trial. It answers each request once, and is idle in between.
import { CASES } from '../all-cases.js'
import { startTrial, type Trial } from './trial.js'

export type Request =
  | { readonly do: 'start'; case: string; subject: number; agents: number; earlierWorlds: number }
  | { readonly do: 'turn' }
  | { readonly do: 'finish' }

let trial: Trial

process.on('message', async (request: Request) => {
  if (request.do === 'start') {
    const bench = CASES.find(({ name }) => name === request.case)!
    trial = await startTrial(bench, bench.subjects[request.subject]!, request.agents, request.earlierWorlds)
  }
  if (request.do === 'turn') trial.takeTurn()
  process.send!(request.do === 'finish' ? trial.finish() : 'done')
})
