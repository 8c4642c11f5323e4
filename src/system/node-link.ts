import { type Block, type Callable, ENTITY, type Link, type Returns, type Slot } from '../compiler/ops.js'
import { numberParam, refuse, type Scope } from '../compiler/scope.js'
import { link, type World } from '../compiler/world.js'
import { mapValues } from '../core/data.js'
import { messageOf, PicketError } from '../core/errors.js'
import type { AnyNode } from '../core/node.js'
import { checkedFunction } from '../core/settings.js'
import type { Runtime } from '../runtime/runtime.js'
import { markUse, wasDisposed } from './install.js'
import { systemKey } from './keys.js'
import type { NodeContext } from './node-api.js'

export interface SystemIdentity {
  readonly name: string
  readonly creator: string
  readonly definition: object
}

type Handlers = Readonly<Record<string, Callable | undefined>>
export type LinkFunction = (system: never, node: never) => Handlers | Callable

/** One of the current agent's slots. A class, so that code which many nodes share sees a single shape. */
class SlotValue {
  private readonly world: World
  private readonly index: number

  constructor(world: World, { index }: Slot) {
    this.world = world
    this.index = index
  }

  get value(): number {
    const { banks, cursor } = this.world
    return banks.floats[cursor.row * banks.widths.floats + this.index]!
  }

  set value(value: number) {
    const { banks, cursor } = this.world
    banks.floats[cursor.row * banks.widths.floats + this.index] = value
  }
}

/** A system's node while it is lowered. It makes calls to the handlers that the node's `link` will return. */
export class NodeLink {
  readonly memory: Record<string, Slot> = {}
  /** Flags that `renew` raises. */
  readonly renewed: Slot[] = []
  private readonly scope: Scope
  private readonly system: SystemIdentity
  /** Undefined in a world whose system has been disposed. */
  private readonly handlers: Link<Handlers | undefined>

  constructor(scope: Scope, system: SystemIdentity, linkNode: LinkFunction) {
    this.scope = scope
    this.system = system
    scope.tree.mainThreadOnly ??= scope.place
    markUse(scope.tree, system.name)
    for (const [name, { keyKinds, namesKey }] of Object.entries(scope.node.type.params)) {
      if (!namesKey && keyKinds[0] === 'number') numberParam(scope, name)
    }
    this.handlers = link((world) => {
      const runtime = world.runtime as Runtime
      const state = runtime.systems.get(system.name)
      if (!state && wasDisposed(runtime, system.name)) return undefined
      if (state?.definition !== system.definition)
        throw new PicketError(`call ${system.creator}(behavior, …) before this tree is attached`)
      const linked = linkNode(state.instance as never, this.contextIn(world, runtime) as never)
      return typeof linked === 'function' ? { tick: linked } : Object(linked)
    })
  }

  /** A handler that returns nothing is optional. */
  call(name: string, returns: Returns = 'nothing'): Block {
    const choose = (handlers: Handlers): Callable =>
      checkedFunction(`link's ${name}`, handlers[name] ?? (returns === 'nothing' ? ignore : (null as never)))
    return this.callWith(choose, returns)
  }

  callWith(choose: (handlers: Handlers, world: World) => Callable, returns: Returns = 'nothing'): Block {
    const { scope, system } = this
    const disposed = (): never => {
      throw new PicketError(`the ${system.name} has been disposed; call ${system.creator} again`)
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

  private contextIn(world: World, runtime: Runtime): NodeContext & { renew(): void } {
    const { scope, renewed } = this
    const { banks, cursor, blackboard } = world
    return {
      params: world.resolve(scope.params()),
      memory: mapValues(this.memory, (slot) => new SlotValue(world, slot)),
      id: scope.id,
      size: sizeOf(scope.node),
      key(name) {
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

function ignore(): void {}

function sizeOf({ type, children }: AnyNode): number {
  return (type.body ? [type.body.root] : children).reduce((sum, child) => sum + sizeOf(child), 1)
}
