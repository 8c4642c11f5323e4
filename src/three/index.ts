// The entry point `picket-ai/three`.
export { createShapeRenderer3D, type ShapeRenderer3D, type ShapeRenderer3DOptions } from './shape-renderer.js'
export { viewProjectionOf } from './view-projection.js'
