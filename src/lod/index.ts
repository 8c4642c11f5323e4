// The entry point `picket-ai/lod`.
export { createLod, type DetailLevel, type Lod, type LodOptions } from './lod.js'
