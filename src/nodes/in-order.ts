import type { Code } from '../compiler/code.js'
import {
  atMost,
  type Block,
  below,
  block,
  choose,
  equal,
  iff,
  isEmpty,
  RUNNING,
  routine,
  type Slot,
  STATUS,
  set,
  unequal,
} from '../compiler/ops.js'
import type { Scope } from '../compiler/scope.js'
import { type AnyNode, isEventDriven } from '../core/node.js'
import type { Status } from '../core/status.js'

/** A slot for the running child's number, from 1. It is 0 when none runs. */
export function runningSlot(scope: Scope, children: readonly Code[]): Slot {
  return scope.counter('running', children.length)
}

export function abortRunning(running: Slot, children: readonly Code[]): Block {
  return routine(children.map((child, i) => iff(equal(running, i + 1), child.abort)))
}

export function abortAll(children: readonly Code[]): Block {
  return children.map((child) => child.abort)
}

function fromTheFirst(children: readonly Code[], passOn: Status, decided: (index: number) => Block = () => []): Block {
  return block((leave) =>
    children.map((child, i) => [
      child.tick,
      i === children.length - 1 ? decided(i) : iff(unequal(STATUS, passOn), [decided(i), leave]),
    ]),
  )
}

/** Ticks children from the running one, for as long as they return `passOn`. */
export function resumeAt(running: Slot, children: readonly Code[], passOn: Status): Block {
  return block((leave) => [
    children.map((child, i) =>
      iff(atMost(running, i + 1), [
        child.tick,
        iff(unequal(STATUS, passOn), [set(running, child.instant ? 0 : choose(RUNNING, i + 1, 0)), leave]),
      ]),
    ),
    set(running, 0),
  ])
}

export function resuming(scope: Scope, children: readonly Code[], passOn: Status): Code {
  // Where only the first child can run, resuming is the same as starting again, and needs no memory.
  if (children.slice(1).every((child) => child.instant)) {
    return { tick: fromTheFirst(children, passOn), abort: abortAll(children), instant: children[0]!.instant }
  }
  const running = runningSlot(scope, children)
  return { tick: resumeAt(running, children, passOn), abort: [abortAll(children), set(running, 0)] }
}

/** The index after that of the first child that `isPolled`. */
export function afterFirst({ children }: AnyNode, isPolled: (child: AnyNode) => boolean): number | undefined {
  return children.findIndex(isPolled) + 1 || undefined
}

/** A reactive composite asks its earlier children again on every tick, unless they are event-driven. */
export function afterFirstPolled(node: AnyNode): number | undefined {
  return afterFirst(node, (child) => !isEventDriven(child))
}

export function reactive(scope: Scope, children: readonly Code[], passOn: Status): Code {
  const instant = children.every((child) => child.instant)
  const pollsFrom = afterFirstPolled(scope.node) ?? Infinity
  const poll = (i: number): Block => (i >= pollsFrom ? iff(RUNNING, scope.stayAwake) : [])
  // The first child is never displaced. If no later one has abort code, the running child need not be stored.
  if (children.slice(1).every((child) => isEmpty(child.abort))) {
    return { tick: fromTheFirst(children, passOn, poll), abort: abortAll(children), instant }
  }
  const running = runningSlot(scope, children)
  const displace = abortRunning(running, children)
  const decided = (i: number): Block => [
    i < children.length - 1 ? iff(below(i + 1, running), displace) : [],
    set(running, choose(RUNNING, i + 1, 0)),
    poll(i),
  ]
  return { tick: fromTheFirst(children, passOn, decided), abort: [abortAll(children), set(running, 0)], instant }
}
