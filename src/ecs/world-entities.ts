// Works on a bitecs 0.4 world without importing bitecs, so that a game on another ECS never bundles it.
import { PicketError } from '../core/errors.js'
import { warnOnce } from '../core/warnings.js'

/** Marks an entity whose removal has begun. It goes on its set of components, which a reused id does not inherit. */
const DYING: unique symbol = Symbol.for('picket-ai.dying')
/** Where bitecs keeps its state in a world. */
const INTERNAL: unique symbol = Symbol.for('bitecs_internal')

/** What we use of the state that bitecs keeps in a world. */
interface WorldState {
  readonly entityIndex: { readonly versioning: boolean; readonly aliveCount: number; readonly dense: readonly number[] }
  readonly entityComponents: ReadonlyMap<number, { [DYING]?: true }>
  readonly componentMap: object
  queries: Set<object>
}

export function stateOf(world: unknown): WorldState | undefined {
  return (world as { [INTERNAL]?: WorldState } | undefined)?.[INTERNAL]
}

/** The entities of a bitecs world, as the engine needs to know them. */
export class WorldEntities {
  /** `resetWorld` replaces this, and silently drops every observer. */
  readonly registry: object
  private readonly world: object

  constructor(world: object) {
    const { entityIndex, componentMap } = stateOf(world)!
    if (entityIndex.versioning) {
      throw new PicketError('this world uses withVersioning, whose ids cannot index columns; create it without')
    }
    this.world = world
    this.registry = componentMap
  }

  get wasReset(): boolean {
    return stateOf(this.world)?.componentMap !== this.registry
  }

  /** Stricter than `entityExists`, which holds during a removal, and for all worlds that share an entity index. */
  exists(entity: number): boolean {
    const components = this.componentsOf(entity)
    return components !== undefined && components[DYING] !== true
  }

  isDying(entity: number): boolean {
    return this.componentsOf(entity)?.[DYING] === true
  }

  /**
   * Reports the removal of every entity, and returns a function that stops that. `removeEntity` asks each of the world's
   * queries in turn whether it has the entity, so the listener poses as one. Unlike an observer, it needs no component,
   * hears of prefabs, and outlasts `removeQuery`. If it is first, the entity is still in all its queries.
   */
  onDespawn(listener: (entity: number) => void, isFirst?: boolean): () => void {
    const state = stateOf(this.world)!
    const has = (entity: number): false => {
      const components = this.componentsOf(entity)
      if (components) components[DYING] = true
      listener(entity)
      if (!this.exists(entity)) return false
      // A hook removed the entity again and then spawned one, which took its id. bitecs is about to remove that too.
      warnOnce(SPAWNED_IN_REMOVAL)
      return has(entity)
    }
    const query = { has }
    state.queries = isFirst ? new Set([query, ...state.queries]) : state.queries.add(query)
    return () => state.queries.delete(query)
  }

  private componentsOf(entity: number): { [DYING]?: true } | undefined {
    return stateOf(this.world)?.entityComponents.get(entity)
  }
}

export const SPAWNED_IN_REMOVAL = 'bitecs removed an entity that an exit hook had just spawned; use behavior.defer'
