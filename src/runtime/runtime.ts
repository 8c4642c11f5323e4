import { closureAccessors, generatedAccessors } from '../compiler/accessors.js'
import { canEvaluate } from '../compiler/evaluate.js'
import { interpret } from '../compiler/interpret.js'
import { lowerTree } from '../compiler/lowering.js'
import { type BackEnd, Cursor, HALTED } from '../compiler/machine.js'
import { isEmpty, Link } from '../compiler/ops.js'
import { createTiers } from '../compiler/tiers.js'
import type { World } from '../compiler/world.js'
import { describe, PicketError } from '../core/errors.js'
import type { Tree } from '../core/node.js'
import { pathOf } from '../core/place.js'
import { refuseSetting } from '../core/settings.js'
import { assertTree } from '../core/tree.js'
import { HandleTable } from '../state/handles.js'
import type { SnapshotPart, SystemState } from '../state/system-state.js'
import { AgentIndex, MAX_GROUPS } from './agent-index.js'
import type { Backend, VectorBackend } from './api.js'
import { Blackboard } from './blackboard.js'
import { Clock } from './clock.js'
import type { Group } from './group.js'
import { Lifecycle, type LifecycleOptions } from './lifecycle.js'
import { Rows, VACANT } from './rows.js'
import { Scheduler } from './scheduler.js'

/** Under this, a behavior system holds its runtime, for the library's other entry points. */
export const RUNTIME: unique symbol = Symbol.for('picket-ai.runtime')

/** The parts of one behavior system, and the trees that are linked to them. */
export class Runtime {
  readonly cursor: Cursor = new Cursor()
  readonly clock: Clock = new Clock()
  readonly agents: AgentIndex = new AgentIndex()
  readonly scheduler: Scheduler = new Scheduler(this.cursor, this.clock, this.agents)
  readonly handles: HandleTable
  readonly blackboard: Blackboard
  readonly lifecycle: Lifecycle
  readonly backend: Backend
  /** What `backend` names: the function that links a program to this world. */
  readonly backEnd: BackEnd
  readonly systems: Map<string, SystemState> = new Map()
  /** The game's own parts of a snapshot. They share their names with `systems`. */
  readonly parts: Map<string, SnapshotPart> = new Map()
  /** The last tree of each name to have had agents, so that a restore can find one that has none now. */
  readonly knownTrees: Map<string, WeakRef<Tree<never>>> = new Map()
  groupOfTree: WeakMap<Tree<never>, Group> = new WeakMap()
  isDisposed = false
  /** The inspector sets these, to follow edits, and while it plays frames again. */
  declare onReplace: ((tree: Tree<never>, next: Tree<never>) => void) | undefined
  declare isReplaying: boolean | undefined
  /** Counts restores and rewinds, so that the inspector can notice one between two frames. */
  declare restores: number | undefined
  /** From `liveTree`, so that a restore can find each file's latest version. */
  declare liveTrees: Set<{ readonly tree: Tree<never> }> | undefined
  vectors: VectorBackend | undefined
  private readonly collected = new FinalizationRegistry<string>((name) => {
    if (!this.knownTrees.get(name)?.deref()) this.knownTrees.delete(name)
  })

  constructor(schema: unknown, asked: Backend | undefined, options: LifecycleOptions) {
    this.backend = chooseBackend(asked)
    const isCompiled = this.backend === 'compiled'
    this.backEnd = isCompiled ? createTiers(!asked) : interpret
    this.handles = new HandleTable(options.host.exists)
    this.blackboard = new Blackboard(
      schema,
      this.cursor,
      this.clock,
      this.handles,
      isCompiled ? generatedAccessors() : closureAccessors,
    )
    this.lifecycle = new Lifecycle(options, this.blackboard, this.agents, this.scheduler)
  }

  /** Compiles the tree on first use, and throws if it does not fit the blackboard or the systems. */
  groupFor(tree: Tree<never>): Group {
    const known = this.groupOfTree.get(tree)
    if (!known?.id && this.agents.groups.length >= MAX_GROUPS) {
      throw new PicketError(`a system runs at most ${MAX_GROUPS} different trees at once; share trees between agents`)
    }
    const group = known ?? this.compile(tree)
    this.scheduler.pool?.check(group)
    return group
  }

  /** Call it before a group gets an agent. */
  remember({ id, tree }: Group): void {
    if (id === 0) this.knownTrees.set(tree.name, new WeakRef(tree))
  }

  /** Moves every agent of one group to another. */
  replaceGroup(from: Group, to: Group): void {
    this.remember(to)
    this.lifecycle.change(() => this.lifecycle.swapAll(from, to))
  }

  /** Offers a tree to the SIMD back end, once. A tree that shares its code is not offered until something needs that. */
  vectorise(group: Group): void {
    if (group.wasOffered) return
    group.wasOffered = true
    this.vectors?.compile(this, group)
  }

  assertUsable(): void {
    if (this.isDisposed) throw new PicketError('this behavior system has been disposed')
    this.lifecycle.host.assertUsable?.()
  }

  private compile(tree: Tree<never>): Group {
    assertTree(tree)
    const { cursor, clock, blackboard, scheduler } = this
    const { schedule } = scheduler
    const lowered = lowerTree(tree, blackboard.keys, this)
    for (const local of lowered.locals) blackboard.addLocal(local)
    const rows = new Rows(lowered.layout)
    const linked = new Map<unknown, unknown>()
    const world: World = {
      cursor,
      clock,
      banks: rows,
      blackboard,
      runtime: this,
      resolve<T>(value: T | Link<T>) {
        if (!(value instanceof Link)) return value
        if (!linked.has(value)) linked.set(value, value.make(world as never))
        return linked.get(value) as T
      },
      onCrowd: () => this.vectorise(group),
      wake: (entity) => scheduler.wake(entity),
      startTurn(row) {
        const stored = rows.entities[row]!
        return stored !== VACANT && schedule.earliest[~stored]! <= clock.time && scheduler.startTurn(~stored)
      },
      fault: (site, thrown) => thrown === HALTED || this.lifecycle.fail(group, pathOf(lowered.sites[site]!), thrown),
    }
    const executable = this.backEnd(lowered.program, world)
    const canAbort = !isEmpty(lowered.program.abort)
    const group: Group = {
      tree,
      lowered,
      world,
      rows,
      canAbort,
      executable,
      wasOffered: false,
      id: 0,
      due: 0,
      vacancies: [],
    }
    if (!executable.isInterim || this.vectors?.always) this.vectorise(group)
    this.groupOfTree.set(tree, group)
    this.collected.register(tree, tree.name)
    return group
  }
}

function chooseBackend(asked: Backend | undefined): Backend {
  if (asked === 'interpreted') return asked
  if (asked !== undefined && asked !== 'compiled') {
    refuseSetting('backend', '"compiled", "interpreted" or a createSimd()', asked)
  }
  if (canEvaluate()) return 'compiled'
  if (asked) throw new PicketError('backend "compiled" needs new Function, which is forbidden here')
  return 'interpreted'
}

export function findRuntime(behavior: unknown): Runtime | undefined {
  return (behavior as { [RUNTIME]?: Runtime } | undefined)?.[RUNTIME]
}

/** The runtime of the behavior system that `caller` was given, which must still be usable. */
export function runtimeOf(caller: string, behavior: unknown): Runtime {
  const runtime = findRuntime(behavior)
  if (!runtime) throw new PicketError(`${caller} needs a behavior system first, got ${describe(behavior)}`)
  runtime.assertUsable()
  return runtime
}
