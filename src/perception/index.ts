// The entry point `picket-ai/perception`.
export type { Attitude, Memory, Perception, PerceptionOptions, Profile, Sense } from './api.js'
export { forgetTarget } from './forget-target.js'
export { createPerception } from './perception.js'
