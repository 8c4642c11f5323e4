import type { LeafError } from '../core/errors.js'
import type { BlackboardSchema, GameColumns, SharedValues, Values, View } from '../core/keys.js'
import type { Tree } from '../core/node.js'
import type { Status } from '../core/status.js'

/** How trees run: as generated JavaScript, or interpreted. The results are equal. */
export type Backend = 'compiled' | 'interpreted'

/** What `createSimd` in `picket-ai/simd` makes. */
export interface VectorBackend {
  /** Why no tree can use vectors here, if none can. */
  readonly reason: string | undefined
  /** @internal Even a tree with few agents gets a module. */
  readonly always: boolean
  /** @internal Whether its memory is shared between threads. */
  readonly isShared: boolean
  /** @internal Gives the group a kernel, if it can. */
  compile(runtime: object, group: object): void
}

/** For `createBehaviorSystem` and `createBehaviorEngine`. */
export interface BehaviorOptions<S extends BlackboardSchema> {
  /** The keys that leaves see. */
  readonly blackboard: S
  /** A whole number that decides every agent's random stream. Default 0. */
  readonly seed?: number
  /**
   * By default trees are compiled, or interpreted where `new Function` is forbidden.
   * A tree that a `createSimd()` cannot take runs in that default way.
   */
  readonly backend?: Backend | VectorBackend
  /** Hears once of each throw in a leaf, after every agent has ticked. Default `console.error`. */
  readonly onError?: (error: LeafError) => void
}

/** What every behavior system offers, whatever its keys. */
export interface AnyBehaviorSystem {
  readonly backend: Backend
  /** The sum of every `dt` so far. */
  readonly time: number
  /** How many agents there are. */
  readonly size: number

  /** Advances the clock by `dt` seconds, and gives every agent its turn. */
  tick(dt: number): void

  /**
   * Runs `work` when no removal is under way: at the end of this tick, or else at the start of the next.
   * With `entity`, it is skipped if that is gone by then, since its id may have been reused.
   */
  defer(work: () => void, entity?: number): void

  /** Aborts what the agent runs and forgets it. Does nothing to an entity that is no agent. */
  detach(entity: number): void
  /** What the agent's root last returned; undefined before its first tick. */
  statusOf(entity: number): Status | undefined

  /** Stops the agent's turns and its timers. Nothing exits. */
  pause(entity: number): void
  resume(entity: number): void
  isPaused(entity: number): boolean
  /** Aborts what the agent runs, and forgets its cooldowns and limits too. The keys are kept. */
  reset(entity: number): void
  /** Gives the agent a turn only every so many seconds, out of step with others. 0 is every tick. */
  setInterval(entity: number, seconds: number): void
  /** Delivers an event, during the agent's next turn, to each `waitForEvent` of that name. */
  send(entity: number, event: string): void
  /** Whether the agent only waits, so that ticks pass it by. */
  isAsleep(entity: number): boolean

  /** Detaches every agent. The system cannot be used afterwards. */
  dispose(): void
}

/** Runs behavior trees for entities, against the keys in `S`. */
export interface BehaviorSystem<S extends BlackboardSchema = BlackboardSchema> extends AnyBehaviorSystem {
  /** The shared keys, to read and write. */
  readonly shared: SharedValues<S>

  /** Makes an entity an agent. On an agent it swaps the tree: what ran is aborted, and the keys are kept. */
  attach(entity: number, tree: Tree<View<S>>, values?: Partial<Values<S>>): void
  /** Moves every agent of one tree to the start of another, keeping their keys. */
  replace(tree: Tree<never>, next: Tree<View<S>>): void
  /** Undefined for an entity that is no agent. */
  treeOf(entity: number): Tree<View<S>> | undefined

  /** One agent's key. A vector comes as a copy. */
  get<K extends keyof S & string>(entity: number, key: K): Values<S>[K]
  set<K extends keyof S & string>(entity: number, key: K, value: Values<S>[K]): void
  /** Points keys at new arrays, after the game has reallocated them. */
  rebind(columns: GameColumns<S>): void
}

/** A system for entity ids that do not come from bitecs. */
export interface BehaviorEngine<S extends BlackboardSchema = BlackboardSchema> extends BehaviorSystem<S> {
  /** Says that an entity is gone: its agent is detached, and the keys that hold it become null. */
  remove(entity: number): void
}
