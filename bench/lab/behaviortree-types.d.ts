// The package has no types. These cover what the benchmark uses.
declare module 'behaviortree' {
  interface Node<B> {
    run(blackboard: B): boolean
  }
  const library: {
    Task: new <B>(blueprint: { run(blackboard: B): boolean }) => Node<B>
    Selector: new <B>(blueprint: { nodes: Node<B>[] }) => Node<B>
    BehaviorTree: new <B>(options: { tree: Node<B>; blackboard: B }) => { step(): void }
  }
  export default library
}
