import { abortRun, type Run } from '../../compiler/promises.js'
import { PicketError } from '../../core/errors.js'
import type { Runtime } from '../../runtime/runtime.js'
import { atLeast } from './array-copy.js'
import { EntityArrays, EntityArraysCopy } from './entity-arrays.js'
import { combine, hashIds } from './hashing.js'
import { ListCopy } from './list-copy.js'
import type { ObjectCopy } from './object-copy.js'
import { addMemory, addRuns, bytesOfTree, TreeCopy } from './trees.js'

export class AgentsCopy {
  readonly arrays: EntityArraysCopy = new EntityArraysCopy()
  /** In tick order. */
  readonly trees: TreeCopy[] = []
  readonly deferred: ListCopy = new ListCopy()
  size = 0
}

/** The engine's own state: which entities are agents, their keys, and their places in their trees. */
export class AgentsCopier {
  private readonly runtime: Runtime
  private readonly arrays: EntityArrays
  /** Every agent of the copy at hand, in tick order. */
  private order: Int32Array = new Int32Array(0)
  /** Those that the last `load` made agents, and as `~entity` those that it took away. */
  private changed: Int32Array = new Int32Array(0)
  private changeCount = 0

  constructor(runtime: Runtime) {
    this.runtime = runtime
    this.arrays = new EntityArrays(runtime)
  }

  handlesIn(copy: AgentsCopy): Float64Array {
    return this.arrays.handlesIn(copy.arrays)
  }

  save(into: AgentsCopy): void {
    const { agents, lifecycle } = this.runtime
    const { trees } = into
    this.arrays.save(into.arrays)
    if (trees.length > agents.groups.length) trees.length = agents.groups.length
    for (let i = 0; i < agents.groups.length; i++) {
      trees[i] ??= new TreeCopy()
      trees[i]!.save(agents.groups[i]!)
    }
    into.deferred.save(lifecycle.deferred)
    into.size = agents.size
  }

  /** What object keys and nodes' memory hold. */
  addObjects(contents: ObjectCopy): void {
    const { groups } = this.runtime.agents
    this.arrays.addObjects(contents)
    for (let i = 0; i < groups.length; i++) addMemory(groups[i]!, contents)
  }

  /** Throws if an entity that the copy needs is gone. One that is an agent now, or has the same handle, is still there. */
  check(copy: AgentsCopy): void {
    const { groupIds } = this.runtime.agents
    const { handles } = this.runtime.handles
    const savedHandles = this.handlesIn(copy)
    const savedIds = this.arrays.groupIdsIn(copy.arrays)
    for (let id = 0; id < savedHandles.length; id++) {
      if (savedHandles[id]! > 0 && savedHandles[id] !== handles[id]) this.assertExists(id)
    }
    for (let id = 0; id < savedIds.length; id++) if (savedIds[id] !== 0 && groupIds[id] === 0) this.assertExists(id)
  }

  /** The async actions that are running, if any is. */
  presentRuns(): Set<Run> | undefined {
    const { groups } = this.runtime.agents
    let runs: Set<Run> | undefined
    for (let i = 0; i < groups.length; i++) runs = addRuns(groups[i]!, groups[i]!.rows.objects, runs)
    return runs
  }

  /** Aborts the signals of the async actions that began after the copy, since nothing will wait for them. */
  abortLaterRuns({ trees }: AgentsCopy): void {
    const present = this.presentRuns()
    if (!present) return
    let saved: Set<Run> | undefined
    for (const { group, objects } of trees) saved = addRuns(group, objects.items, saved)
    for (const run of present) if (!run.ended && !saved?.has(run)) abortRun(run)
  }

  load(copy: AgentsCopy, contents: ObjectCopy): void {
    const { runtime } = this
    const { groups, byId } = runtime.agents
    const { trees } = copy
    this.findChanges(this.arrays.groupIdsIn(copy.arrays))
    for (let i = 0; i < groups.length; i++) {
      byId[groups[i]!.id] = undefined
      groups[i]!.rows.count = 0
    }
    for (let i = 0; i < trees.length; i++) {
      const { group, id } = trees[i]!
      runtime.remember(group)
      // A group without agents is forgotten when a system comes or goes.
      if (group.id === 0) runtime.groupOfTree.set(group.tree, group)
      trees[i]!.load(contents)
      byId[id] = group
    }
    for (let i = 0; i < groups.length; i++) {
      if (groups[i]!.rows.count > 0) continue
      groups[i]!.id = 0
      groups[i]!.rows.objects.length = 0
    }
    if (groups.length > trees.length) groups.length = trees.length
    for (let i = 0; i < trees.length; i++) groups[i] = trees[i]!.group
    runtime.agents.size = copy.size
    this.arrays.load(copy.arrays, contents)
    copy.deferred.load(runtime.lifecycle.deferred)
  }

  /** Tells the game's ECS who is an agent now. Its observers may call back in, so everything else is loaded first. */
  announce(): void {
    const { host } = this.runtime.lifecycle
    for (let i = 0; i < this.changeCount; i++) {
      const change = this.changed[i]!
      if (change < 0) host.left?.(~change)
      else host.joined?.(change)
    }
  }

  hash(copy: AgentsCopy, handles: Float64Array): number {
    this.order = atLeast(this.order, copy.size)
    const { order } = this
    let hash = 0
    for (let i = 0, next = 0; i < copy.trees.length; i++) {
      const { entities, count } = copy.trees[i]!
      for (let row = 0; row < count; row++) order[next++] = entities[row]! ^ (entities[row]! >> 31)
      hash = combine(hash, copy.trees[i]!.hash(handles))
    }
    return combine(combine(hash, hashIds(order, copy.size)), this.arrays.hash(copy.arrays, order, copy.size))
  }

  bytes(): number {
    return this.runtime.agents.groups.reduce((sum, group) => sum + bytesOfTree(group), this.arrays.bytes())
  }

  private assertExists(entity: number): void {
    if (this.runtime.handles.exists(entity)) return
    throw new PicketError(
      `entity ${entity} has been removed since; it must exist again with that id, so create entities up front, as the manual's recipe does`,
    )
  }

  private findChanges(savedIds: Uint16Array): void {
    const { groupIds } = this.runtime.agents
    let count = 0
    for (let id = 0; id < groupIds.length; id++) {
      const wasAgent = id < savedIds.length && savedIds[id] !== 0
      if (wasAgent === (groupIds[id] !== 0)) continue
      this.changed = atLeast(this.changed, count + 1)
      this.changed[count++] = wasAgent ? id : ~id
    }
    this.changeCount = count
  }
}
