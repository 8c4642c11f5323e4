import type { Code, ConditionGate, Gate } from '../compiler/code.js'
import {
  and,
  type Block,
  below,
  block,
  type Expr,
  equal,
  FAILED,
  iff,
  RUNNING,
  result,
  type Slot,
  set,
} from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { Status } from '../core/status.js'
import { abortAll, abortRunning, resumeAt, runningSlot } from './in-order.js'

/** Lowers a selector that has a gate on some child. */
export function lowerSelector(scope: Scope, children: readonly Code[]): Code {
  const running = runningSlot(scope, children)
  const displace = abortRunning(running, children)
  const whileLaterRuns = (code: (gates: readonly Gate[], index: number) => Block): Block =>
    children.map(({ gates }, i) => (gates && i < children.length - 1 ? iff(below(i + 1, running), code(gates, i)) : []))
  const observers = children.flatMap(({ gates }) => conditionsOf(gates).flatMap(({ seen }) => seen ?? []))
  // An outer gate may have shut since the check, which would leave an inner gate's `passed` flag set.
  const branches = children.map((child) => ({
    ...child,
    tick: [child.tick, conditionsOf(child.gates?.slice(1)).map(({ passed }) => set(passed, 0))],
  }))
  return {
    tick: [
      iff(
        equal(running, 0),
        observers.map((seen) => set(seen, 0)),
        block((fired) => whileLaterRuns((gates, i) => check(gates, [displace, set(running, i + 1)], fired))),
      ),
      resumeAt(running, branches, Status.Failure),
      iff(
        RUNNING,
        whileLaterRuns((gates) => gates.map((gate) => gate.rest)),
      ),
    ],
    abort: [abortAll(children), set(running, 0)],
  }
}

function conditionsOf(gates: readonly Gate[] = []): ConditionGate[] {
  return gates.filter((gate) => 'test' in gate)
}

/**
 * Checks one branch's observers from the outside in. A false condition hides those inside it. Behind a shut cooldown
 * or limit they are still checked, and one that has become true fires when the gate opens.
 */
function check(gates: readonly Gate[], takeOver: Block, fired: Block): Block {
  const opens: Expr[] = []
  const passes: Slot[] = []
  return block((leave) =>
    gates.map((gate) => {
      if ('open' in gate) {
        opens.push(gate.open)
        return []
      }
      const { test, seen, passed } = gate
      passes.push(passed)
      const fire = [takeOver, passes.map((slot) => set(slot, 1)), fired]
      return [
        gate.hasEffects && opens.length > 0 ? iff(opens.reduce(and), test, result(Status.Failure)) : test,
        iff(FAILED, [seen ? set(seen, 0) : [], leave]),
        seen ? iff(opens.reduce(and, equal(seen, 0)), fire) : [],
      ]
    }),
  )
}
