import type { Backend } from 'picket-ai'
import { act, check } from 'picket-ai/expr'
import { loadTree, writeTree } from 'picket-ai/formats'
import { createThreadPool } from 'picket-ai/threads'
import { guardFromFile } from '#demo/scenes/crowd/guard-file'
import { DT, picketOn, type Subject } from '../harness/case.js'
import { createSharedField, type Field, ON_DOUBLES } from './field.js'
import { startGuards } from './guards.js'
import { SINGLE } from './hand-written-single.js'

// For the browser, the worker is bundled as an entry of its own.
const WORKER = new URL(/* @vite-ignore */ './worker.js', import.meta.url)

/** The same guard as a file of expressions. */
export const picketExpressions: Subject<Field> = {
  name: 'picket-expressions',
  variant: SINGLE,
  backend: 'compiled',
  start: (field) => startGuards(field, 'compiled', guardFromFile).brain,
}

/** On columns of doubles, where nothing is rounded. */
export const picketExpressionsOnDoubles: Subject<Field> = {
  ...picketExpressions,
  ...ON_DOUBLES,
  name: 'picket-expressions-double',
  start(field) {
    // A product of two literals would still be single.
    const text = writeTree(guardFromFile)
      .replaceAll('fround(player)', 'player')
      .replace(/(\d+) \* dt/g, (_, speed) => String(speed * DT))
    return startGuards(field, 'compiled', loadTree(text, { nodes: [check, act] })).brain
  },
}

/** The demo's own tree, on the demo's kind of blackboard. */
export function picket(backend: Backend, threads = 1): Subject<Field> {
  return {
    ...picketOn(backend),
    ...(threads > 1 && { name: `picket-${threads}-threads`, createGame: createSharedField }),
    start(field) {
      const { behavior, brain } = startGuards(field, backend)
      return {
        ...brain,
        startPool: threads > 1 ? () => createThreadPool(behavior, { module: WORKER, threads }) : undefined,
      }
    },
  }
}
