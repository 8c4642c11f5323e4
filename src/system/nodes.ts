import { type Code, defineNode, type NodeDefinition, observedIn } from '../compiler/code.js'
import { type Block, equal, FINISHED, iff, RUNNING, result, type Slot, SUCCEEDED, set } from '../compiler/ops.js'
import { isBound, once, type Scope, wakeAt } from '../compiler/scope.js'
import { watch } from '../compiler/watch.js'
import { isRecord } from '../core/data.js'
import { isKeyRef } from '../core/params.js'
import { refuseSetting } from '../core/settings.js'
import { Status } from '../core/status.js'
import { checkedOptions } from '../nodes/leaf-options.js'
import { lowerSelector } from '../nodes/observers.js'
import type { NodeMemory, SystemNodes } from './node-api.js'
import { handlerIn, type LinkFunction, NodeLink, type SystemIdentity } from './node-link.js'

interface Options {
  readonly link: LinkFunction
  readonly memory?: NodeMemory
  readonly sleeps?: boolean
  readonly abortsLowerPriority?: boolean
  readonly sharedBy?: string
  readonly abortReason?: string
}

type Lower = (scope: Scope, node: NodeLink, options: Options, child: Code) => Code

const LEASE_HANDLERS = ['enter', 'holds', 'exit', 'expire', 'preempt', 'canSleep']

export function systemNodes<S>(system: SystemIdentity): SystemNodes<S> {
  const definer =
    (kind: NodeDefinition['kind'], others: string[], handlers: string[], lower: Lower) =>
    (name: string, given: unknown) => {
      const options = checkedOptions<Options>(name, given, { main: 'link', others })
      const { params, needs, memory = {}, sharedBy } = options
      if (!isRecord(memory) || !Object.values(memory).every((type) => ['number', 'entity', 'timer'].includes(type)))
        refuseSetting(`${name}: memory`, 'an object of "number", "entity" or "timer"', memory)
      if (sharedBy !== undefined && params[sharedBy]?.keyKinds.length !== 0)
        refuseSetting(`${name}: sharedBy`, 'the name of a constantOnly parameter', sharedBy)
      return defineNode<never>({
        name,
        kind,
        params,
        needs,
        waits: options.sleeps,
        explainAbort: () => options.abortReason,
        // Such an observer would have to enter this node just to check its condition.
        check: ({ children: [child] }) =>
          observedIn(child)[0] && `a "when" that aborts lower priorities must go above ${name}, not below it`,
        lower: (scope, child) =>
          lower(
            scope,
            new NodeLink(
              scope,
              system,
              options.link,
              handlers.filter((name) => options.abortsLowerPriority || !['preempt', 'canSleep'].includes(name)),
            ),
            options,
            child!,
          ),
      })
    }
  return {
    condition: definer('condition', [], [], (_, node) => instant(node.call('tick', 'truth'))),
    effect: definer('action', [], [], lowerEffect),
    action: definer('action', ['memory', 'sleeps'], ['tick', 'abort'], lowerAction),
    lease: definer('decorator', ['abortsLowerPriority', 'sharedBy', 'abortReason'], LEASE_HANDLERS, lowerLease),
  }
}

function instant(tick: Block): Code {
  return { tick, abort: [], instant: true }
}

function lowerEffect(_: Scope, node: NodeLink): Code {
  const succeeds = (run: (entity: number) => unknown) => (entity: number) => run(entity) !== false
  return instant(node.callWith((handlers) => succeeds(handlerIn(handlers, 'tick')), 'truth'))
}

function lowerAction(scope: Scope, node: NodeLink, { memory = {}, sleeps }: Options): Code {
  const running = scope.counter('running')
  const deadlines: Slot[] = []
  for (const [name, type] of Object.entries(memory)) {
    const slot = scope.float(`memory.${name}`, type === 'timer' ? 'deadline' : type)
    node.memory[name] = { slot, isTimer: type === 'timer' }
    if (type === 'timer') deadlines.push(slot)
  }
  const clear = Object.values(node.memory).map(({ slot }) => set(slot, 0))
  const read = Object.entries(scope.args).flatMap(([name, argument]) =>
    sleeps && !scope.node.type.params[name]!.namesKey && (isKeyRef(argument) || isBound(argument)) ? [argument] : [],
  )
  const whileRunning = sleeps ? deadlines.map((slot) => iff(slot, wakeAt(scope, slot))) : scope.stayAwake
  return {
    tick: [
      read.length > 0 ? watch(scope, scope.counter('unchanged', 1, 'scratch'), read) : [],
      set(running, 1),
      node.call('tick', 'status'),
      iff(RUNNING, whileRunning, [set(running, 0), clear]),
    ],
    // Another node may sleep on the request that this one cancels, so the agent gets one more turn.
    abort: [iff(running, [set(running, 0), scope.tree.stayAwake, node.call('abort')]), clear],
  }
}

function lowerLease(scope: Scope, node: NodeLink, { abortsLowerPriority, sharedBy }: Options, child: Code): Code {
  const running = scope.counter('running')
  const request = sharedBy === undefined ? scope.id : `${scope.node.type.name} ${JSON.stringify(scope.args[sharedBy])}`
  node.renewed.push(...once(scope, `request ${request}`, () => lowerRequest(scope, node)))
  const exit = [set(running, 0), node.call('exit')]
  const enter = node.callWith((handlers, { cursor }) => {
    const [enter, exit] = [handlerIn(handlers, 'enter'), handlerIn(handlers, 'exit')]
    return (entity: number) => {
      const status = enter(entity)
      // It stopped its own agent, so the abort has passed already.
      if (cursor.halted && status === Status.Success) exit(entity)
      return status
    }
  }, 'status')
  const code: Code = {
    tick: [
      iff(equal(running, 0), [enter, iff(SUCCEEDED, set(running, 1), iff(RUNNING, scope.stayAwake))]),
      iff(running, [
        node.call('holds', 'truth'),
        iff(SUCCEEDED, child.tick, [child.abort, result(Status.Failure)]),
        iff(FINISHED, exit),
      ]),
    ],
    abort: [child.abort, iff(running, exit)],
  }
  if (!abortsLowerPriority) return code
  const wakeUnlessIdle = node.callWith(
    ({ canSleep }, { wake }) =>
      (entity: never) =>
        canSleep?.(entity) || wake(entity),
  )
  const gate = {
    test: node.call('preempt', 'truth'),
    rest: scope.maySleep ? wakeUnlessIdle : [],
    passed: scope.counter('passed', 1, 'scratch'),
    // No answer carries over from an earlier check, so each `true` counts as a change.
    seen: scope.counter('seen', 1, 'scratch'),
    hasEffects: true,
    lowerSelector,
  }
  return { ...code, gates: [gate] }
}

/** A request that lasts while a node renews it on every turn. Returns the flags that renewing raises. */
function lowerRequest(scope: Scope, node: NodeLink): Slot[] {
  const { epilogue, teardown, stayAwake } = scope.tree
  const stands = scope.counter('stands')
  const renewed = scope.counter('renewed', 1, 'scratch')
  const expire = iff(stands, [set(stands, 0), node.call('expire')])
  epilogue.push(iff(renewed, [set(renewed, 0), stayAwake], expire))
  teardown.push(set(renewed, 0), expire)
  return [stands, renewed]
}
