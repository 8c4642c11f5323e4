import { type Block, type Callable, ENTITY, type Link, type Returns, type Slot } from '../compiler/ops.js'
import { isBound, numberParam, refuse, type Scope } from '../compiler/scope.js'
import { link, type World } from '../compiler/world.js'
import { mapValues } from '../core/data.js'
import { checkOptions, describe, messageOf, PicketError } from '../core/errors.js'
import { type AnyNode, expandedChildren } from '../core/node.js'
import { refuseSetting } from '../core/settings.js'
import type { Runtime } from '../runtime/runtime.js'
import { recordLink, wasDisposed } from './install.js'
import { type SystemKey, systemKey } from './keys.js'
import type { NodeContext, NodeMemory } from './node-api.js'
import { SlotTimer, SlotValue } from './node-memory.js'

export interface SystemIdentity {
  readonly name: string
  readonly creator: string
  readonly definition: object
}

type Handlers = Readonly<Record<string, Callable | undefined>>
export type LinkFunction = (system: never, node: never) => Handlers | Callable

/** A system's node while it is lowered. It makes calls to the handlers that the node's `link` will return. */
export class NodeLink {
  readonly memory: Record<string, { readonly slot: Slot; readonly isTimer: boolean }> = {}
  /** Flags that `renew` raises. */
  readonly renewed: Slot[] = []
  private readonly scope: Scope
  private readonly system: SystemIdentity
  private readonly params: Link<Readonly<Record<string, unknown>>>
  /** Undefined in a world whose system has been disposed. */
  private readonly handlers: Link<Handlers | undefined>

  constructor(scope: Scope, system: SystemIdentity, linkNode: LinkFunction, handlers: readonly string[]) {
    this.scope = scope
    this.system = system
    this.params = scope.params()
    scope.tree.mainThreadOnly ??= scope.place
    for (const [name, { keyKinds, namesKey }] of Object.entries(scope.node.type.params)) {
      if (!namesKey && keyKinds[0] === 'number') numberParam(scope, name)
    }
    this.handlers = link((world) => {
      const runtime = world.runtime as Runtime
      const state = runtime.systems.get(system.name)
      recordLink(world, system.name, state)
      if (!state && wasDisposed(runtime, system.name)) return undefined
      if (state?.definition !== system.definition)
        throw new PicketError(`call ${system.creator}(behavior, …) before this tree is attached`)
      const linked = linkNode(state.instance as never, this.contextIn(world, runtime) as never)
      if (typeof linked === 'function') return { tick: linked }
      checkOptions('the result of link', linked, handlers)
      return linked
    })
  }

  /** A handler that returns nothing is optional. */
  call(name: string, returns: Returns = 'nothing'): Block {
    return this.callWith(
      (handlers) => (returns === 'nothing' && !handlers[name] ? ignore : handlerIn(handlers, name)),
      returns,
    )
  }

  callWith(choose: (handlers: Handlers, world: World) => Callable, returns: Returns = 'nothing'): Block {
    const { scope, system } = this
    const disposed = (): never => {
      throw new PicketError(`the system ${describe(system.name)} has been disposed; call ${system.creator} again`)
    }
    const handler = link((world) => {
      try {
        const handlers = world.resolve(this.handlers)
        return handlers ? choose(handlers, world) : returns === 'nothing' ? ignore : disposed
      } catch (cause) {
        return refuse(scope, messageOf(cause))
      }
    })
    return scope.call(handler, [ENTITY], returns)
  }

  private contextIn(
    world: World,
    runtime: Runtime,
  ): NodeContext<Record<string, unknown>, NodeMemory> & { renew(): void } {
    const { scope, renewed } = this
    const { banks, cursor, blackboard } = world
    const params = world.resolve(this.params)
    return {
      params,
      memory: mapValues(this.memory, ({ slot, isTimer }) => new (isTimer ? SlotTimer : SlotValue)(world, slot)),
      id: scope.id,
      size: sizeOf(scope.node),
      key(name) {
        const argument = scope.args[name]
        if (isBound(argument)) return argument.asKey(params) as SystemKey
        const key = scope.key(name)
        return key && systemKey(runtime, blackboard.key(key.name))
      },
      random: blackboard.view.random,
      renew() {
        for (let i = 0; i < renewed.length; i++) banks.bytes[cursor.row * banks.widths.bytes + renewed[i]!.index] = 1
      },
    }
  }
}

export function handlerIn(handlers: Handlers, name: string): (entity: number) => unknown {
  const handler = handlers[name]
  return typeof handler === 'function'
    ? (handler as never)
    : refuseSetting(`${name}, from link,`, 'a function', handler)
}

function ignore(): void {}

function sizeOf(node: AnyNode): number {
  return expandedChildren(node).reduce((sum, child) => sum + sizeOf(child), 1)
}
