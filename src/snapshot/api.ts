import { checkOptions, describe, PicketError } from '../core/errors.js'
import { hashOf } from '../core/hash.js'
import { warnOnce } from '../core/warnings.js'
import type { AnyBehaviorSystem } from '../runtime/api.js'
import { type Runtime, runtimeOf } from '../runtime/runtime.js'
import type { SnapshotPart } from '../state/system-state.js'
import { checkPart, checksumOf, decodeSnapshot, FORMAT, type RestoreOptions, type Snapshot, VERSION } from './format.js'
import { keepTrees } from './matching.js'
import { restore } from './restore.js'
import { Saver } from './save.js'

/** All AI state, as plain data. The game's own columns are not in it. */
export function takeSnapshot(behavior: AnyBehaviorSystem): Snapshot {
  const runtime = idleRuntime('takeSnapshot', behavior)
  if (runtime.lifecycle.deferred.length > 0)
    warnOnce('a snapshot leaves out the functions that wait in behavior.defer; take it right after a tick')
  keepTrees(runtime)
  const saver = new Saver(runtime)
  const content = { state: saver.state(), objects: saver.objects(), entities: saver.rows.entities }
  return { format: FORMAT, version: VERSION, checksum: checksumOf(content), ...content }
}

/** Aborts every agent, then takes on a snapshot, its JSON text or its bytes. One that is refused changes nothing. */
export function restoreSnapshot(
  behavior: AnyBehaviorSystem,
  snapshot: Snapshot | string | Uint8Array | ArrayBuffer,
  options: RestoreOptions = {},
): void {
  const runtime = idleRuntime('restoreSnapshot', behavior)
  checkOptions('restoreSnapshot', options, ['trees', 'idMap', 'migrate'])
  runtime.lifecycle.change(() => restore(runtime, decodeSnapshot(snapshot), options))
}

/** Equal for equal states, whatever the back end and the entities' ids. Object keys do not count. */
export function hashState(behavior: AnyBehaviorSystem): string {
  return hashOf(new Saver(idleRuntime('hashState', behavior)).state())
}

/** Adds some state of the game's own to snapshots and to the hash. */
export function addSnapshotPart(behavior: AnyBehaviorSystem, name: string, part: SnapshotPart): void {
  const { parts, systems } = runtimeOf('addSnapshotPart', behavior)
  if (parts.has(name) || systems.has(name))
    throw new PicketError(`there is a snapshot part named ${describe(name)} already`)
  parts.set(name, checkPart(name, part))
}

function idleRuntime(caller: string, behavior: AnyBehaviorSystem): Runtime {
  const runtime = runtimeOf(caller, behavior)
  runtime.lifecycle.assertIdle(caller)
  for (const { hooks } of runtime.systems.values()) hooks.beforeSnapshot?.()
  return runtime
}
