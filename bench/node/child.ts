// The process of one trial.
import { answerRequests } from '../harness/answer.js'
import type { Request } from '../harness/platform.js'
import { nodeHeap } from './heap.js'

const answer = answerRequests(nodeHeap)

process.on('message', async (request: Request) => process.send!({ result: await answer(request) }))
