import type { TreeParts } from '../compiler/tree-parts.js'
import type { Runtime } from '../runtime/runtime.js'
import type { SystemState } from '../state/system-state.js'

/** The names of each runtime's systems that have been disposed. Until there is another, their nodes throw. */
const disposed = new WeakMap<object, Set<string>>()

export function wasDisposed(runtime: object, name: string): boolean {
  return disposed.get(runtime)?.has(name) === true
}

export function markUse(tree: TreeParts, name: string): void {
  tree.shared.set(`system ${name}`, true)
}

/** Calls `undo` and throws if a running tree does not fit the new system. */
export function install(runtime: Runtime, name: string, state: SystemState, undo: () => void): void {
  runtime.systems.set(name, state)
  if (!wasDisposed(runtime, name)) return
  try {
    relink(runtime, name)
  } catch (error) {
    undo()
    throw error
  }
}

export function uninstall(runtime: Runtime, name: string, { claimedKeys }: SystemState): void {
  runtime.systems.delete(name)
  disposed.set(runtime, new Set(disposed.get(runtime)).add(name))
  relink(runtime, name)
  for (const key of claimedKeys) {
    if (key.type)
      for (const entity of runtime.agents.entities()) runtime.blackboard.write(entity, key, key.type.initial)
  }
}

/** Programs hold a system's functions as constants, so each tree that uses it is compiled again. */
function relink(runtime: Runtime, name: string): void {
  const { agents, lifecycle } = runtime
  const stale = agents.groups.filter(({ lowered }) => lowered.shared.has(`system ${name}`))
  const kept = agents.groups.filter((group) => !stale.includes(group))
  runtime.groupOfTree = new WeakMap(kept.map((group) => [group.tree, group]))
  const fresh = stale.map(({ tree }) => runtime.groupFor(tree))
  lifecycle.change(() => {
    for (const [i, group] of stale.entries()) lifecycle.swapAll(group, fresh[i]!)
  })
}
