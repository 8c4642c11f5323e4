// What Node imports for `picket-ai/navmesh`. A static import of a missing package fails before any code can explain.
import { importWithPeer } from '../../core/peers.js'
import type * as Entry from './index.js'

const entry = await importWithPeer('picket-ai/navmesh', 'navcat', import('./index.js'))

export const createNavMesh: typeof Entry.createNavMesh = entry.createNavMesh
export const wrapNavMesh: typeof Entry.wrapNavMesh = entry.wrapNavMesh
export const buildNavMesh: typeof Entry.buildNavMesh = entry.buildNavMesh
export const encodeNavMesh: typeof Entry.encodeNavMesh = entry.encodeNavMesh
export const decodeNavMesh: typeof Entry.decodeNavMesh = entry.decodeNavMesh
