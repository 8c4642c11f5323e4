// The entry point `picket-ai/core`: everything that does not need bitecs.
export type { Json } from './core/data.js'
export { LeafError, PicketError } from './core/errors.js'
export { type Agent, type BlackboardSchema, type KeyType, key, shared, type View } from './core/keys.js'
export { cos, distance, sin, type Vec2, type Vec3 } from './core/math.js'
export type { Composite, Decorator, Leaf, Tree, TreeNode } from './core/node.js'
export { fromKey, type KeyName, type Param, param } from './core/params.js'
export { createRandom } from './core/random.js'
export { type ExitCause, Status } from './core/status.js'
export { defineTree } from './core/tree.js'
export { setWarningHandler } from './core/warnings.js'
export * from './nodes/index.js'
export type { AnyBehaviorSystem, Backend, BehaviorEngine, BehaviorOptions, BehaviorSystem } from './runtime/api.js'
export { createBehaviorEngine } from './runtime/engine.js'
export { addSnapshotPart, hashState, restoreSnapshot, takeSnapshot } from './snapshot/api.js'
export { type CheckpointOptions, type Checkpoints, createCheckpoints } from './snapshot/checkpoints/ring.js'
export {
  decodeSnapshot,
  encodeSnapshot,
  type RestoreOptions,
  type Snapshot,
  SnapshotError,
} from './snapshot/format.js'
export type { SnapshotPart } from './state/system-state.js'
