// The entry point `picket-ai/spatial`.
export type { Up } from './axes.js'
export type { EntitySets } from './entity-sets.js'
export { createNeighbourGrid, type NeighbourGrid, type NeighbourGridOptions } from './neighbour-grid.js'
export type { Columns } from './plane.js'
export type { Bounds, Shape, ShapeFilter } from './shapes.js'
export type { LineOfSight } from './sight-ray.js'
export { createWalls, type Walls, type WallsOptions } from './walls.js'
