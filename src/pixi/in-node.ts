// What Node imports for `picket-ai/pixi`. A static import of a missing package fails before any code can explain.
import { importWithPeer } from '../core/peers.js'
import type * as Entry from './index.js'

// Pixi reads `navigator` as it loads, and Node 20 has none, so a stub is set during the import.
const isStubbed = !('navigator' in globalThis) && Reflect.set(globalThis, 'navigator', { userAgent: '' })
const entry = await importWithPeer('picket-ai/pixi', 'pixi.js', import('./index.js')).finally(
  () => isStubbed && Reflect.deleteProperty(globalThis, 'navigator'),
)

export const createCrowdRenderer: typeof Entry.createCrowdRenderer = entry.createCrowdRenderer
export const createShapeRenderer: typeof Entry.createShapeRenderer = entry.createShapeRenderer
export const SHAPES: typeof Entry.SHAPES = entry.SHAPES
