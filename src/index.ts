export { Behavior, createBehaviorSystem } from './ecs/behavior-system.js'
export * from './engine.js'
