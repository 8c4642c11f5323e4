// The entry point `picket-ai/navigation`.
export type {
  GroupOptions,
  LinkCrossing,
  MoveOptions,
  MoveStatus,
  Navigation,
  NavigationOptions,
  WalkerOptions,
} from './api.js'
export { createNavGrid, type NavGrid, type NavGridOptions } from './grid/nav-grid.js'
export type { CustomNavMap, NavMap } from './nav-map.js'
export { createNavigation } from './navigation.js'
export { face } from './nodes/face.js'
export { findNearest } from './nodes/find-nearest.js'
export { findRandomPoint } from './nodes/find-random-point.js'
export { flee } from './nodes/flee.js'
export { flock } from './nodes/flock.js'
export { follow } from './nodes/follow.js'
export { isAtLocation } from './nodes/is-at-location.js'
export { isOnLink } from './nodes/is-on-link.js'
export { keepDistance } from './nodes/keep-distance.js'
export { moveTo } from './nodes/move-to.js'
export { pathExists } from './nodes/path-exists.js'
export { patrol } from './nodes/patrol.js'
export { wander } from './nodes/wander.js'
