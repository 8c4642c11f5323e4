// The entry point `picket-ai/levels`.
export type { Level, LevelContents, LevelLayer, LevelOptions, LevelRoute, LevelSpawn } from './api.js'
export { listLevelContents, loadLevel } from './load.js'
