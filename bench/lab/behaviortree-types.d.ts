/** The package has no types. These cover what is used here, where a blackboard is an entity id. */
declare module 'behaviortree' {
  export const Task: new (blueprint: { run(entity: number): boolean }) => object
  export const Selector: new (blueprint: { nodes: object[] }) => object
  export const BehaviorTree: new (options: { tree: object; blackboard: number }) => { step(): void }
  const whole: { Task: typeof Task; Selector: typeof Selector; BehaviorTree: typeof BehaviorTree }
  export default whole
}
