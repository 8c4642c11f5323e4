// The entry point `picket-ai/threads`.
export { despawnLater, sendLater } from './effects.js'
export { createPool, type Pool, type PoolOptions } from './pool.js'
export { serveTrees } from './serve.js'
export { sharedColumn } from './shared-memory.js'
