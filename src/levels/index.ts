// The entry point `picket-ai/levels`.
export type { Level, LevelOptions, LevelRoute, LevelSpawn } from './api.js'
export { loadLevel } from './load.js'
