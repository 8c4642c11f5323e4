import { defineNode } from '../compiler/code.js'
import { and, type Block, equal, FAILED, FINISHED, iff, routine, STATUS, SUCCEEDED, set } from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { allOf, copyOf, type KeyCopy } from '../compiler/watch.js'
import type { Place } from '../core/node.js'
import { type AnyNode, type Builder, isEventDriven, isNode, isTest } from '../core/node.js'
import { constantOnly, param } from '../core/params.js'
import { labelOf } from '../core/place.js'
import { lowerSelector } from './observers.js'

interface WhenParams {
  /** What a change in the condition interrupts. Default `none`. */
  aborts?: 'none' | 'self' | 'lowerPriority' | 'both'
  /** Enters the branch again when a key that the condition watches gets another value. */
  restartOnChange?: boolean
}

const abortsItself = (aborts: unknown): boolean => aborts === 'self' || aborts === 'both'
const abortsLower = (aborts: unknown): boolean => aborts === 'lowerPriority' || aborts === 'both'

/** Fails if the condition is false on entry, and otherwise gives the body's result. */
export const when: Builder<WhenParams, [condition: AnyNode, body: AnyNode]> = defineNode({
  name: 'when',
  kind: 'decorator',
  children: ['condition', 'body'],
  params: {
    aborts: constantOnly(param.choice(['none', 'self', 'lowerPriority', 'both'], { default: 'none' })),
    restartOnChange: constantOnly(param.boolean({ default: false })),
  },
  label: ({ children: [test] }) =>
    isNode(test) ? `when(${test.type === when.type ? 'when' : labelOf(test)})` : 'when',
  pollsFrom: ({ params, children: [test] }) => (abortsItself(params.aborts) && !isEventDriven(test!) ? 1 : undefined),
  explainAbort: ({ change }) => change ?? 'a key that it watches changed',
  observes: ({ params, children: [test] }) => (abortsLower(params.aborts) ? test : undefined),

  check({ params, children: [test] }, place) {
    if (!isTest(test!)) return 'its first child must be a condition, or a sequence, selector or invert of conditions'
    if (params.restartOnChange && !isEventDriven(test!))
      return '"restartOnChange" needs a condition that says which keys it watches'
    return abortsLower(params.aborts) && !isUnderSelector(place)
      ? `"${params.aborts}" needs a selector above it`
      : undefined
  },

  lower(scope, test, body) {
    const { aborts, restartOnChange } = scope.args
    const abortsSelf = abortsItself(aborts)
    const rest = isEventDriven(scope.node.children[0]!) ? [] : scope.stayAwake
    const entered = scope.counter('entered')
    const seen = abortsLower(aborts) ? scope.counter('seen') : undefined
    const passed = seen || body.gates ? scope.counter('passed', 1, 'scratch') : undefined
    const copy = restartOnChange ? copyWatchedKeys(scope) : undefined

    const stop = routine([body.abort, set(entered, 0)])
    const open: Block = [set(entered, 1), copy?.update ?? [], seen ? set(seen, 1) : []]
    const evaluate = [test.tick, seen ? set(seen, STATUS) : []]
    const enter = [evaluate, iff(SUCCEEDED, open)]
    return {
      tick: [
        copy ? iff(and(entered, copy.changed), stop) : [],
        iff(
          equal(entered, 0),
          passed ? iff(passed, [set(passed, 0), open], enter) : enter,
          abortsSelf ? [evaluate, iff(FAILED, stop)] : [],
        ),
        iff(entered, [body.tick, iff(FINISHED, set(entered, 0), abortsSelf ? rest : [])]),
      ],
      abort: [stop, passed ? set(passed, 0) : []],
      instant: body.instant,
      gates: passed && [{ test: test.tick, rest, passed, seen, lowerSelector }, ...(body.gates ?? [])],
    }
  },
})

function isUnderSelector({ above, index }: Place): boolean {
  if (typeof above === 'string') return false
  const { type, children } = above.node
  if (type.kind === 'decorator') return index === children.length - 1 && isUnderSelector(above)
  return type.name === 'selector'
}

/** The node's own copy of the keys that its condition watches. */
function copyWatchedKeys({ tree, id, watchedByFirstChild }: Scope): KeyCopy {
  return allOf([...new Set(watchedByFirstChild)].map((key) => copyOf(tree, key, `${id}.copy.${key.name}`, true)))
}
