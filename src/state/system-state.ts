import type { Copier } from '../core/copier.js'
import type { Json } from '../core/data.js'
import type { Key } from './key.js'
import type { Collection } from './store.js'

/** Some state of a game's or a system's own, as part of a snapshot. */
export interface SnapshotPart {
  /** Store an entity as `numberOf(entity)`, which survives renumbering. */
  save(numberOf: (entity: number) => number): Json
  /** Checks the data, throwing if it is bad, and changes nothing. What it returns applies it, and must not throw. */
  load(data: Json, entityOf: (number: number) => number): () => void
  /** The arrays and plain data that hold all of this part. Checkpoints then copy those, and call neither function. */
  readonly checkpointColumns?: object
}

/** What a system can be told of. */
export interface SystemHooks {
  /** A snapshot or a checkpoint is about to be taken, hashed or restored. Throw to refuse that. */
  beforeSnapshot?(): void
  /** The declared state has been replaced, so whatever follows from it has to be worked out again. */
  afterRestore?(): void
  /** A restore has put an agent at the root of a changed tree. End whatever its old nodes had asked for. */
  onRestart?(entity: number): void
}

/** All that one system has declared. */
export interface SystemState {
  /** What `defineSystem` was given, which tells this system from another of its name. */
  readonly definition: object
  readonly collections: Map<string, Collection>
  /** Settings that give the saved numbers their meaning. A snapshot with other values is refused. */
  readonly settings: Map<string, Json>
  readonly parts: Map<string, SnapshotPart>
  /** For what checkpoints hold and snapshots do not, or hold in a slower way. */
  readonly copiers: Copier[]
  /** The game's columns that it writes, by the option that gave them. */
  readonly writtenColumns: Map<string, () => readonly object[]>
  /** The keys that it overwrites, which no other system may claim. */
  readonly claimedKeys: Key[]
  /** By the name of a claimed vector key: whether an agent's zeros stand for no value. */
  readonly emptyTests: Map<string, (agent: number) => boolean>
  /** Each runs now and then in the trees' tick, to warn of a likely mistake. */
  readonly audits: (() => void)[]
  readonly hooks: SystemHooks
  /** What the game was given. */
  instance?: { dispose(): void }
  isDisposed: boolean
}
