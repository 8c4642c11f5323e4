import {
  addComponent,
  getAllEntities,
  hasComponent,
  observe,
  onGet,
  onRemove,
  onSet,
  Prefab,
  removeComponent,
  removeEntity,
  type World,
} from 'bitecs'
import { mapValues } from '../core/data.js'
import { LeafError, PicketError } from '../core/errors.js'
import type { BlackboardSchema, Values, View } from '../core/keys.js'
import type { Tree } from '../core/node.js'
import { warnOnce } from '../core/warnings.js'
import type { BehaviorOptions, BehaviorSystem } from '../runtime/api.js'
import { Engine } from '../runtime/engine.js'
import { SPAWNED_IN_REMOVAL, stateOf, WorldEntities } from './world-entities.js'

/**
 * The component of every agent. Query it; remove it to detach the agent. `getComponent` gives `{ tree }`, and
 * `set(Behavior, { tree, values })` attaches. Its data is kept per world, so worlds can share it.
 */
export const Behavior: object = Object.freeze({})

const CLAIM = Symbol.for('picket-ai.system')

interface BehaviorData<S> {
  readonly tree: Tree<View<S>>
  readonly values?: Partial<Values<S>>
}

/** The behavior system of a bitecs world. A world has one, which runs any number of trees. */
export function createBehaviorSystem<S extends BlackboardSchema>(
  world: World,
  options: BehaviorOptions<S>,
): BehaviorSystem<S> {
  const state = stateOf(world)
  if (!state) throw new PicketError('createBehaviorSystem needs a bitecs world of 0.4; or use createBehaviorEngine')
  if (CLAIM in state.componentMap)
    throw new PicketError('this world has a behavior system already; dispose of that one first')
  return new WorldSystem(world, options)
}

class WorldSystem<S extends BlackboardSchema> extends Engine<S> {
  private readonly world: World
  private readonly entities: WorldEntities
  /** The values of their entity keys are handles. */
  private readonly prefabs = new Map<number, BehaviorData<S>>()
  private readonly subscriptions: (() => void)[]
  private readonly prefabTags = prefabTags()
  private lastDespawned = -1
  /** The id of an entity that an exit hook has spawned since the last tick, if a removal had just freed that id. */
  private atRisk = -1

  constructor(world: World, options: BehaviorOptions<S>) {
    const entities = new WorldEntities(world)
    super(options, {
      world,
      exists: (entity) => entities.exists(entity),
      joined: (entity) => addComponent(world, entity, Behavior),
      left: (entity) => !entities.wasReset && entities.exists(entity) && removeComponent(world, entity, Behavior),
      remove: (entity) => removeEntity(world, entity),
      assertUsable() {
        if (entities.wasReset)
          throw new PicketError('the world was reset or deleted; dispose of this behavior system and create another')
      },
    })
    this.world = world
    this.entities = entities
    const { lifecycle } = this.runtime
    Object.assign(entities.registry, { [CLAIM]: true })
    this.subscriptions = [
      // It is first, so exit hooks see the entity whole, and a component that they add is removed with the rest.
      entities.onDespawn((entity) => withoutThrowing(() => this.despawned(entity)), true),
      observe(world, onRemove(Behavior), (entity) => {
        if (!entities.isDying(entity)) withoutThrowing(() => lifecycle.change(() => lifecycle.leave(entity)))
      }),
      observe(world, onSet(Behavior), (entity, data) => this.gotData(entity, data)),
      observe(world, onGet(Behavior), (entity) => this.dataOf(entity)),
    ]
    // bitecs drops the data of a `set` that nobody observes. A bare component is fine if `attach` follows.
    const isBare = (entity: number): boolean =>
      hasComponent(world, entity, Behavior) && !this.treeOf(entity) && !this.prefabs.has(entity)
    const early = getAllEntities(world).filter(isBare)
    if (early.length === 0) return
    this.defer(() => {
      const cause = new PicketError('it was set before createBehaviorSystem; set it afterwards')
      for (const entity of early.filter(isBare)) lifecycle.errors.push(new LeafError('Behavior', entity, cause))
    })
  }

  override tick(dt: number): void {
    this.lastDespawned = this.atRisk = -1
    super.tick(dt)
  }

  override attach(entity: number, tree: Tree<View<S>>, values?: Partial<Values<S>>): void {
    const { runtime } = this
    runtime.assertUsable()
    // A game's onRemove observer cannot tell a lost component from a despawn, and a throw would leave half an entity.
    if (this.entities.isDying(entity)) return
    if (!this.isPrefab(entity)) {
      super.attach(entity, tree, values)
      return
    }
    // A prefab never ticks. It keeps the tree for the entities that inherit from it.
    runtime.blackboard.checkNewAgent(-1, values)
    runtime.groupFor(tree)
    this.prefabs.set(entity, { tree, values: this.mapEntities(values, (held) => runtime.handles.handleOf(held)) })
    addComponent(this.world, entity, Behavior)
  }

  override detach(entity: number): void {
    super.detach(entity)
    if (this.prefabs.delete(entity) && !this.treeOf(entity)) this.runtime.lifecycle.host.left!(entity)
  }

  override replace(tree: Tree<never>, next: Tree<View<S>>): void {
    super.replace(tree, next)
    for (const [prefab, data] of this.prefabs) if (data.tree === tree) this.prefabs.set(prefab, { ...data, tree: next })
  }

  override dispose(): void {
    try {
      super.dispose()
    } finally {
      for (const prefab of this.prefabs.keys()) this.detach(prefab)
      for (const unsubscribe of this.subscriptions) unsubscribe()
      if (this.subscriptions.splice(0).length > 0) Reflect.deleteProperty(this.entities.registry, CLAIM)
    }
  }

  /** bitecs removes the id of an `autoRemoveSubject` child a second time, after its parent's. */
  private despawned(entity: number): void {
    const { entities, lastDespawned } = this
    if (entity === this.atRisk) warnOnce(SPAWNED_IN_REMOVAL)
    const wasFree = !entities.exists(lastDespawned)
    this.prefabs.delete(entity)
    this.remove(entity)
    if (wasFree && entities.exists(lastDespawned)) this.atRisk = lastDespawned
    this.lastDespawned = entity
  }

  private isPrefab(entity: number): boolean {
    return this.prefabTags.some((tag) => hasComponent(this.world, entity, tag))
  }

  private mapEntities(values: BehaviorData<S>['values'], map: (held: number) => unknown): BehaviorData<S>['values'] {
    return (
      values &&
      (mapValues<unknown, unknown>(values, (held, name) =>
        this.runtime.blackboard.key(name).kind === 'entity' ? map(held as number) : held,
      ) as typeof values)
    )
  }

  private gotData(entity: number, data: Partial<BehaviorData<S>> | null): void {
    try {
      this.attach(entity, data?.tree as Tree<View<S>>, data?.values)
    } catch (error) {
      if (!this.treeOf(entity)) this.runtime.lifecycle.host.left!(entity)
      throw error
    }
  }

  private dataOf(entity: number): Partial<BehaviorData<S>> | undefined {
    if (!this.isPrefab(entity)) return { tree: this.treeOf(entity) }
    const data = this.prefabs.get(entity)
    return data && { ...data, values: this.mapEntities(data.values, (held) => this.runtime.handles.entityOf(held)) }
  }
}

/** Only `onError` can throw inside a removal, and a throw would leave bitecs with half an entity. */
function withoutThrowing(work: () => void): void {
  try {
    work()
  } catch (error) {
    console.error(error)
  }
}

/** A game that loads bitecs with `require` has a second copy of it, whose `Prefab` is another object. */
function prefabTags(): object[] {
  type Loaded = { _cache: Record<string, { exports?: { Prefab?: object } }> }
  const required = (globalThis.process?.getBuiltinModule?.('module') as unknown as Loaded | undefined)?._cache ?? {}
  return [
    Prefab,
    ...Object.keys(required).flatMap((file) => (/bitecs/.test(file) && required[file]!.exports?.Prefab) || []),
  ]
}
