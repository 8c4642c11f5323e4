// The entry point `picket-ai/navmesh`, and the only one that needs navcat.

export type { BakedNavMesh, BuildNavMeshOptions, NavMeshGeometry } from './bake/api.js'
export { buildNavMesh } from './bake/build.js'
export { decodeNavMesh, encodeNavMesh } from './bake/file.js'
export { createNavMesh, type NavMeshOptions, type WrapNavMeshOptions, wrapNavMesh } from './navmesh.js'
