import { defineNode } from '../compiler/code.js'
import { Moment, set } from '../compiler/ops.js'
import { probe } from '../compiler/probes.js'
import { deadlineIn, numberParam } from '../compiler/scope.js'
import type { Place } from '../core/node.js'
import { type AnyNode, type Builder, isEventDriven } from '../core/node.js'
import { constantOnly, optional, param } from '../core/params.js'
import { show } from '../core/place.js'
import { SECONDS } from '../nodes/durations.js'
import { allHold } from './enter-if.js'
import { NAME, targetFault } from './names.js'
import { conditionsFault, outsideStateFault, type TransitionCode, type Trigger } from './parts.js'

interface TransitionParams {
  /** Default `event` if one is named, and otherwise `completed`. */
  on?: Trigger
  event?: string
  /** A state's name, or `root`, `next` for the next sibling, or the tree's `success` or `failure`. */
  to: string
  /** The highest goes first. Default 0. */
  priority?: number
  /** Seconds between the trigger and the change of state. */
  delay?: number
  /** For `tick` and `event`: whether it is taken when its target is active already. Default true. */
  reenter?: boolean
}

const triggerOf = ({ on, event }: AnyNode['params']): Trigger =>
  (on as Trigger | undefined) ?? (event === undefined ? 'completed' : 'event')

/** Leaves its state, or any below it, when it is triggered, its conditions hold and its target can be selected. */
export const transition: Builder<TransitionParams, AnyNode[]> = defineNode({
  name: 'transition',
  kind: 'composite',
  role: 'transition',
  children: 'any',
  params: {
    on: optional(constantOnly(param.choice(['completed', 'succeeded', 'failed', 'tick', 'event']))),
    event: optional(NAME),
    to: NAME,
    priority: constantOnly(param.number({ default: 0 })),
    delay: optional(SECONDS),
    reenter: optional(constantOnly(param.boolean())),
  },
  waits: ({ params }) => params.event !== undefined || params.delay !== undefined,
  label: ({ params }) => `transition(${show(params.event ?? triggerOf(params))} → ${show(params.to)})`,

  check(node, place) {
    const { params } = node
    if ((triggerOf(params) === 'event') !== (params.event !== undefined)) {
      return params.event === undefined
        ? '"on" is "event", so "event" must name one'
        : '"event" needs "on" to be "event"'
    }
    if (params.reenter !== undefined && !['tick', 'event'].includes(triggerOf(params)))
      return '"reenter" needs "on" to be "tick" or "event"'
    return outsideStateFault(place) ?? conditionsFault(node) ?? targetFault(params.to as string, place.above as Place)
  },

  lower(scope, ...conditions): TransitionCode {
    const { to, priority, event, delay, reenter } = scope.args
    const timer =
      delay === undefined || delay === 0
        ? undefined
        : { due: scope.float('due', 'deadline'), deadline: deadlineIn(numberParam(scope, 'delay')) }
    return {
      tick: allHold(conditions),
      abort: timer ? set(timer.due, 0) : [],
      instant: true,
      on: triggerOf(scope.args),
      to: to as string,
      priority: priority as number,
      event: event as string | undefined,
      reenter: reenter as boolean | undefined,
      place: scope.place,
      onTaken: probe(scope, Moment.Transition),
      isPolled: !scope.node.children.every(isEventDriven),
      timer,
    }
  },
})
