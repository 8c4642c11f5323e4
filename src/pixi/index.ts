// The entry point `picket-ai/pixi`.
export { type CrowdRenderer, type CrowdRendererOptions, createCrowdRenderer } from './crowd-renderer.js'
export type { Camera, Crowd } from './layer.js'
export { type Look, SHAPES } from './look.js'
export { createShapeRenderer, type ShapeRenderer } from './shape-renderer.js'
