/** The package has no types. These cover what is used here, where a blackboard is an entity id. */
declare module 'behaviortree' {
  const library: {
    Task: new (blueprint: { run(entity: number): boolean }) => object
    Selector: new (blueprint: { nodes: object[] }) => object
    BehaviorTree: new (options: { tree: object; blackboard: number }) => { step(): void }
  }
  export default library
}
