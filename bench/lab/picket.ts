import type { Backend } from 'picket-ai'
import { act, check } from 'picket-ai/expr'
import { loadTree, writeTree } from 'picket-ai/formats'
import { createSimd, type Simd } from 'picket-ai/simd'
import { createThreadPool, sharedColumn } from 'picket-ai/threads'
import { guardFromFile } from '#demo/scenes/crowd/guard-file'
import { DT, picketOn, type Subject } from '../harness/case.js'
import { assertVectorised } from '../harness/vectors.js'
import { createField, createFieldIn, type Field, ON_DOUBLES } from './field.js'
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

interface SimdSubject {
  /** The game's columns are its own arrays, and not the back end's. */
  readonly copies?: boolean
  readonly threads?: number
}

/** The same file on the SIMD back end. */
export function picketSimd({ copies = false, threads = 1 }: SimdSubject = {}): Subject<Field> {
  const backEnds = new WeakMap<Field, Simd>()
  return {
    ...picketExpressions,
    name: `picket-simd${copies ? '-copied' : ''}${threads > 1 ? `-${threads}-threads` : ''}`,
    createGame(count) {
      const simd = createSimd({ megabytes: 1 + count / 20_000, shared: threads > 1 })
      const field = copies ? createField(count) : createFieldIn(simd.column, count)
      backEnds.set(field, simd)
      return field
    },
    start(field) {
      const simd = backEnds.get(field)!
      const { behavior, brain } = startGuards(field, simd, guardFromFile)
      return {
        ...brain,
        startPool: threads > 1 ? () => createThreadPool(behavior, { threads }) : undefined,
        figures: () => assertVectorised(simd, behavior, guardFromFile),
      }
    },
  }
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
    ...(threads > 1 && {
      name: `picket-${threads}-threads`,
      createGame: (count: number) => createFieldIn(sharedColumn, count),
    }),
    start(field) {
      const { behavior, brain } = startGuards(field, backend)
      return {
        ...brain,
        startPool: threads > 1 ? () => createThreadPool(behavior, { module: WORKER, threads }) : undefined,
      }
    },
  }
}
