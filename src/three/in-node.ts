// What Node imports for `picket-ai/three`. A static import of a missing package fails before any code can explain.
import { importWithPeer } from '../core/peers.js'
import type * as Entry from './index.js'

const entry = await importWithPeer('picket-ai/three', 'three', import('./index.js'))

export const createShapeRenderer3D: typeof Entry.createShapeRenderer3D = entry.createShapeRenderer3D
export const viewProjectionOf: typeof Entry.viewProjectionOf = entry.viewProjectionOf
