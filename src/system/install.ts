import type { World } from '../compiler/world.js'
import type { Group } from '../runtime/group.js'
import type { Runtime } from '../runtime/runtime.js'
import type { SystemState } from '../state/system-state.js'

/** The names of each runtime's systems that have been disposed. Until there is another, their nodes throw. */
const disposed = new WeakMap<object, Set<string>>()

export function wasDisposed(runtime: object, name: string): boolean {
  return disposed.get(runtime)?.has(name) === true
}

/** By a tree's world: the system, if any, that its nodes were linked to under each name. */
const links = new WeakMap<World, Map<string, SystemState | undefined>>()

export function recordLink(world: World, name: string, state: SystemState | undefined): void {
  links.set(world, (links.get(world) ?? new Map()).set(name, state))
}

/** Calls `undo` and throws if a running tree does not fit the new system. */
export function install(runtime: Runtime, name: string, state: SystemState, undo: () => void): void {
  runtime.systems.set(name, state)
  runtime.scheduler.onAudit ??= () => runtime.systems.forEach(runAudits)
  if (!wasDisposed(runtime, name)) return
  try {
    relink(runtime)
  } catch (error) {
    undo()
    throw error
  }
}

export function uninstall(runtime: Runtime, name: string, { claimedKeys }: SystemState): void {
  runtime.systems.delete(name)
  disposed.set(runtime, new Set(disposed.get(runtime)).add(name))
  relink(runtime)
  for (const key of claimedKeys) {
    if (key.type)
      for (const entity of runtime.agents.entities()) runtime.blackboard.write(entity, key, key.type.initial)
  }
}

function runAudits({ audits }: SystemState): void {
  for (let i = 0; i < audits.length; i++) audits[i]!()
}

/** Programs hold a system's functions as constants, so each tree that uses it is compiled again. */
function relink(runtime: Runtime): void {
  const { agents, lifecycle, systems } = runtime
  const isStale = ({ world }: Group): boolean =>
    [...(links.get(world) ?? [])].some(([name, state]) => systems.get(name) !== state)
  lifecycle.change(() => {
    // An exit hook may dispose of a system or create one, which makes the new programs stale too.
    for (;;) {
      runtime.groupOfTree = new WeakMap(agents.groups.flatMap((group) => (isStale(group) ? [] : [[group.tree, group]])))
      const stale = agents.groups.filter((group) => isStale(group) && agents.entities([group]).length > 0)
      if (stale.length === 0) return
      const fresh = stale.map(({ tree }) => runtime.groupFor(tree))
      for (const [i, group] of stale.entries()) lifecycle.swapAll(group, fresh[i]!)
    }
  })
}
