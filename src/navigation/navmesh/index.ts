// The entry point `picket-ai/navmesh`, and the only one that needs navcat.
export { type BuildNavMeshOptions, buildNavMesh, createNavMesh, type NavMeshOptions } from './navmesh.js'
