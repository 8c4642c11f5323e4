import { type NodeDefinition, nodeType } from '../../compiler/code.js'
import {
  atMost,
  type Block,
  choose,
  divide,
  type Expr,
  equal,
  FINISHED,
  helper,
  iff,
  minus,
  plus,
  result,
  routine,
  STATUS,
  set,
  times,
  value,
} from '../../compiler/ops.js'
import type { Scope } from '../../compiler/scope.js'
import { DT, RANDOM, temp } from '../../compiler/scope.js'
import type { NodeType } from '../../core/node.js'
import { Status } from '../../core/status.js'
import { abortAll, runningSlot } from '../../nodes/in-order.js'
import { checkWeightCount } from '../../nodes/random-selector.js'
import { waitFor } from '../../nodes/wait.js'
import { Calls, type MistreevousHost, structural } from './calls.js'
import { guardNode } from './guards.js'
import { actionNode, callbacksNode, conditionNode } from './leaves.js'

/** The nodes whose timing in mistreevous differs from that of ours. */
export function mdslNodes(host: MistreevousHost, gameNodes: readonly string[]): NodeType[] {
  const calls = new Calls(host)
  return [
    actionNode(calls, gameNodes),
    conditionNode(calls, gameNodes),
    callbacksNode(calls),
    guardNode('while', Status.Failure),
    guardNode('until', Status.Success),
    together('mdsl.parallel', Status.Failure, true),
    together('mdsl.race', Status.Success, true),
    together('mdsl.all', Status.Success, false),
    looping('mdsl.repeat', 'iterations', Status.Success),
    looping('mdsl.retry', 'attempts', Status.Failure),
    lotto,
    wait,
  ].map((definition) => Object.freeze(nodeType(definition)))
}

const COUNT = { type: 'integer', minimum: 0 }
const isCount = (given: unknown): boolean => Number.isSafeInteger(given) && (given as number) >= 0

const RANGE = structural(
  'a whole number, at least 0, or a lowest and a highest',
  { anyOf: [COUNT, { type: 'array', items: COUNT, minItems: 2, maxItems: 2 }] },
  (given) =>
    Array.isArray(given) ? given.length === 2 && given.every(isCount) && given[0] <= given[1] : isCount(given),
)

const between = (low: number, high: number): Expr =>
  helper(Math.floor, plus(times(RANDOM, value(high - low + 1)), value(low)))

function drawn(scope: Scope, name: string): Expr {
  const given = scope.args[name]
  return Array.isArray(given) ? between(given[0], given[1]) : value(given)
}

/** Ticks every unfinished child before it decides. It returns `decisive` if any child did, and otherwise the opposite. */
function together(name: string, decisive: Status, endsEarly: boolean): NodeDefinition {
  return {
    name,
    kind: 'composite',
    explainAbort: ({ finished }) => finished,
    isCleanup: ({ hasSiblingFailed }) => !hasSiblingFailed,
    lower(scope, ...children) {
      const done = children.map((_, i) => scope.counter(`done.${i}`))
      const finished = scope.counter('finished', children.length)
      const decided = scope.counter('decided')
      const stop = routine([abortAll(children), [finished, decided, ...done].map((slot) => set(slot, 0))])
      const whenAllDone = choose(
        equal(finished, children.length),
        choose(decided, decisive, 1 - decisive),
        Status.Running,
      )
      const count = (i: number): Block => [
        set(done[i]!, 1),
        set(finished, plus(finished, 1)),
        iff(equal(STATUS, decisive), set(decided, 1)),
      ]
      return {
        tick: [
          children.map((child, i) => iff(equal(done[i]!, 0), [child.tick, iff(FINISHED, count(i))])),
          result(endsEarly ? choose(decided, decisive, whenAllDone) : whenAllDone),
          iff(FINISHED, stop),
        ],
        abort: stop,
      }
    },
  }
}

/** One iteration a tick. It notices on the tick after the last that there are none left. */
function looping(name: string, count: string, again: Status): NodeDefinition {
  return {
    name,
    kind: 'decorator',
    params: { [count]: RANGE },
    lower(scope, child) {
      const goOn = [result(Status.Running), scope.stayAwake]
      if (scope.args[count] === undefined)
        return { tick: [child.tick, iff(equal(STATUS, again), goOn)], abort: child.abort }
      // One more than the iterations left, so that 0 can mean not running.
      const left = scope.float('left')
      return {
        tick: [
          iff(equal(left, 0), set(left, plus(drawn(scope, count), 1))),
          iff(equal(left, 1), result(again), [
            child.tick,
            iff(equal(STATUS, again), [set(left, minus(left, 1)), goOn]),
          ]),
          iff(FINISHED, set(left, 0)),
        ],
        abort: [child.abort, set(left, 0)],
      }
    },
  }
}

/** Runs one child, drawn by weight, and gives its result. */
const lotto: NodeDefinition = {
  name: 'mdsl.lotto',
  kind: 'composite',
  params: {
    weights: structural(
      'a list of whole numbers, at least one above 0',
      { type: 'array', items: COUNT },
      (given) => Array.isArray(given) && given.every(isCount) && given.some((weight) => weight > 0),
    ),
  },
  check: checkWeightCount,
  lower(scope, ...children) {
    const weights = (scope.args.weights as number[] | undefined) ?? children.map(() => 1)
    const total = weights.reduce((sum, weight) => sum + weight)
    const ticket = temp(scope)
    const running = runningSlot(scope, children)
    return {
      tick: [
        iff(equal(running, 0), [
          set(ticket, between(0, total - 1)),
          weights.map((weight, i) =>
            iff(atMost(0, ticket), [set(running, i + 1), set(ticket, minus(ticket, value(weight)))]),
          ),
        ]),
        children.map((child, i) => iff(equal(running, i + 1), child.tick)),
        iff(FINISHED, set(running, 0)),
      ],
      abort: [abortAll(children), set(running, 0)],
    }
  },
}

/** In milliseconds, and it counts the tick that it starts in. Without a duration it never ends. */
const wait: NodeDefinition = {
  name: 'mdsl.wait',
  kind: 'action',
  waits: true,
  params: { duration: RANGE },
  lower(scope) {
    if (scope.args.duration === undefined) return { tick: result(Status.Running), abort: [] }
    return waitFor(scope, minus(divide(drawn(scope, 'duration'), 1000), DT))
  },
}
