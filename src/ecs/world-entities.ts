import {
  $internal,
  addComponent,
  hasComponent,
  type InternalWorld,
  Prefab,
  type Query,
  removeComponent,
  type World,
  type WorldContext,
} from 'bitecs'
import { PicketError } from '../core/errors.js'
import type { EntityHost } from '../runtime/agents.js'

/**
 * The component of every agent. Query it; remove it to detach the agent. `getComponent` gives `{ tree }`, and
 * `set(Behavior, { tree, values })` attaches. Its data is kept per world, so worlds can share it.
 */
export const Behavior: object = Object.freeze({})

/** Tags an entity that a key has held, because bitecs reports the removal only of entities with a component. */
export const Referenced: object = Object.freeze({})

/** Marks an entity whose removal has begun. It goes on its set of components, which a reused id does not inherit. */
const DYING = Symbol('dying')

export function contextOf(world: World): WorldContext | undefined {
  return (world as InternalWorld | undefined)?.[$internal]
}

export function checkWorld(world: World): void {
  if (contextOf(world)!.entityIndex.versioning) {
    throw new PicketError('this world uses withVersioning, whose ids cannot index columns; create it without')
  }
}

/** The entities of a bitecs world, as the engine needs to know them. */
export class WorldEntities implements EntityHost {
  private readonly world: World
  /** `resetWorld` replaces this, and drops our observers without a word. */
  readonly registry: WorldContext['componentMap']

  constructor(world: World) {
    this.world = world
    this.registry = contextOf(world)!.componentMap
  }

  get wasReset(): boolean {
    return contextOf(this.world)?.componentMap !== this.registry
  }

  /** Stricter than `entityExists`, which holds during a removal, and for all worlds that share an entity index. */
  exists(entity: number): boolean {
    const components = this.componentsOf(entity)
    return components !== undefined && components[DYING] !== true
  }

  isDying(entity: number): boolean {
    return this.componentsOf(entity)?.[DYING] === true
  }

  /** `tag` was reported removed. If the entity still has it, the entity itself is going. */
  lost(entity: number, tag: object): void {
    if (hasComponent(this.world, entity, tag)) this.componentsOf(entity)![DYING] = true
  }

  track(entity: number): void {
    addComponent(this.world, entity, Referenced)
    // bitecs keeps prefabs out of queries, and so would not report this one's removal.
    if (hasComponent(this.world, entity, Prefab)) for (const query of this.queriesOf(Referenced)) query.add(entity)
  }

  joined(entity: number): void {
    addComponent(this.world, entity, Behavior)
  }

  left(entity: number): void {
    if (!this.wasReset && this.componentsOf(entity)) removeComponent(this.world, entity, Behavior)
  }

  /** The queries for that tag alone. */
  queriesOf(tag: object): Query[] {
    return [...this.registry.get(tag)!.queries].filter(
      (query) => query.allComponents.length === 1 && query.notComponents.length === 0,
    )
  }

  private componentsOf(entity: number): { [DYING]?: true } | undefined {
    return contextOf(this.world)?.entityComponents.get(entity) as object | undefined
  }
}
