import { ENTITY_LIMIT, isEntityId } from '../core/arrays.js'
import { checkOptions, describe, PicketError } from '../core/errors.js'
import type { BlackboardSchema, GameColumns, SharedValues, Values, View } from '../core/keys.js'
import type { Tree } from '../core/node.js'
import { checkedFunction, checkSeconds, refuseSetting } from '../core/settings.js'
import type { Status } from '../core/status.js'
import { assertTree } from '../core/tree.js'
import { checkValue } from '../state/key.js'
import type { Backend, BehaviorEngine, BehaviorOptions, VectorBackend } from './api.js'
import type { EntityHost } from './lifecycle.js'
import type { Rows } from './rows.js'
import { RUNTIME, Runtime } from './runtime.js'

/** The public face of a `Runtime`: it refuses bad input before anything changes. */
export class Engine<S extends BlackboardSchema> implements BehaviorEngine<S> {
  readonly backend: Backend
  protected readonly runtime: Runtime

  constructor(options: BehaviorOptions<S>, host: EntityHost) {
    checkOptions('a behavior system', options, ['blackboard', 'seed', 'backend', 'onError'])
    const { blackboard, seed = 0, onError = (error) => console.error(error) } = options
    if (!Number.isSafeInteger(seed)) refuseSetting('seed', 'a whole number', seed)
    const vectors = (options.backend as VectorBackend | undefined)?.compile && (options.backend as VectorBackend)
    const asked = vectors ? undefined : (options.backend as Backend)
    this.runtime = new Runtime(blackboard, asked, { seed, host, onError: checkedFunction('onError', onError) })
    this.backend = this.runtime.backend
    this.runtime.vectors = vectors
    Object.defineProperty(this, RUNTIME, { value: this.runtime })
  }

  get time(): number {
    return this.runtime.clock.time
  }

  get size(): number {
    return this.runtime.agents.size
  }

  get shared(): SharedValues<S> {
    return this.runtime.blackboard.shared as SharedValues<S>
  }

  tick(dt: number): void {
    const { agents, lifecycle, scheduler } = this.runtime
    this.runtime.assertUsable()
    checkSeconds('dt', dt)
    lifecycle.assertIdle('tick')
    lifecycle.begin()
    try {
      lifecycle.runDeferred()
      // A thread pool hands out rows by count, and the deferred functions may have left gaps.
      agents.compact()
      scheduler.tick(dt)
      lifecycle.runDeferred()
    } finally {
      lifecycle.end()
    }
    scheduler.tracer?.ticked()
  }

  defer(work: () => void, entity?: number): void {
    const { lifecycle, handles } = this.runtime
    this.runtime.assertUsable()
    checkedFunction('deferred work', work ?? null)
    const handle = handles.handleOf(entity)
    lifecycle.deferred.push(() => (entity === undefined || handles.live(handle)) && work())
  }

  attach(entity: number, tree: Tree<View<S>>, values?: Partial<Values<S>>): void {
    const { runtime } = this
    const { blackboard, lifecycle } = runtime
    runtime.assertUsable()
    if (!isEntityId(entity)) {
      throw new PicketError(`an entity id is a whole number from 0 to ${ENTITY_LIMIT - 1}, got ${describe(entity)}`)
    }
    if (lifecycle.isLeaving(entity)) {
      throw new PicketError(`entity ${entity} cannot get a tree while it is being detached`)
    }
    if (!runtime.handles.exists(entity)) throw new PicketError(`entity ${entity} does not exist`)
    blackboard.checkNewAgent(entity, values)
    const group = runtime.groupFor(tree)
    const current = runtime.agents.groupOf(entity)
    runtime.remember(group)
    lifecycle.begin()
    try {
      if (!current) lifecycle.join(entity, group)
      else if (current !== group && !lifecycle.swap(entity, group)) return
      if (values) for (const name of Object.keys(values)) blackboard.write(entity, blackboard.key(name), values[name])
    } finally {
      lifecycle.end()
    }
  }

  detach(entity: number): void {
    const { lifecycle } = this.runtime
    lifecycle.change(() => lifecycle.detach(entity))
  }

  remove(entity: number): void {
    this.runtime.lifecycle.despawn(entity)
  }

  replace(tree: Tree<never>, next: Tree<View<S>>): void {
    const { runtime } = this
    runtime.assertUsable()
    assertTree(tree)
    const to = runtime.groupFor(next)
    const from = runtime.agents.groups.find((group) => group.tree === tree)
    runtime.onReplace?.(tree, next)
    if (from) runtime.replaceGroup(from, to)
  }

  treeOf(entity: number): Tree<View<S>> | undefined {
    return this.runtime.agents.groupOf(entity)?.tree as Tree<View<S>> | undefined
  }

  statusOf(entity: number): Status | undefined {
    const rows = this.rowsOf(entity)
    const outcome = rows.read(this.runtime.agents.rowOf(entity), rows.layout.outcome)
    return outcome === 0 ? undefined : ((outcome - 1) as Status)
  }

  get<K extends keyof S & string>(entity: number, name: K): Values<S>[K] {
    const { blackboard } = this.runtime
    this.rowsOf(entity)
    return blackboard.read(entity, blackboard.key(name)) as Values<S>[K]
  }

  set<K extends keyof S & string>(entity: number, name: K, value: Values<S>[K]): void {
    const { blackboard } = this.runtime
    this.rowsOf(entity)
    const key = blackboard.key(name)
    checkValue(key, value)
    blackboard.write(entity, key, value)
  }

  rebind(columns: GameColumns<S>): void {
    this.runtime.assertUsable()
    this.runtime.blackboard.rebind(columns, this.runtime.agents.groupIds.findLastIndex(Boolean))
  }

  pause(entity: number): void {
    this.rowsOf(entity)
    this.runtime.scheduler.pause(entity)
  }

  resume(entity: number): void {
    if (this.isPaused(entity)) this.runtime.scheduler.resume(entity)
  }

  isPaused(entity: number): boolean {
    this.rowsOf(entity)
    return this.runtime.scheduler.schedule.isPaused(entity)
  }

  reset(entity: number): void {
    const { lifecycle } = this.runtime
    this.rowsOf(entity)
    lifecycle.change(
      () => lifecycle.abort(entity, 'reset') && this.rowsOf(entity).clear(this.runtime.agents.rowOf(entity)),
    )
  }

  setInterval(entity: number, seconds: number): void {
    this.rowsOf(entity)
    checkSeconds('an interval', seconds)
    this.runtime.scheduler.setInterval(entity, seconds)
  }

  send(entity: number, event: string): void {
    const rows = this.rowsOf(entity)
    if (typeof event !== 'string') throw new PicketError(`an event is a string, got ${describe(event)}`)
    const mailboxes = rows.layout.mailboxes.get(event)
    if (!mailboxes) return
    for (const slot of mailboxes) rows.write(this.runtime.agents.rowOf(entity), slot, 1)
    this.runtime.scheduler.wakeNow(entity)
  }

  isAsleep(entity: number): boolean {
    return (this.rowsOf(entity).alarms[this.runtime.agents.rowOf(entity)] ?? 0) > this.time
  }

  dispose(): void {
    const { runtime } = this
    const { lifecycle } = runtime
    if (runtime.isDisposed || lifecycle.isClosing) return
    lifecycle.change(() => {
      lifecycle.whileClosing(() => {
        for (const entity of runtime.agents.entities()) lifecycle.detach(entity)
      })
      runtime.isDisposed = true
      runtime.scheduler.pool?.dispose()
      for (const { instance } of runtime.systems.values()) instance!.dispose()
    })
  }

  /** Throws unless the entity is an agent. */
  private rowsOf(entity: number): Rows {
    const group = this.runtime.agents.groupOf(entity)
    if (group) return group.rows
    this.runtime.assertUsable()
    throw new PicketError(`entity ${describe(entity)} has no tree attached`)
  }
}

export const ANY_ENTITY: EntityHost = { exists: () => true }

/** The behavior system without bitecs. Ids are small whole numbers; call `remove` when one is freed. */
export function createBehaviorEngine<S extends BlackboardSchema>(options: BehaviorOptions<S>): BehaviorEngine<S> {
  return new Engine(options, ANY_ENTITY)
}
