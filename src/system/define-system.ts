import { checkOptions, describe, LeafError, PicketError } from '../core/errors.js'
import { checkedFunction, refuseSetting } from '../core/settings.js'
import { stateOf, WorldEntities } from '../ecs/world-entities.js'
import type { AnyBehaviorSystem } from '../runtime/api.js'
import { findRuntime, runtimeOf } from '../runtime/runtime.js'
import { HandleTable } from '../state/handles.js'
import type { SystemState } from '../state/system-state.js'
import { EntityTable } from '../state/table.js'
import { createContext, type SystemContext, type SystemHost } from './context.js'
import { install, uninstall } from './install.js'
import type { SystemNodes } from './node-api.js'
import { systemNodes } from './nodes.js'

/** What a system belongs to: a behavior system, or the bitecs world of a game that has no trees. */
export type Owner = AnyBehaviorSystem | object

/** What every system has. */
export interface System {
  /** Ends the system, after which another can be created. Agents whose trees have its nodes start again at the root. */
  dispose(): void
}

/** A kind of system: it creates one for an owner, and defines the nodes that use it. */
export interface SystemType<S, Options> extends SystemNodes<S> {
  readonly create: (owner: Owner, options: Options) => S & System
}

interface SystemDefinition<S, Options> {
  /** Returns the system. Its `shapes` are an overlay in the inspector, and its own `dispose` is called at the end. */
  readonly create: (context: SystemContext, options: Options) => S
  /** For messages: the function that games call to create it. */
  readonly creator?: string
  /** Refuses a bitecs world as its owner. */
  readonly needsTrees?: boolean
}

/** Defines a system. Snapshots and the inspector know it by `name`, and a behavior system has one of each name. */
export function defineSystem<S extends object, Options = void>(
  name: string,
  definition: SystemDefinition<S, Options> | SystemDefinition<S, Options>['create'],
): SystemType<S, Options> {
  if (typeof name !== 'string' || name === '') throw new PicketError(`a system needs a name, got ${describe(name)}`)
  const given = typeof definition === 'function' ? { create: definition } : definition
  checkOptions(name, given, ['create', 'creator', 'needsTrees'])
  const { create: build, creator = `${name}.create`, needsTrees } = given
  checkedFunction(`${name}: create`, build ?? null)

  const create = (owner: Owner, options: Options): S & System => {
    const host = needsTrees || findRuntime(owner) ? behaviorHost(creator, owner) : worldHost(creator, owner)
    const { runtime } = host
    const state: SystemState = {
      definition: given,
      collections: new Map(),
      settings: new Map(),
      parts: new Map(),
      copiers: [],
      writtenColumns: new Map(),
      claimedKeys: [],
      emptyTests: new Map(),
      audits: [],
      hooks: {},
      isDisposed: false,
    }
    if (runtime?.systems.has(name))
      throw new PicketError(`this behavior system has its ${name} already; dispose of that one first`)
    if (runtime?.parts.has(name)) throw new PicketError(`there is a snapshot part named ${describe(name)} already`)
    const system: S & Partial<System> = build(createContext(name, creator, host, state), options)
    if (Object(system) !== system || system instanceof Promise || !Object.isExtensible(system))
      refuseSetting(`the result of ${creator}`, 'an object that is not frozen', system)

    const tables = [...state.collections.values()].filter((collection) => collection instanceof EntityTable)
    const unsubscribe = host.onDespawn((entity) => {
      for (const table of tables) {
        try {
          table.remove(entity)
        } catch (thrown) {
          host.report(new LeafError(`${name} > onRemove`, entity, thrown))
        }
      }
    })
    const ownDispose = system.dispose
    let isEnding = false
    const dispose = (): void => {
      if (isEnding) return
      isEnding = true
      try {
        if (runtime) uninstall(runtime, name, state)
        ownDispose?.call(system)
      } finally {
        state.isDisposed = true
        unsubscribe()
        for (const rows of state.collections.values()) if (!rows.isFixed) rows.replace(new Float64Array(0), 0, [])
      }
    }
    state.instance = Object.assign(system, { dispose })
    if (runtime) install(runtime, name, state, dispose)
    return system as S & System
  }
  return { create, ...systemNodes<S>({ name, creator, definition: given }) }
}

function behaviorHost(creator: string, behavior: Owner): SystemHost {
  const runtime = runtimeOf(creator, behavior)
  const { listeners } = runtime.handles
  return {
    runtime,
    entities: runtime.handles,
    report: (error) => runtime.lifecycle.errors.push(error),
    assertUsable: () => runtime.assertUsable(),
    onDespawn(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
}

function worldHost(creator: string, world: Owner): SystemHost {
  if (!stateOf(world))
    throw new PicketError(`${creator} needs a behavior system or a bitecs world first, got ${describe(world)}`)
  const entities = new WorldEntities(world)
  const handles = new HandleTable((entity) => entities.exists(entity))
  return {
    entities: handles,
    report: (error) => console.error(error),
    assertUsable() {
      if (entities.wasReset) throw new PicketError(`the world was reset or deleted; call ${creator} again`)
    },
    onDespawn(listener) {
      handles.listeners.add(listener)
      return entities.onDespawn((entity) => handles.remove(entity))
    },
  }
}
